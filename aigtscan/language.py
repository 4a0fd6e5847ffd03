"""Whether a text is English, the only language that the model knows."""

import regex

from aigtscan import lexicon

_WORD = regex.compile(r"\p{L}+")
_FEWEST_LETTERS = 80
_SURELY_ENGLISH = 0.85
_POSSIBLY_ENGLISH = 0.6


def is_foreign(canonical: str) -> bool:
    """True if much of the text is not English. Too short a text is given the benefit of doubt.

    The share of letters in English words settles most texts, and catches one that is half in
    another language. The identifier decides for jargon and for poor spelling.
    """
    words = _WORD.findall(canonical)
    letters = sum(map(len, words))
    if letters < _FEWEST_LETTERS:
        return False
    english = sum(len(word) for word in words if lexicon.is_word(word)) / letters
    if not _POSSIBLY_ENGLISH <= english < _SURELY_ENGLISH:
        return english < _POSSIBLY_ENGLISH
    import py3langid  # Its model takes longer to load than most essays take to scan.

    return bool(py3langid.classify(canonical)[0] != "en")
