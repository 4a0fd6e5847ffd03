"""Character-level attacks. The strength is the share of the places where each can act."""

import re
import string
from collections.abc import Callable
from random import Random

from train.attacks.places import Attack, mixed

WORD = re.compile(r"[A-Za-z]{3,}")


def _twins(listing: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in listing.split()}


_TWINS = _twins(
    "aаα cсϲ dԁ eе hһ iі jј oоο pрρ qԛ sѕ vν wԝ xх yу "
    "AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥ ZΖ"
)
_INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u2063"
# The canonical form was not written for these. Without them, a test would only show that it
# undoes itself.
ALL_TWINS = _TWINS | _twins("dԁɗ eеҽɘ lƚ mɱ nռ rɾ tʈ")
ALL_INVISIBLE = _INVISIBLE + "\u200a\U0001d159"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
    for row in _KEY_ROWS
    for at, key in enumerate(row)
}


def homoglyph(text: str, rate: float, random: Random, twins: dict[str, str] = _TWINS) -> str:
    """Swaps that share of the letters that have a twin in another script."""
    return "".join(
        random.choice(twins[each]) if each in twins and random.random() < rate else each
        for each in text
    )


def invisible(text: str, rate: float, random: Random, marks: str = _INVISIBLE) -> str:
    """Puts a zero-width character after that share of the characters."""
    return "".join(each + random.choice(marks) if random.random() < rate else each for each in text)


def _typo(slip: Callable[[str, int, Random], str]) -> Attack:
    """An attack that makes one slip in that share of the words."""

    def attack(text: str, rate: float, random: Random) -> str:
        def mistype(word: re.Match[str]) -> str:
            if random.random() >= rate:
                return word[0]
            return slip(word[0], random.randrange(1, len(word[0])), random)

        return WORD.sub(mistype, text)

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


ATTACKS: dict[str, Attack] = {
    "deletion": _typo(_delete),
    "insertion": _typo(_insert),
    "swap": _typo(_swap),
    "keyboard": _typo(_miss_key),
    "punctuation": _typo(_punctuate),
    "case": _typo(_flip_case),
    "homoglyph": homoglyph,
    "invisible": invisible,
}
ATTACKS["mixture"] = mixed(*ATTACKS.values())
