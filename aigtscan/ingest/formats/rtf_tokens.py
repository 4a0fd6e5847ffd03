"""The syntax of RTF: groups, control words and text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<escaped>(?:\\'[0-9a-fA-F]{2}[\r\n]*)+)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)


class Token(NamedTuple):
    """A control word or symbol, a brace as a word, or bytes of text under the empty word."""

    word: str
    number: int | None = None
    text: bytes = b""


def tokens(data: bytes) -> Iterator[Token]:
    """Neighbouring bytes of text come as one token, since a character may take two of them."""
    at, text = 0, bytearray()
    while match := _TOKEN.search(data, at):
        at = match.end()
        if match["escaped"]:
            text += bytes.fromhex(match["escaped"].replace(b"\\'", b"").decode())
        elif match["text"] or match["symbol"] in (b"\\", b"{", b"}"):
            text += match["text"] or match["symbol"]
        else:
            if text:
                yield Token("", text=bytes(text))
                text.clear()
            word = (match["word"] or match["symbol"] or match["brace"]).decode("latin-1")
            number = int(match["number"]) if match["number"] else None
            at += max(0, number or 0) if word == "bin" else 0
            yield Token("par" if word in "\r\n" else word, number)
