"""Which characters can pass for which Latin letters."""

import string
import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data


def _pairs(listing: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in listing.split()}


# Close enough to fool a reader, though Unicode's table of confusables leaves them out.
_RESEMBLANCES = _pairs("кk мm тt пn вb нh ьb κk τt χx εe ηn ωw μu βb ӏli ǀlI ɩi ϲc ԝw ѡw ɴn ᴛt")
_SMALL_CAPITALS = _pairs("ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ᴏo ᴘp ʀr ꜱs ᴜu ᴠv ᴡw ʏy ᴢz")

# Formulas, phonetics and Turkish or Icelandic names put these beside Latin letters in good faith.
AT_HOME_AMONG_LATIN = frozenset("αβγεηικμνρστυχωϱϑΣıþſɑɣɪʏɯʋℓ")

_STYLED = regex.compile(
    r"[\p{Decomposition_Type=Font}\p{Decomposition_Type=Wide}\u24b6-\u24e9\U0001f130-\U0001f149]"
)


def is_styled(character: str) -> bool:
    """Whether it is a bold, italic, full-width, circled or otherwise dressed-up character."""
    return character in _SMALL_CAPITALS or bool(_STYLED.match(character))


@cache
def readings(character: str) -> str:
    """The ASCII characters that it may stand for, likeliest first. Empty where there is none."""
    if character.isascii():
        return character
    if known := _SMALL_CAPITALS.get(character) or _RESEMBLANCES.get(character):
        return known
    if is_styled(character):
        plain = unicodedata.normalize("NFKC", character)
        return plain if plain.isascii() and plain.isalnum() else ""
    twins = {twin["c"] for twin in confusables_data.get(character, ())}
    letter = min(twins.intersection(string.ascii_letters), default="")
    if letter == "l":  # The table files every upright stroke under "l".
        return "Il" if character.isupper() or character == "\u2160" else "lI"
    return letter
