"""What the attacks share: choosing words or sentences, and putting new text in their place."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from aigtscan.windows import sentence_starts

Attack = Callable[[str, float, Random], str]
"""Takes a text, a strength from 0 to 1 and a source of randomness."""

WORD = re.compile(r"(?<![\w'\u2019-])[A-Za-z]+(?:['\u2019-][A-Za-z]+)*(?![\w'\u2019-])")
_Place = TypeVar("_Place")


def choose(places: Sequence[_Place], wanted: float, random: Random) -> list[_Place]:
    """That many places on average, in order, or all of them if there are too few."""
    count = min(len(places), int(wanted + random.random()))
    return [places[at] for at in sorted(random.sample(range(len(places)), count))]


def splice(text: str, changes: Sequence[tuple[int, int, str]]) -> str:
    """Applies changes of the form (start, end, new text), given in order."""
    pieces, done = [], 0
    for start, end, new in changes:
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def replacing_words(options: Callable[[str, str], Sequence[str]]) -> Attack:
    """An attack on that share of all words. `options` gets a word and the one before it."""

    def attack(text: str, rate: float, random: Random) -> str:
        words = list(WORD.finditer(text))
        places = [
            (before, word, found)
            for before, word in pairwise([None, *words])
            if word and (found := options(word[0], before[0].lower() if before else ""))
        ]
        changes = []
        for before, word, found in choose(places, rate * len(words), random):
            new = cased_like(word[0], random.choice(found))
            if before and before[0].lower() in ("a", "an") and before.end() + 1 == word.start():
                article = "an" if new[0].lower() in "aeiou" else "a"
                changes.append((*before.span(), cased_like(before[0], article)))
            changes.append((*word.span(), new))
        return splice(text, changes)

    return attack


def mixed(*attacks: Attack) -> Attack:
    """All of them in turn, sharing the strength."""

    def attack(text: str, rate: float, random: Random) -> str:
        for each in attacks:
            text = each(text, rate / len(attacks), random)
        return text

    return attack


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    bounds = pairwise([*sentence_starts(text), len(text)])
    return [
        (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for start, end in bounds
        if text[start:end].strip()
    ]


def cased_like(model: str, word: str) -> str:
    """The word, with a capital if the model has one."""
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
