"""The assignment's own wording, where a student pasted it into the answer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from aigtscan.canonicalise import undisguise
from aigtscan.content import Content, Hidden, Reason, Span
from aigtscan.edits import Draft

_SHINGLE = 8
_FEWEST_WORDS = 3
_SURELY_PASTED = 16  # A shorter match inside a sentence is a student restating the question.
_WORD = regex.compile(r"(?P<word>[\p{L}\p{N}]++)(?P<gap>[^\p{L}\p{N}]*+)")
_STOP = regex.compile(r"""[.:!?\n"]|\A\Z""")
_OPENING = regex.compile(r"""(?r)\s*["'(\[*]*""")
_CLOSING = regex.compile(r"[^\s\p{L}\p{N}]*+\s*+")


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    stops: bool  # A sentence or line ends after it.


class Assignment:
    """The wording of one or more texts, with and without their hidden parts."""

    def __init__(self, contents: Iterable[Content]) -> None:
        self._pieces: set[tuple[str, ...]] = set()
        self._wording = ""
        for content in contents:
            for words in _readings(undisguise(content.text), content.hidden):
                self._pieces.update(_pieces(words))
                self._wording += f"{_joined(words)}\n"
        self._openings = {piece[:_FEWEST_WORDS] for piece in self._pieces}

    def holds(self, text: str) -> bool:
        """Whether these words stand in the assignment, in this order."""
        words = _words(undisguise(text).text)
        return bool(words) and _joined(words) in self._wording

    def find_in(self, plain: Draft, hidden: Sequence[Hidden]) -> Iterator[Span]:
        """The pasted passages, with the invisible characters that came along at their edges."""
        for words in _readings(plain, hidden):
            for first, last in self._matches([word.text for word in words]):
                whole = (first == 0 or words[first - 1].stops) and words[last].stops
                if whole or last - first + 1 >= _SURELY_PASTED:
                    start, end = words[first].start, words[last].end
                    opening = _OPENING.match(plain.text, max(0, start - 20), start)
                    closing = _CLOSING.match(plain.text, end)
                    start = opening.start() if opening else start
                    yield Span(
                        Reason.ASSIGNMENT,
                        plain.to_original(start - 1) + 1 if start else 0,
                        plain.to_original(closing.end() if closing else end),
                    )

    def _matches(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """The first and last word of each run that the pieces cover."""
        runs: list[tuple[int, int]] = []
        for at in range(len(words)):
            if tuple(words[at : at + _FEWEST_WORDS]) not in self._openings:
                continue
            for size in range(min(_SHINGLE, len(words) - at), _FEWEST_WORDS - 1, -1):
                if tuple(words[at : at + size]) in self._pieces:
                    first, last = runs.pop() if runs and at <= runs[-1][1] else (at, at)
                    runs.append((first, max(last, at + size - 1)))
                    break
        return runs


def _readings(plain: Draft, hidden: Sequence[Hidden]) -> Iterator[list[_Word]]:
    """The words as seen and, since pasting can reveal or drop hidden text, as stored."""
    seen = _words(plain.text)
    yield seen
    if hidden:
        unseen = [
            word._replace(start=(at := plain.from_original(each.at)), end=at)
            for each in hidden
            for word in _words(undisguise(each.text).text)
        ]
        yield sorted([*unseen, *seen], key=lambda word: word.start)


def _words(text: str) -> list[_Word]:
    return [
        _Word(match["word"].casefold(), *match.span("word"), bool(_STOP.search(match["gap"])))
        for match in _WORD.finditer(text.rstrip())
    ]


def _pieces(words: Sequence[_Word]) -> Iterator[tuple[str, ...]]:
    """Every run of eight words, and every sentence that is shorter than that."""
    texts = [word.text for word in words]
    first = 0
    for at, word in enumerate(words):
        if at + _SHINGLE <= len(words):
            yield tuple(texts[at : at + _SHINGLE])
        if word.stops:
            if _FEWEST_WORDS <= at + 1 - first < _SHINGLE:
                yield tuple(texts[first : at + 1])
            first = at + 1


def _joined(words: Iterable[_Word]) -> str:
    return f" {' '.join(word.text for word in words)} "
