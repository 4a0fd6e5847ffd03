"""The layout step: folds away what an editor or file format decided, not the writer.

The result, X, is one line with single spaces, straight quotes and one kind of dash.
"""

from aigtscan.edits import Draft, Stage
from aigtscan.tidy import characters, markdown, spacing

CHARACTER_STAGES: tuple[Stage, ...] = (
    characters.repair_encoding,
    characters.compose_accents,
    characters.fold_typography,
    characters.drop_soft_marks,
)
MARKUP_STAGES: tuple[Stage, ...] = (
    markdown.drop_rules,
    markdown.drop_block_marks,
    markdown.drop_inline_marks,
    spacing.join_hyphenated_lines,
)
SPACING_STAGES: tuple[Stage, ...] = (spacing.fold_dashes, spacing.fold_spaces)


def tidy(text: str) -> Draft:
    """The text with its layout folded away and nothing else changed."""
    draft = Draft(text)
    draft.settle(CHARACTER_STAGES, MARKUP_STAGES, SPACING_STAGES)
    return draft
