"""Decides whether a text can be judged at all."""

from aigtscan.language import is_foreign
from aigtscan.result import Status
from aigtscan.verdict import MIN_WORDS
from aigtscan.windows import count_words


def screen(canonical: str) -> tuple[Status, str | None]:
    """The status of a canonical text and, unless it is ok, a message that says what to do."""
    words = count_words(canonical)
    if not words:
        return Status.NO_TEXT, "There are no words in it. Check that the right file was saved."
    if is_foreign(canonical):  # Before the length: Chinese has no spaces to count words by.
        return Status.UNSUPPORTED_LANGUAGE, "Not English prose. Only English can be judged."
    if words < MIN_WORDS:
        return Status.TOO_SHORT, f"A verdict needs {MIN_WORDS} words or more; this has {words}."
    if sum(map(str.isalpha, canonical)) < 2 * MIN_WORDS:
        return Status.NO_TEXT, "Numbers or symbols, not prose. Check that it is the right file."
    return Status.OK, None
