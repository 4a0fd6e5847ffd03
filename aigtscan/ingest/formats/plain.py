"""Plain text."""

import codecs

import regex
from bs4.dammit import UnicodeDammit

from aigtscan.content import Content
from aigtscan.errors import UsageError
from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.result import Status

_CONTROL = regex.compile(r"[\x00-\x07\x0e-\x1a\x1c-\x1f]")
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BINARY_SHARE = 0.02
_SAMPLE = 100_000


def check_encoding(name: str | None) -> None:
    """Refuses a name that is not a text encoding."""
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {name!r}: try utf-8, utf-16 or cp1252") from error


def read(data: bytes, encoding: str | None = None) -> Content:
    """The file's text, as it stands."""
    return Content(decode(data, encoding))


def decode(data: bytes, encoding: str | None = None, declared: str = "utf-8") -> str:
    """Bytes as text: in the encoding that the user named, or else the first that fits."""
    limits.TEXT_BYTES.check(len(data))
    text = _decode(data, encoding, declared)
    if text is None or is_binary(text):
        raise not_text(encoding)
    return text


def is_binary(text: str) -> bool:
    """Whether its start has more control characters than any text would."""
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(1, _BINARY_SHARE * len(sample))


def not_text(encoding: str | None) -> RefusalError:
    """The refusal for bytes that make no text."""
    return RefusalError(
        Status.UNREADABLE,
        f"Not {encoding} text. Check --encoding."
        if encoding
        else "Binary data, or text in an unusual encoding. Save it as UTF-8 or use --encoding.",
    )


def _decode(data: bytes, encoding: str | None, declared: str) -> str | None:
    if data in _EMPTY:  # The library below takes these for failures, or for text.
        return ""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            return None
    # A byte-order mark goes first. Statistical detectors will not do: they take valid UTF-8 with a
    # few zero-width characters for Windows-1252.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", declared, "windows-1252"])
    return None if decoded.contains_replacement_characters else decoded.unicode_markup
