"""Finds the files under the given paths, and reads each into a document."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from aigtscan.errors import UsageError
from aigtscan.ingest import plain
from aigtscan.ingest.document import MAX_CHARACTERS, Document, RefusalError, too_large
from aigtscan.result import Status

STDIN = "-"
_MAX_BYTES = 4 * MAX_CHARACTERS
_NOISE = ("__macosx", "._*", ".ds_store", "thumbs.db", "desktop.ini", "~$*", ".~lock.*", ".git")

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Input:
    """A file to read. `named` is whether the user gave it, and not just its folder."""

    path: str
    named: bool = True


def list_inputs(paths: Iterable[PathLike]) -> list[Input]:
    """Every file once, in the order given and by name within a folder."""
    inputs: dict[str, Input] = {}
    for path in (os.fspath(each) for each in paths):
        if path != STDIN and not os.path.lexists(path):
            raise UsageError(f"{path}: no such file or folder")
        in_folder = path != STDIN and os.path.isdir(path)
        for each in _walk(Path(path), ()) if in_folder else [Input(path)]:
            inputs.setdefault(each.path if each.path == STDIN else os.path.abspath(each.path), each)
    return list(inputs.values())


def read_input(source: Input, encoding: str | None = None) -> Document:
    """Never raises for a fault of the input: the document carries the cause."""
    # A name that is not valid Unicode could not be written to a report.
    name = os.fsencode(source.path).decode("utf-8", "backslashreplace")
    sha256 = None
    try:
        data = _read_bytes(source)
        sha256 = hashlib.sha256(data).hexdigest()
        return Document(name, name, sha256, plain.read_plain(data, encoding))
    except RefusalError as refusal:
        return Document(name, name, sha256, None, refusal.status, str(refusal))
    except OSError as error:
        message = f"Could not be read: {error.strerror}. Check the file and its permissions."
        return Document(name, name, None, None, Status.UNREADABLE, message)


def _walk(folder: Path, ancestors: tuple[Path, ...]) -> Iterator[Input]:
    if folder.resolve() in ancestors:
        return  # A link back up the tree.
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: (entry.name.casefold(), entry.name))
    except OSError:
        yield Input(str(folder), named=False)  # Reading it will fail too, and give it a row.
        return
    for entry in entries:
        if any(fnmatch(entry.name.lower(), pattern) for pattern in _NOISE):
            continue
        if os.path.isdir(entry):
            yield from _walk(entry, (*ancestors, folder.resolve()))
        else:
            yield Input(f".{os.sep}-" if str(entry) == STDIN else str(entry), named=False)


def _read_bytes(source: Input) -> bytes:
    if source.path == STDIN:
        data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    else:
        path = Path(source.path)
        _check_readable(path, source.named)
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise too_large()
    return data


def _check_readable(path: Path, named: bool) -> None:
    if path.is_dir():
        raise RefusalError(Status.UNREADABLE, "The folder cannot be listed. Check its permissions.")
    if not named and path.exists() and not path.is_file():
        raise RefusalError(Status.UNREADABLE, "A pipe or device, not a file. Save it as a file.")
    if path.suffix and path.suffix.lower() not in plain.SUFFIXES:
        raise RefusalError(
            Status.UNSUPPORTED_FORMAT, "Only .txt and .md files are read. Save it as plain text."
        )
