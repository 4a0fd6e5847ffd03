"""Plain text and Markdown."""

import regex
from bs4.dammit import UnicodeDammit

from aigtscan.errors import UsageError
from aigtscan.ingest.document import RefusalError
from aigtscan.result import Status

SUFFIXES = frozenset({".txt", ".text", ".md", ".markdown"})

_OTHER_FORMATS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word or ZIP", b"{\\rtf": "an RTF"}
_CONTROL = regex.compile(r"[\x00-\x07\x0e-\x1a\x1c-\x1f]")
_BINARY_SHARE = 0.02


def check_encoding(name: str | None) -> None:
    """Refuses a name that is not a text encoding."""
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {name!r}: try utf-8, utf-16 or cp1252") from error


def read_plain(data: bytes, encoding: str | None) -> str:
    """The text of a file, in the encoding that is named or else detected."""
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise RefusalError(
                Status.UNSUPPORTED_FORMAT, f"This is really {kind} file. Save it as plain text."
            )
    text = _decode(data, encoding)
    if text is None or len(_CONTROL.findall(text)) > _BINARY_SHARE * len(text):
        raise RefusalError(
            Status.UNREADABLE,
            f"Not {encoding} text. Check --encoding."
            if encoding
            else "Binary data, or text in an unusual encoding. Save it as UTF-8 or use --encoding.",
        )
    return text


def _decode(data: bytes, encoding: str | None) -> str | None:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            return None
    # A byte-order mark, else UTF-8, else Windows-1252. Statistical detectors will not do: they take
    # valid UTF-8 with a few zero-width characters for Windows-1252.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return None if decoded.contains_replacement_characters else decoded.unicode_markup
