"""The canonical form N: the text with disguises and misspellings undone."""

from aigtscan import tidy
from aigtscan.canonicalise import case, invisible, lookalikes, marks, spelling, strays
from aigtscan.edits import Draft


def canonicalise(text: str) -> Draft:
    """X' as `.text`, and in `.edits` what turned the original into it. Idempotent."""
    draft = Draft(text)
    draft.settle(
        # Disguises go before markup and line wraps, which they would otherwise hide.
        (*tidy.CHARACTER_STAGES, invisible.undo_overrides, invisible.drop_invisible),
        (lookalikes.undo_lookalikes, marks.drop_stray_marks, marks.undo_scattered_accents),
        tidy.MARKUP_STAGES,
        tidy.SPACING_STAGES,
        (case.unscramble_case, strays.join_spaced_letters, strays.mend_split_words),
        (spelling.correct_spelling,),
    )
    return draft
