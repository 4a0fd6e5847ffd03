"""Who wrote a file, as the names in Canvas, Moodle and Blackboard exports give it."""

import html
import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.formats import plain
from aigtscan.ingest.source import Source
from aigtscan.result import Status

_CANVAS = re.compile(
    r"(?P<name>[^\W\d_A-Z][^_\sA-Z]*)(?:_(?i:late))?_(?P<id>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_.+|(?P<entry>text|link)\.html)"
)
# "essay_2026_3_final" and "scan_20260302_140511_1" have Canvas's shape by chance.
_DATE = re.compile(
    r"20[0-4]\d_(?:\d\d?|20[0-4]\d|[01]\d[0-3]\d)|20[0-4]\d[01]\d[0-3]\d_\d{1,6}"
    r"|\d\d?_(?:\d\d?|20[0-4]\d)"
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_.*)?")
_BLACKBOARD = re.compile(
    r"(?P<attempt>.+_(?P<id>[^_]+)_attempt_\d{4}(?:-\d\d){5})(?:_.+|(?P<receipt>\.txt))"
)
_CANVAS_TITLE = re.compile(rb"(?is)<h1\b[^>]{0,200}>(.{0,1000}?)</h1>")
_RECEIPT_NAME = re.compile(r"[^\n:]{1,20}: *(?P<name>.+?) \((?P<id>[^()\n]+)\)\s*\n")
_RECEIPT_TEXT = re.compile(r"(?sm)^Submission Field:(.*?)(?:^Comments:\s*$(?!.*^Comments:)|\Z)")
_NOTHING_TYPED = "There is no student submission text data"


@dataclass(frozen=True)
class Author:
    """A student's name, and their number or login."""

    name: str | None = None
    id: str | None = None


@dataclass(frozen=True)
class Entry:
    """A submission's own bytes, and the extension and encoding that say how to read them."""

    data: bytes
    suffix: str
    author: Author
    encoding: str | None = None


class Roster:
    """Names the authors of the files in one folder tree or archive."""

    def __init__(self, sources: Iterable[Source], outer: Author | None = None) -> None:
        self._outer = outer
        self._receipts = {
            match["attempt"]: source
            for source in sources
            if (match := _BLACKBOARD.fullmatch(source.parts[-1])) and match["receipt"]
        }

    def author(self, source: Source) -> Author:
        """The files in a student's own archive are theirs, whatever they are called."""
        if self._outer and self._outer != Author():
            return self._outer
        for part in reversed(re.split(r"[/\\]", os.path.abspath(source.id))):
            if match := _MOODLE.fullmatch(part):
                return Author(unicodedata.normalize("NFC", match["name"]), match["id"])
            if match := _BLACKBOARD.fullmatch(part):
                return self._from_receipt(match["attempt"]) or Author(None, match["id"])
        match = _CANVAS.fullmatch(source.parts[-1])
        if match and not _DATE.fullmatch(f"{match['id']}_{match['upload']}"):
            return Author(match["name"], match["id"])
        return Author()

    def _from_receipt(self, attempt: str) -> Author | None:
        with suppress(KeyError, RefusalError, OSError):
            receipt = plain.decode(self._receipts[attempt].read(limits.TEXT_BYTES))
            if match := _RECEIPT_NAME.match(receipt):
                return Author(match["name"], match["id"])
        return None


def unwrap(name: str, entry: Entry) -> Entry | None:
    """Takes off what the course system put around typed text. None if nothing is left."""
    if (match := _BLACKBOARD.fullmatch(name)) and match["receipt"]:
        field = _RECEIPT_TEXT.search(plain.decode(entry.data))
        typed = re.sub(
            r"(?s)\nFiles:\s+Original filename:.*", "", field[1] if field else ""
        ).strip()
        if not typed or typed.startswith(_NOTHING_TYPED):
            return None
        return Entry(typed.encode(), ".html" if typed.startswith("<") else ".txt", entry.author)
    match = _CANVAS.fullmatch(name)
    if match and match["entry"] == "link":
        raise RefusalError(Status.NO_TEXT, "Only a link was handed in. Ask for the file itself.")
    if match and match["entry"] and (title := _CANVAS_TITLE.search(entry.data)):
        heading = html.unescape(re.sub(r"<[^<>]*>", "", plain.decode(title[1])))
        student = " ".join(heading.rpartition(": ")[2].split()) or entry.author.name
        data = entry.data[: title.start()] + entry.data[title.end() :]
        return replace(entry, data=data, author=Author(student, entry.author.id))
    return entry
