"""Character-level attacks. Each takes a text, a rate from 0 to 1 and a source of randomness."""

import re
import string
from collections.abc import Callable
from random import Random

Attack = Callable[[str, float, Random], str]

_TWINS = {
    pair[0]: pair[1:]
    for pair in [
        "aаα",
        "cсϲ",
        "dԁ",
        "eе",
        "hһ",
        "iі",
        "jј",
        "oоο",
        "pрρ",
        "qԛ",
        "sѕ",
        "vν",
        "wԝ",
        "xх",
        "yу",
        "AАΑ",
        "BВΒ",
        "CС",
        "EЕΕ",
        "HНΗ",
        "IІΙ",
        "JЈ",
        "KКΚ",
        "MМΜ",
        "NΝ",
        "OОΟ",
        "PРΡ",
        "SЅ",
        "TТΤ",
        "XХΧ",
        "YΥ",
        "ZΖ",
    ]
}
_INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u2063"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
    for row in _KEY_ROWS
    for at, key in enumerate(row)
}


def homoglyph(text: str, rate: float, random: Random) -> str:
    """Swaps that share of the letters that have a Cyrillic or Greek twin."""
    return "".join(
        random.choice(_TWINS[each]) if each in _TWINS and random.random() < rate else each
        for each in text
    )


def invisible(text: str, rate: float, random: Random) -> str:
    """Puts a zero-width character after that share of the characters."""
    return "".join(
        each + random.choice(_INVISIBLE) if random.random() < rate else each for each in text
    )


def _typo(slip: Callable[[str, int, Random], str]) -> Attack:
    """An attack that makes one slip in that share of the words."""

    def attack(text: str, rate: float, random: Random) -> str:
        def mistype(word: re.Match[str]) -> str:
            if random.random() >= rate:
                return word[0]
            return slip(word[0], random.randrange(1, len(word[0])), random)

        return re.sub(r"[A-Za-z]{3,}", mistype, text)

    return attack


def _delete(word: str, at: int, _: Random) -> str:
    return word[:at] + word[at + 1 :]


def _insert(word: str, at: int, random: Random) -> str:
    return word[:at] + random.choice(string.ascii_lowercase) + word[at:]


def _swap(word: str, at: int, _: Random) -> str:
    return word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]


def _miss_key(word: str, at: int, random: Random) -> str:
    return word[:at] + random.choice(_NEIGHBOURS[word[at].lower()]) + word[at + 1 :]


def _punctuate(word: str, at: int, random: Random) -> str:
    return word[:at] + random.choice(" .,;!*") + word[at:]


def _flip_case(word: str, at: int, _: Random) -> str:
    return word[:at] + word[at].swapcase() + word[at + 1 :]


def mixture(text: str, rate: float, random: Random) -> str:
    """All the other attacks, sharing the rate."""
    others = [attack for attack in ATTACKS.values() if attack is not mixture]
    for attack in others:
        text = attack(text, rate / len(others), random)
    return text


ATTACKS: dict[str, Attack] = {
    "deletion": _typo(_delete),
    "insertion": _typo(_insert),
    "swap": _typo(_swap),
    "keyboard": _typo(_miss_key),
    "punctuation": _typo(_punctuate),
    "case": _typo(_flip_case),
    "homoglyph": homoglyph,
    "invisible": invisible,
    "mixture": mixture,
}
