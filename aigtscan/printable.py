"""Users' text made safe for a terminal."""

import unicodedata

_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Persian names and emoji need them, and they move no cursor.


def printable(text: str) -> str:
    """Spells out control characters, which could otherwise recolour, erase or reverse a line."""
    return "".join(
        ascii(each)[1:-1]
        if unicodedata.category(each) in _UNSAFE and each not in _JOINERS
        else each
        for each in text
    )
