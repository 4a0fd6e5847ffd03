"""The canonical form N: the text with disguises and misspellings undone."""

from aigtscan import tidy
from aigtscan.canonicalise import case, invisible, lookalikes, marks, spelling, strays
from aigtscan.edits import Draft

_DISGUISE_GROUPS = (
    (*tidy.CHARACTER_STAGES, invisible.undo_overrides, invisible.drop_invisible),
    (lookalikes.undo_lookalikes, marks.drop_stray_marks, marks.undo_scattered_accents),
)


def canonicalise(text: str) -> Draft:
    """X' as `.text`, and in `.edits` what turned the original into it. Idempotent."""
    draft = Draft(text)
    draft.settle(
        *_DISGUISE_GROUPS,  # Before markup and line wraps, which disguises would otherwise hide.
        tidy.MARKUP_STAGES,
        tidy.SPACING_STAGES,
        (case.unscramble_case, strays.join_spaced_letters, strays.mend_split_words),
        (spelling.correct_spelling,),
    )
    return draft


def undisguise(text: str) -> Draft:
    """The first part of N alone: plain characters, with lines and markup still in place."""
    draft = Draft(text)
    draft.settle(*_DISGUISE_GROUPS)
    return draft
