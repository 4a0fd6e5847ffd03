"""What counts as a word, and how many a verdict needs."""

import regex

MIN_WORDS = 50

_WORD = regex.compile(r"(?<!\S)[^\s\p{L}\p{N}]*+[\p{L}\p{N}]")


def count_words(text: str) -> int:
    """Counts the space-separated pieces that hold a letter or digit."""
    return len(_WORD.findall(text))
