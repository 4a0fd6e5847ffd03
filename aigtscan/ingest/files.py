"""Finds the files under the given paths."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from aigtscan.errors import UsageError
from aigtscan.ingest import limits
from aigtscan.ingest.document import STDIN, RefusalError
from aigtscan.ingest.source import BUNDLES, Source, is_noise, suffix_of
from aigtscan.result import Status

PathLike = str | os.PathLike[str]


def list_files(paths: Iterable[PathLike]) -> list[Source]:
    """Every file once, in the order given and by name within a folder."""
    sources: dict[str, Source] = {}
    visited: set[str] = set()
    for path in (os.fspath(each) for each in paths):
        if path == STDIN:
            stdin = Source(id=path, path=path, parts=(path,), size=0, open=_stdin, named=True)
            sources.setdefault(path, stdin)
        elif not os.path.lexists(path):
            raise UsageError(f"{path}: no such file or folder")
        else:
            for each, source in _walk(path, visited):
                sources.setdefault(os.path.abspath(each), source)
    return list(sources.values())


def reportable(path: str) -> str:
    """A name that is not valid Unicode could not be written to a report."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def _walk(root: str, visited: set[str]) -> Iterator[tuple[str, Source]]:
    stack: list[tuple[str, tuple[str, ...]]] = [(root, ())]
    while stack:
        path, parts = stack.pop()
        if not os.path.isdir(path) or suffix_of(Path(path).name) in BUNDLES:
            yield path, _source(path, parts)
        elif (real := os.path.realpath(path)) not in visited:  # Links may lead to it again.
            visited.add(real)
            try:
                names = sorted(os.listdir(path), key=lambda name: (name.casefold(), name))
            except OSError:
                yield path, _source(path, parts)  # Opening it will fail too, and give it a row.
                continue
            kept = (name for name in reversed(names) if not is_noise(name))
            stack += [(str(Path(path, name)), (*parts, reportable(name))) for name in kept]


def _source(path: str, parts: tuple[str, ...]) -> Source:
    name = f".{os.sep}-" if path == STDIN else reportable(path)
    return Source(
        id=name,
        path=name,
        parts=parts or (Path(name).name,),
        size=os.path.getsize(path) if os.path.isfile(path) else 0,
        open=partial(_open, path, named=not parts),
        named=not parts,
    )


def _stdin() -> IO[bytes]:
    return io.BytesIO(sys.stdin.buffer.read(limits.FILE_BYTES.most + 1))


def _open(path: str, named: bool) -> IO[bytes]:
    if os.path.isdir(path):
        raise RefusalError(Status.UNREADABLE, "The folder cannot be listed. Check its permissions.")
    if not named and os.path.exists(path) and not os.path.isfile(path):
        raise RefusalError(Status.UNREADABLE, "A pipe or device, not a file. Save it as a file.")
    return open(path, "rb")
