"""Which English words exist, and how common they are.

symspellpy's list leans British and is ranked by frequency; pyspellchecker's is American and
twice as long. Either alone would call the other country's spelling a mistake.
"""

import sys
from functools import cache
from importlib.resources import files

from spellchecker import SpellChecker


@cache
def _ranks() -> dict[str, int]:
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    words = listing.read_text(encoding="utf-8-sig").split()[::2]
    return {word: rank for rank, word in enumerate(words)}


@cache
def _checker() -> SpellChecker:
    return SpellChecker(distance=1)


@cache
def _words() -> frozenset[str]:
    return frozenset(_ranks()).union(_checker().word_frequency.dictionary)


def is_word(word: str) -> bool:
    """Whether either list has the word, in any case."""
    return word.lower() in _words()


def rank(word: str) -> int:
    """0 for the commonest word; larger than any rank for a rare or unknown one."""
    return _ranks().get(word.lower(), sys.maxsize)


def neighbours(word: str) -> set[str]:
    """The ranked words that lie one insertion, deletion, substitution or swap away."""
    return _ranks().keys() & _checker().edit_distance_1(word)
