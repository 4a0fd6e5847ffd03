"""Accents, underlines and other combining marks scattered over English words."""

import unicodedata
from collections.abc import Iterator

import regex

from aigtscan import lexicon
from aigtscan.edits import Edit

_MARK = r"[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20e2\ufe20-\ufe2f]"
_MARKS = regex.compile(_MARK + "+")
_ON_LATIN = regex.compile(rf"(?<=[\p{{Latin}}\p{{ASCII}}]){_MARK}+")
_WORD = regex.compile(rf"(?:\p{{Latin}}{_MARK}*+)++")
_PROOFS_NEEDED = 5
_EVERYDAY_RANK = 2000
_ENGLISH_SHARE = 0.85


def drop_stray_marks(text: str) -> Iterator[Edit]:
    """Removes marks that form no real letter. The bar on a mean or the hat on an estimate stays."""
    if not _ON_LATIN.search(text):
        return
    marked = [
        word
        for word in _WORD.finditer(text)
        if _MARKS.search(word[0]) and len(bare := _bare(word[0])) >= 4 and lexicon.is_word(bare)
    ]
    everywhere = len(marked) >= _PROOFS_NEEDED
    for start, end in [(0, len(text))] if everywhere else [word.span() for word in marked]:
        for marks in _ON_LATIN.finditer(text, start, end):
            yield Edit("combining", *marks.span(), "")


def undo_scattered_accents(text: str) -> Iterator[Edit]:
    """Removes accents where they sit on everyday English words, not on names or loanwords."""
    if text.isascii():
        return
    accented = [
        (word, _bare(word[0]))
        for word in _WORD.finditer(text)
        if not word[0].isascii() and not _MARKS.search(word[0]) and _bare(word[0]).isascii()
    ]
    long_words = {bare.lower() for _, bare in accented if len(bare) >= 4}
    everyday = sum(lexicon.rank(word) < _EVERYDAY_RANK for word in long_words)
    english = sum(map(lexicon.is_word, long_words))
    if everyday >= _PROOFS_NEEDED and english >= _ENGLISH_SHARE * len(long_words):
        for word, _ in accented:
            for at, letter in enumerate(word[0], word.start()):
                yield Edit("combining", at, at + 1, _bare(letter))


def _bare(word: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", word))
