"""Plain text and Markdown."""

import charset_normalizer
import regex

from aigtscan.errors import UsageError
from aigtscan.ingest.document import RefusalError
from aigtscan.result import Status

SUFFIXES = frozenset({".txt", ".text", ".md", ".markdown"})

# Left to choose among all encodings, the library garbles short Windows-1252 texts.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_OTHER_FORMATS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word or ZIP", b"{\\rtf": "an RTF"}
_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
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
    # Disguised text looks like a decoding mistake, so no amount of oddness may rule out UTF-8.
    best = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return None if best is None else str(best)
