"""Synonyms and antonyms from Princeton's WordNet 3, in the files that wndb(5) describes."""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aigtscan.errors import UsageError

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
_SENSES = 2  # The commonest come first. Rarer ones seldom mean what the writer did.


class _Synset(NamedTuple):
    words: list[str]
    antonyms: list[tuple[int, int, int]]  # From which word, to which synset, to which word.


class WordNet:
    """Parts of speech are named as in Universal Dependencies."""

    def __init__(self, folder: Path) -> None:
        self._data = {pos: (folder / f"data.{name}").read_bytes() for pos, name in _FILES.items()}
        self._senses: dict[tuple[str, str], list[int]] = {}
        for pos, name in _FILES.items():
            for line in (folder / f"index.{name}").read_text(encoding="ascii").splitlines():
                if not line.startswith(" "):  # The licence is indented.
                    lemma, _, count, *rest = line.split()
                    self._senses[lemma, pos] = [int(each) for each in rest[-int(count) :][:_SENSES]]
        self.uses: Counter[tuple[str, str]] = Counter()
        for line in (folder / "cntlist.rev").read_text(encoding="ascii").splitlines():
            lemma, _, key = line.partition("%")
            self.uses[lemma, _SENSE_TYPES[key[0]]] += int(key.split()[-1])

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """Those of the commonest sense that has any."""
        for offset in self._senses.get((lemma, pos), ()):
            if others := [each for each in self._synset(pos, offset).words if each != lemma]:
                return others
        return []

    def antonyms(self, lemma: str, pos: str) -> list[str]:
        """The word's own, not those of its synonyms."""
        synsets = (self._synset(pos, each) for each in self._senses.get((lemma, pos), ()))
        return [
            self._synset(pos, offset).words[target - 1]
            for synset in synsets
            for source, offset, target in synset.antonyms
            if synset.words[source - 1] == lemma
        ]

    def _synset(self, pos: str, offset: int) -> _Synset:
        data = self._data[pos]
        fields = data[offset : data.index(b"|", offset)].decode("ascii").split()
        pointers = 4 + 2 * int(fields[3], 16)
        words = [each.partition("(")[0] for each in fields[4:pointers:2]]
        antonyms = [
            (int(fields[at + 3][:2], 16), int(fields[at + 1]), int(fields[at + 3][2:], 16))
            for at in range(pointers + 1, pointers + 1 + 4 * int(fields[pointers]), 4)
            if fields[at] == "!"
        ]
        return _Synset(words, antonyms)


def wordnet() -> WordNet:
    """From the folder in WNSEARCHDIR, or where Debian puts it."""
    return _load(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))


@cache
def _load(folder: str) -> WordNet:
    try:
        return WordNet(Path(folder))
    except OSError as error:
        raise UsageError(
            f"this attack needs WordNet, and {error.filename} is missing. Install Debian's "
            "wordnet-base, or set WNSEARCHDIR to WordNet's dict folder"
        ) from error
