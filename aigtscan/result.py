"""What a scan says about one document. docs/formats.md describes each field."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from aigtscan.content import Reason
from aigtscan.tampering import Tampering

if TYPE_CHECKING:
    from aigtscan.discrepancy import Discrepancy


class Status(StrEnum):
    """Whether a document was judged, or why not."""

    OK = "ok"
    TOO_SHORT = "too_short"
    UNSUPPORTED_LANGUAGE = "unsupported_language"
    NO_TEXT = "no_text"
    UNSUPPORTED_FORMAT = "unsupported_format"
    TOO_LARGE = "too_large"
    UNREADABLE = "unreadable"


class Verdict(StrEnum):
    """The first two are flagged."""

    LIKELY_AI = "likely_ai"
    MIXED = "mixed"
    UNCERTAIN = "uncertain"
    LIKELY_HUMAN = "likely_human"


@dataclass(frozen=True)
class Segment:
    """A passage, as code points into the document's text."""

    start: int
    end: int
    score: float
    flagged: bool


@dataclass(frozen=True)
class LeftOut:
    """A passage that was not judged, because it is not the student's own prose."""

    reason: Reason
    start: int
    end: int
    words: int


@dataclass(frozen=True, kw_only=True)
class Result:
    """The fields of a judgement are None unless `status` is ok."""

    id: str
    path: str
    author: str | None = None
    author_id: str | None = None
    sha256: str | None
    model: str
    fpr: float
    status: Status
    message: str | None = None
    words: int = 0
    left_out: tuple[LeftOut, ...] = ()
    score: float | None = None
    flagged: bool | None = None
    verdict: Verdict | None = None
    human_rate: float | None = None
    ai_fraction: float | None = None
    segments: tuple[Segment, ...] = ()
    tampering: Tampering = field(default_factory=Tampering)
    discrepancy: "Discrepancy | None" = None
    text: str | None = field(default=None, repr=False)
    canonical_text: str | None = field(default=None, repr=False)

    @property
    def left_out_words(self) -> Counter[Reason]:
        """How many words were left out, for each reason."""
        words: Counter[Reason] = Counter()
        for each in self.left_out:
            words[each.reason] += each.words
        return words

    def to_dict(self, *, include_text: bool = False) -> dict[str, Any]:
        """The document as a JSON report gives it."""
        content = asdict(self)
        content["left_out"] = list(content["left_out"])
        content["segments"] = list(content["segments"])
        content["tampering"]["evidence"] = list(content["tampering"]["evidence"])
        if not include_text:
            del content["text"], content["canonical_text"]
        return content
