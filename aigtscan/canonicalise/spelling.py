"""Misspellings that are one keystroke away from a common word."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from aigtscan import lexicon
from aigtscan.edits import Edit

# Lower-case words that stand free: names, code, addresses and formulas are left alone.
_WORD = regex.compile(r"""(?<=(?:\A| )["(]?)[a-z]{3,24}+(?=[.,;:!?")]*+(?: |\Z))""")
_CONTRACTION = regex.compile(r"(.+n)(t)|(you|they|that|there|what|would|could|should)(re|ve|ll|s)")
_ENGLISH_SHARE = 0.6
_FEW = 4  # So few unknown words say nothing about the language.
_COMMON_RANK = 25_000
_SHORT_WORD_RANK = 200
_TECHNICAL_RANK = 4000
_RUN_TOGETHER = {"alot": "a lot", "aswell": "as well", "infact": "in fact", "noone": "no one"}


def correct_spelling(text: str) -> Iterator[Edit]:
    """Corrects English text. Text in another language is left as it is."""
    words = list(_WORD.finditer(text))
    unknown = [word for word in words if not lexicon.is_word(word[0])]
    if len(unknown) <= max(_FEW, (1 - _ENGLISH_SHARE) * len(words)):
        for word in unknown:
            yield Edit("spelling", *word.span(), _correction(word[0]))


@lru_cache(maxsize=50_000)
def _correction(word: str) -> str:
    if word in _RUN_TOGETHER:
        return _RUN_TOGETHER[word]
    stem = word.removesuffix("s")
    if lexicon.is_word(stem) and lexicon.rank(stem) > _TECHNICAL_RANK:
        return word  # The lists lack the plurals of many technical terms.
    if parts := _CONTRACTION.fullmatch(word):
        contraction = "'".join(filter(None, parts.groups()))
        if lexicon.is_word(contraction):
            return contraction
    limit = _COMMON_RANK if len(word) > 3 else _SHORT_WORD_RANK
    candidates = [other for other in lexicon.neighbours(word) if lexicon.rank(other) < limit]
    # Two letters swapped is the likeliest slip, then a letter left out; frequency breaks ties.
    return min(
        candidates,
        key=lambda other: (
            sorted(other) != sorted(word),
            len(other) <= len(word),
            lexicon.rank(other),
        ),
        default=word,
    )
