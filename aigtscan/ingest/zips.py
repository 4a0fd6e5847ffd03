"""Reads from ZIP files with bounded memory: archives, and the packages that office files are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError, damaged, locked
from aigtscan.result import Status

_ENCRYPTED = 0x1
# zipfile unpacks the other methods without a bound on the output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


def open_zip(file: IO[bytes], kind: str) -> zipfile.ZipFile:
    """Reads the list of members. `kind` names the format in a refusal."""
    with _faults_as_damage(kind):
        archive = zipfile.ZipFile(file)
    limits.MEMBERS.check(len(archive.filelist))
    return archive


def read_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, kind: str, most: int | None = None
) -> bytes:
    """No more than `most` bytes, or else the member's declared size, which the caller checks."""
    if member.flag_bits & _ENCRYPTED:
        raise locked()
    if member.compress_type not in _METHODS:
        message = "Packed by an unusual ZIP method. Unzip it and scan the folder."
        raise RefusalError(Status.UNSUPPORTED_FORMAT, message)
    limits.check_ratio(member.file_size, member.compress_size)
    with _faults_as_damage(kind), archive.open(member) as file:
        return file.read(most or member.file_size + 1)


@contextmanager
def _faults_as_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise damaged(kind) from error
