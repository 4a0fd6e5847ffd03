"""Layout at the level of single characters: encodings, typography, soft hyphens."""

import unicodedata
from collections.abc import Iterator

import ftfy
import regex

from aigtscan.edits import Edit

_TYPOGRAPHY = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u2039\u203a\u02bc\xb4\x91\x92", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f\xab\xbb\x93\x94", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2012\x96", "\u2013"),
    **dict.fromkeys("\u2015\u2e3a\u2e3b\x97", "\u2014"),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    "\r\n": "\n",
    "\u2026": "...",
}
_TYPOGRAPHIC = regex.compile("\r\n|[" + "".join(_TYPOGRAPHY) + r"\p{Cs}]")
_MISDECODED = regex.compile(r"[\xc2-\xf4][^\x00-\x7f]{1,200}")
_DECOMPOSED = regex.compile(r"\p{L}\p{M}{1,8}")
# Elsewhere than inside a word a soft hyphen has no use, and counts as an invisible character.
_SOFT_MARK = regex.compile(r"\A\ufeff+|(?<=\p{L})\xad(?:\h*\n\h*)?(?=\p{L})")


def repair_encoding(text: str) -> Iterator[Edit]:
    """Undoes UTF-8 that some earlier program read as a Windows code page."""
    for match in _MISDECODED.finditer(text):
        yield Edit("layout", *match.span(), ftfy.fix_encoding(match[0]))


def compose_accents(text: str) -> Iterator[Edit]:
    """Joins a letter and its accent, which macOS often stores apart."""
    for match in _DECOMPOSED.finditer(text):
        yield Edit("layout", *match.span(), unicodedata.normalize("NFC", match[0]))


def fold_typography(text: str) -> Iterator[Edit]:
    """Quotes, ligatures, hyphens and line ends take their plain form."""
    for match in _TYPOGRAPHIC.finditer(text):
        if match[0] != "\n":
            yield Edit("layout", *match.span(), _TYPOGRAPHY.get(match[0], "\ufffd"))


def drop_soft_marks(text: str) -> Iterator[Edit]:
    """Removes the byte-order mark and soft hyphens."""
    for match in _SOFT_MARK.finditer(text):
        yield Edit("layout", *match.span(), "")
