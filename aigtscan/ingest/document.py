"""One input, as its text or as the reason that there is none."""

from dataclasses import dataclass

from aigtscan.result import Status

MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Document:
    """`text` is what a reader sees. It is None where `status` is not ok."""

    id: str
    path: str
    sha256: str | None = None
    text: str | None = None
    status: Status = Status.OK
    message: str | None = None


class RefusalError(Exception):
    """Why one input cannot be read, and what to do. It becomes that input's row."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


def too_large() -> RefusalError:
    """The refusal for an input past the limit."""
    return RefusalError(
        Status.TOO_LARGE, f"Longer than {MAX_CHARACTERS:,} characters. Split it into parts."
    )
