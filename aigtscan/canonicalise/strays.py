"""Punctuation and spaces that break words apart."""

from collections.abc import Iterator

import regex

from aigtscan import lexicon
from aigtscan.edits import Edit

_SPACED_LETTERS = regex.compile(r"(?<![\w'.-])[A-Za-z](?P<gap>[ .*_-])(?:[a-z](?P=gap)){2,}[a-z]\b")
_PIECE = regex.compile(r"(?<![\w'/@\\])[A-Za-z]++(?![\w'/@\\])")
_STRAYS = frozenset(" .,;:!?*~^|")
_COMMON_RANK = 30_000
_PIECE_RANK = 15_000


def join_spaced_letters(text: str) -> Iterator[Edit]:
    """Joins "e s s a y" and "e.s.s.a.y"."""
    for match in _SPACED_LETTERS.finditer(text):
        if lexicon.rank(match[0][::2]) < _COMMON_RANK:
            yield Edit("stray", *match.span(), match[0][::2])


def mend_split_words(text: str) -> Iterator[Edit]:
    """Joins "gov ernment" and "gov;ernment", where the pieces do not stand as words."""
    head = None
    for tail in _PIECE.finditer(text):
        if (
            head
            and tail.start() == head.end() + 1
            and _is_split(head[0], text[head.end()], tail[0])
        ):
            yield Edit("stray", head.end(), tail.start(), "")
            head = None
        else:
            head = tail


def _is_split(head: str, gap: str, tail: str) -> bool:
    word = head + tail
    if gap not in _STRAYS or len(word) < 4 or lexicon.rank(word) >= _COMMON_RANK:
        return False
    if not tail.islower():
        return False
    if gap == " ":  # A lone letter beside a word is usually a variable or an initial.
        return any(len(piece) > 1 and not lexicon.is_word(piece) for piece in (head, tail))
    return any(len(piece) == 1 or lexicon.rank(piece) >= _PIECE_RANK for piece in (head, tail))
