"""One submission, as its content or as the reason that there is none."""

from dataclasses import dataclass, replace
from typing import Self

from aigtscan.content import Content
from aigtscan.result import Status

STDIN = "-"


class RefusalError(Exception):
    """Why one input cannot be read, and what to do. It becomes that input's row."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message


@dataclass(frozen=True, kw_only=True)
class Document:
    """`content` is None where `status` is not ok."""

    id: str
    path: str
    author: str | None = None
    author_id: str | None = None
    sha256: str | None = None
    content: Content | None = None
    status: Status = Status.OK
    message: str | None = None

    def refused(self, refusal: RefusalError) -> Self:
        """The same document, with the cause in place of its content."""
        return replace(self, content=None, status=refusal.status, message=refusal.message)


def damaged(kind: str) -> RefusalError:
    """The refusal for a file that breaks its format's rules."""
    message = f"This {kind} file is damaged or cut off. Download it again, or ask for a new copy."
    return RefusalError(Status.UNREADABLE, message)


def locked() -> RefusalError:
    """The refusal for an encrypted file."""
    return RefusalError(Status.UNREADABLE, "Locked with a password. Ask for a copy without one.")
