"""A file to read, whether it lies in a folder or in an archive."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import IO

from aigtscan.ingest.limits import Limit

_NOISE = ("__macosx", "._*", ".ds_store", "thumbs.db", "desktop.ini", "~$*", ".~lock.*", ".git")
_SUFFIX = re.compile(r"\.[a-z0-9]{1,8}$")  # "J. Smith essay" has none.
BUNDLES = (".pages", ".numbers", ".rtfd")
"""Folders that a Mac shows as one file."""


@dataclass(frozen=True, kw_only=True)
class Source:
    """`parts` is its way from the folder that was given. `named` is whether it was given itself."""

    id: str
    path: str
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    named: bool = False

    @property
    def suffix(self) -> str:
        """Its extension in lower case, if it has one."""
        return suffix_of(self.parts[-1])

    def read(self, limit: Limit) -> bytes:
        """Its bytes. A size past the limit is refused unread; a pipe's shows only by reading."""
        limit.check(self.size)
        with self.open() as file:
            data = file.read(limit.most + 1)
        limit.check(len(data))
        return data


def suffix_of(name: str) -> str:
    """A name's extension in lower case, if it has one."""
    match = _SUFFIX.search(name.lower())
    return match[0] if match else ""


def is_noise(name: str) -> bool:
    """Whether a system, and not a student, made the file or folder."""
    return any(fnmatchcase(name.lower(), pattern) for pattern in _NOISE)


def matches(source: Source, globs: Sequence[str]) -> bool:
    """Whether a glob fits its name, a folder above it or a stretch of its way, in any case."""
    parts = source.parts
    ways = ["/".join(parts[a:b]) for b in range(len(parts) + 1) for a in range(b)]
    for typed in globs:
        glob = (
            typed.replace("\\", "/").casefold().removeprefix("./").removeprefix("**/").rstrip("/")
        )
        whole = [source.id.replace("\\", "/")] if "/" in glob and glob[0] != "*" else []
        if any(fnmatchcase(way.casefold(), glob) for way in [*ways, *whole]):
            return True
    return False
