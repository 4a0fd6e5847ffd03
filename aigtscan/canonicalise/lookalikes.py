"""Look-alike and styled letters that stand in for Latin ones.

A Cyrillic letter inside a Latin word is replaced wherever it stands. A Greek letter of a formula,
a Turkish dotless i or a word made wholly of look-alikes may well be honest, so it is replaced
only in a text where ordinary English words prove that the disguise is in use.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

import regex

from aigtscan import lexicon
from aigtscan.canonicalise.alphabets import AT_HOME_AMONG_LATIN, is_styled, readings
from aigtscan.edits import Edit

_WORD = regex.compile(r"[\p{L}\p{Nl}\u24b6-\u24e9\U0001f130-\U0001f149]+|[^\P{Nd}0-9]+")
_LATIN = regex.compile(r"\p{Latin}")
_GREEK_SYMBOL = regex.compile(r"\p{Greek}")
_ASCII_LETTER = regex.compile(r"[A-Za-z]")
_FUNCTIONS = frozenset({"sin", "cos", "tan", "log", "exp", "min", "max", "lim", "mod", "sec"})
_PROOFS_NEEDED = 4
_PROOF_RANK = 20_000


@dataclass(frozen=True)
class _Word:
    start: int
    text: str
    reading: str

    @property
    def masks(self) -> set[str]:
        return {found for found, read in zip(self.text, self.reading, strict=True) if found != read}

    @property
    def foreign(self) -> bool:
        """It has a letter of another script that resembles no Latin one."""
        return any(not readings(letter) and not _LATIN.match(letter) for letter in self.text)

    @property
    def mixed(self) -> bool:
        return bool(_ASCII_LETTER.search(self.text))

    @property
    def styled(self) -> bool:
        return any(map(is_styled, self.masks))

    @property
    def may_be_notation(self) -> bool:
        """Like a formula or a gene's name: short, and with letters that science really uses."""
        prose = self.mixed and (len(self.text) >= 6 or lexicon.rank(self.reading) < _PROOF_RANK)
        return self.masks <= AT_HOME_AMONG_LATIN and not prose

    @property
    def proves_disguise(self) -> bool:
        english = len(self.reading) >= 4 and lexicon.rank(self.reading) < _PROOF_RANK
        return english and (self.mixed or self.styled)

    @property
    def plainly_disguised(self) -> bool:
        if self.masks <= AT_HOME_AMONG_LATIN:
            return False
        if self.styled:
            spelt = len(self.reading) >= 3 and lexicon.is_word(self.reading)
            return spelt and self.reading not in _FUNCTIONS
        return self.mixed and (lexicon.is_word(self.reading) or len(self.masks) == 1)


def undo_lookalikes(text: str) -> Iterator[Edit]:
    """Replaces each disguised letter with the Latin letter that a reader sees."""
    if text.isascii():
        return
    words = [_Word(match.start(), match[0], _read(match[0])) for match in _WORD.finditer(text)]
    suspects = {
        index: word
        for index, word in enumerate(words)
        if word.text != word.reading and not word.foreign
    }
    proofs = [word for word in suspects.values() if word.proves_disguise]
    proven = len({word.reading.lower() for word in proofs}) >= _PROOFS_NEEDED
    alphabet = {mask for word in proofs for mask in word.masks}
    styles_proven = any(map(is_styled, alphabet))
    for index, word in suspects.items():
        in_pattern = (
            proven
            and (styles_proven or not word.styled)
            and (word.masks <= alphabet or not word.may_be_notation)
            and (word.mixed or not _in_foreign_passage(words, index))
        )
        if in_pattern or word.plainly_disguised:
            for at, (found, read) in enumerate(zip(word.text, word.reading, strict=True)):
                kind = "styled" if is_styled(found) else "homoglyph"
                yield Edit(kind, word.start + at, word.start + at + 1, read)


def _read(word: str) -> str:
    if word.isascii():
        return word
    choices = [readings(letter) or letter for letter in word]
    spellings = ["".join(letters) for letters in islice(product(*choices), 16)]
    return (
        spellings[0] if word.isupper() else next(filter(lexicon.is_word, spellings), spellings[0])
    )


def _in_foreign_passage(words: Sequence[_Word], index: int) -> bool:
    """Whether the nearest word of certain script, on either side, is not Latin."""
    for side in (words[max(0, index - 6) : index][::-1], words[index + 1 : index + 7]):
        prose = (word for word in side if not _GREEK_SYMBOL.fullmatch(word.text))
        nearest = next((word for word in prose if word.mixed or word.foreign), None)
        if nearest and not nearest.mixed:
            return True
    return False
