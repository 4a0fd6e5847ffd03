"""Characters that draw nothing: zero-width ones, controls, and changes of writing direction."""

from collections.abc import Iterator

import regex

from aigtscan.edits import Edit

_INVISIBLE = regex.compile(r"(?V1)[[\p{Default_Ignorable_Code_Point}\p{Cc}\ufff9-\ufffb]--\s]")
_BIDI = regex.compile(r"\p{Bidi_Control}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}](?<=\p{L})")
_OVERRIDDEN = regex.compile(r"\u202e([^\u202a-\u202e\n]*+)\u202c")
_NEARBY = 80

_JOINING_LETTER = (
    r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}\p{Armenian}"
    r"\p{Cherokee}\p{Default_Ignorable_Code_Point}]]"
)
_HONEST_USES = (
    r"(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d\p{Extended_Pictographic}",
    r"(?<=[[\p{S}\p{Emoji}]--\p{ASCII}])[\ufe00-\ufe0f]",
    r"(?<=[0-9#*])\ufe0f\u20e3",
    r"(?<=\U0001f3f4[\U000e0020-\U000e007e]{0,7})[\U000e0020-\U000e007f]",  # Flags of regions.
    rf"(?<={_JOINING_LETTER}\p{{M}}?)[\u200b-\u200d\u180b-\u180f\u034f\p{{Variation_Selector}}]",
)
_HONEST = regex.compile("(?V1)" + "|".join(_HONEST_USES))


def undo_overrides(text: str) -> Iterator[Edit]:
    """Turns round text that is stored backwards and displayed forwards."""
    for match in _OVERRIDDEN.finditer(text):
        if not _RIGHT_TO_LEFT.search(match[1]):
            yield Edit("bidi", *match.span(), match[1][::-1])


def drop_invisible(text: str) -> Iterator[Edit]:
    """Removes invisible characters, except where emoji or another script needs them."""
    for match in _INVISIBLE.finditer(text):
        at = match.start()
        if _BIDI.match(match[0]):
            if not _RIGHT_TO_LEFT.search(text, max(0, at - _NEARBY), at + _NEARBY):
                yield Edit("bidi", at, at + 1, "")
        elif not _HONEST.match(text, at):
            yield Edit("invisible", at, at + 1, "")
