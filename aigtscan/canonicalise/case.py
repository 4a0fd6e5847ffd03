"""Scrambled case, as in "tHe eSSay"."""

from collections.abc import Iterator

import regex

from aigtscan import lexicon
from aigtscan.edits import Edit

_WORD = regex.compile(r"(?<![\w/@])[A-Za-z]++(?![\w/@])")
_IRREGULAR = regex.compile(r"(?=.*[a-z]).+[A-Z]")
_ACRONYM = regex.compile(r"[A-Z]+s|[A-Z][a-z][A-Z]|[ei][A-Z][a-z]+|..")  # CDs, ToM, eBay, pH.
_SENTENCE_START = regex.compile(r"""(?<=(?:\A|[.!?]["')]? )["'(]?)""")
_EVERYDAY_RANK = 2000
_NAME_RANK = 20_000  # A rarer word that starts with a capital is taken for a name.
_PROOFS_NEEDED = 4


def unscramble_case(text: str) -> Iterator[Edit]:
    """Restores everyday words; and, where many are scrambled, every word that may be."""
    words = [word for word in _WORD.finditer(text) if not word[0].islower()]
    proofs = {
        word[0]
        for word in words
        if _IRREGULAR.match(word[0]) and not _ACRONYM.fullmatch(word[0]) and _is_everyday(word[0])
    }
    scrambled = len(proofs) >= _PROOFS_NEEDED
    for word in words:
        suspect = scrambled and (_IRREGULAR.match(word[0]) or _is_everyday(word[0]))
        if word[0] != "I" and (suspect or word[0] in proofs):
            capital = _SENTENCE_START.match(text, word.start()) or (
                word[0][0].isupper() and lexicon.rank(word[0]) > _NAME_RANK
            )
            yield Edit("case", *word.span(), word[0].capitalize() if capital else word[0].lower())


def _is_everyday(word: str) -> bool:
    return lexicon.rank(word) < _EVERYDAY_RANK
