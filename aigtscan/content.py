"""What a reader sees in a document, whatever its format."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why a passage is not the student's own prose."""

    ASSIGNMENT = "assignment"
    HEADING = "heading"
    FOOTNOTE = "footnote"
    REFERENCES = "references"
    CODE = "code"
    QUOTATION = "quotation"


@dataclass(frozen=True)
class Span:
    """Code points `start` to `end` of a text."""

    reason: Reason
    start: int
    end: int


@dataclass(frozen=True)
class Hidden:
    """Words that the file holds at offset `at` of its text, but that a reader cannot see."""

    at: int
    text: str


@dataclass(frozen=True)
class Content:
    """`marked` holds the passages that the file's formatting sets apart."""

    text: str
    hidden: tuple[Hidden, ...] = ()
    marked: tuple[Span, ...] = ()
