"""The files in a ZIP archive, read from memory and never unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.source import BUNDLES, Source, is_noise, suffix_of
from aigtscan.ingest.zips import open_zip, read_member
from aigtscan.result import Status

_UTF8_NAME = 0x800
_DEEPEST_PATH = 50


def list_members(
    source: Source, file: IO[bytes], size_limit: Callable[[str], limits.Limit]
) -> list[Source]:
    """The archive's files by name. It is refused whole if those that would be read pass a limit.

    `size_limit` gives the limit for an extension, or refuses the extension.
    """
    archive = open_zip(file, "ZIP")
    packed = file.seek(0, io.SEEK_END)
    readable = _readable(archive, size_limit)
    count, unpacked = len(archive.filelist), sum(each.file_size for each in readable)
    limits.check_unpacked(count, unpacked, packed)
    for member in readable:
        if suffix_of(member.filename) == ".zip":
            with suppress(RefusalError):  # It will get a row of its own.
                inner = open_zip(_open(archive, member), "ZIP")
                size = sum(each.file_size for each in _readable(inner, size_limit))
                limits.check_unpacked(0, size, member.file_size)
                count, unpacked = count + len(inner.filelist), unpacked + size
            limits.check_unpacked(count, unpacked, packed)

    members = []
    bundles: set[tuple[str, ...]] = set()
    for member in archive.filelist:
        parts = _parts(member)
        if not parts or parts in bundles or any(map(is_noise, parts)):
            continue
        if suffix_of(parts[-1]) in BUNDLES:
            bundles.add(parts)
        members.append(
            Source(
                id="/".join([source.id, *parts]),
                path=source.path,
                parts=(*source.parts, *parts),
                size=member.file_size,
                open=partial(_open, archive, member),
            )
        )
    if not members:
        raise RefusalError(Status.NO_TEXT, "An archive with no files. Check the download.")
    return sorted(members, key=lambda each: [part.casefold() for part in each.parts])


def _readable(
    archive: zipfile.ZipFile, size_limit: Callable[[str], limits.Limit]
) -> list[zipfile.ZipInfo]:
    """A member that is refused unread, such as a video or a bomb, costs only its own row."""
    members = []
    for member in archive.filelist:
        with suppress(RefusalError):
            size_limit(suffix_of(member.filename)).check(member.file_size)
            limits.check_ratio(member.file_size, member.compress_size)
            members.append(member)
    return members


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    limits.FILE_BYTES.check(member.file_size)
    return io.BytesIO(read_member(archive, member, "zipped"))


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    """The folders and name of a file, cut off at a bundle. A folder has none."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode("utf-8")
    if name.endswith(("/", "\\")):
        return ()
    parts = [part for part in re.split(r"[/\\]", name, maxsplit=_DEEPEST_PATH) if part.strip(".")]
    last = next((at for at, part in enumerate(parts) if suffix_of(part) in BUNDLES), len(parts))
    return tuple(parts[: last + 1])
