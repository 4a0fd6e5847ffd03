"""From a document's content to the text that is judged. Scans and calibration share this path."""

from dataclasses import dataclass

from aigtscan.canonicalise import canonicalise
from aigtscan.content import Content
from aigtscan.edits import Draft
from aigtscan.language import is_foreign
from aigtscan.prose import Prose, find_prose
from aigtscan.prose.assignment import Assignment
from aigtscan.result import Status
from aigtscan.tampering import Tampering, find_tampering
from aigtscan.tidy import tidy
from aigtscan.windows import Window, Windower
from aigtscan.words import MIN_WORDS, count_words


@dataclass(frozen=True)
class Prepared:
    """Unless `status` is ok, `message` says why the prose cannot be judged and what to do."""

    prose: Prose
    canonical: Draft
    words: int
    status: Status
    message: str | None

    @property
    def tampering(self) -> Tampering:
        """The evidence of disguise in the prose."""
        foreign = self.status is Status.UNSUPPORTED_LANGUAGE  # N is made for English.
        edits = [] if foreign else self.canonical.edits
        return find_tampering(self.prose.text, edits, self.words, self.prose.hidden)

    def windows(self, windower: Windower) -> list[Window]:
        """What the model reads: nothing, unless the prose can be judged."""
        if self.status is not Status.OK:
            return []
        return windower.split(tidy(self.prose.text), self.canonical)


def prepare(content: Content, assignment: Assignment | None = None) -> Prepared:
    """Finds the prose, canonicalises it and decides whether it can be judged at all."""
    prose = find_prose(content, assignment)
    canonical = canonicalise(prose.text)
    words = count_words(canonical.text)
    return Prepared(prose, canonical, words, *_screen(prose, canonical.text, words))


def _screen(prose: Prose, canonical: str, words: int) -> tuple[Status, str | None]:
    left_out = sum(each.words for each in prose.left_out)
    if not words and not left_out:
        cause = "All of its text is hidden" if prose.hidden else "There are no words in it"
        return Status.NO_TEXT, f"{cause}. Check that the right file was saved."
    if is_foreign(canonical):  # Before the length: Chinese has no spaces to count words by.
        return Status.UNSUPPORTED_LANGUAGE, "Not English prose. Only English can be judged."
    if words < MIN_WORDS:
        has = f"{words} besides the {left_out:,} left out" if left_out else words
        return Status.TOO_SHORT, f"A verdict needs {MIN_WORDS} words or more; this has {has}."
    if sum(map(str.isalpha, canonical)) < 2 * MIN_WORDS:
        return Status.NO_TEXT, "Numbers or symbols, not prose. Check that it is the right file."
    return Status.OK, None
