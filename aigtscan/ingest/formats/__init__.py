"""One file's bytes to its content. What the bytes are counts for more than what they are called."""

import re

from aigtscan.content import Content
from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError, damaged, locked
from aigtscan.ingest.formats import plain
from aigtscan.result import Status

_PLAIN = (".txt", ".text", "")
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_BINARY = {".pdf": "PDF", ".rtf": "RTF", ".odt": "ODT", ".ott": "ODT"} | dict.fromkeys(
    (".docx", ".docm", ".dotx", ".doc"), "Word"
)
_WAYS_OUT = {
    ".pages": "An Apple Pages file. In Pages, choose File > Export To > Word or PDF.",
    ".gdoc": "Only a link to a Google Doc. In Google Docs, choose File > Download > Word (.docx).",
    ".gsheet": "Only a link to a Google Sheet. Choose File > Download > Excel (.xlsx).",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save this spreadsheet as XLSX or CSV."),
    **dict.fromkeys((".rar", ".7z", ".gz", ".tgz", ".tar"), "Unpack it and scan the folder."),
    **dict.fromkeys(
        (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff"),
        "A picture. It needs OCR, or ask for the original file.",
    ),
}
_OTHER = "This kind of file is not read. Save it as DOCX, PDF, ODT, RTF, HTML or plain text."
_OLD_WORD = "An old Word file (.doc). Open it in Word or LibreOffice and save it as DOCX."

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_SIGNATURES = {
    "PDF": re.compile(rb"(?:[^\n]{0,200}\n){0,3}?(?:\xef\xbb\xbf)?\s*%PDF-\d"),
    "RTF": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "HTML": re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html\b)"),
}


def size_limit(suffix: str) -> limits.Limit:
    """The limit for a file with this extension. Refuses an extension that no reader takes."""
    if suffix in _BINARY or suffix in _HTML or not suffix:
        return limits.FILE_BYTES
    if suffix in _PLAIN or suffix in _MARKDOWN:
        return limits.TEXT_BYTES
    raise RefusalError(Status.UNSUPPORTED_FORMAT, _WAYS_OUT.get(suffix, _OTHER))


def identify(data: bytes, suffix: str) -> str:
    """The name of the format."""
    refuse_compound(data, _OLD_WORD)
    if data.startswith(_ZIP):
        return "ODT" if b"opendocument" in data[:200] else _BINARY.get(suffix, "Word")
    for kind, signature in _SIGNATURES.items():
        if signature.match(data[:1024]):
            return kind
    if suffix in _BINARY and data:
        raise damaged(_BINARY[suffix])
    return "HTML" if suffix in _HTML else "Markdown" if suffix in _MARKDOWN else "text"


def refuse_compound(data: bytes, way_out: str) -> None:
    """Office's old container holds either an old format or a new one that is encrypted."""
    if data.startswith(_COMPOUND):
        raise (
            locked()
            if _ENCRYPTED_PACKAGE in data
            else RefusalError(Status.UNSUPPORTED_FORMAT, way_out)
        )


def read(data: bytes, kind: str, encoding: str | None = None) -> Content:
    """Raises nothing but a refusal or a MemoryError. Each parser is loaded on first use."""
    try:
        content = _parse(data, kind, encoding)
    except (RefusalError, MemoryError):
        raise
    except Exception as error:  # A damaged file can make a parser raise nearly anything.
        raise damaged(kind) from error
    limits.check_text(content.text)
    limits.CHARACTERS.check(sum(len(each.text) for each in content.hidden))
    return content


def _parse(data: bytes, kind: str, encoding: str | None) -> Content:
    if kind == "text":
        return plain.read(data, encoding)
    if kind == "PDF":
        from aigtscan.ingest.formats import pdf

        return pdf.read(data)
    from aigtscan.ingest.formats import docx, html, markdown, odt, office, rtf

    if kind == "RTF":
        return rtf.read(data)
    if kind == "HTML":
        return html.read(data, encoding)
    if kind == "Markdown":
        return markdown.read(data, encoding)
    package = office.Package(data, kind)
    return odt.read(package) if "content.xml" in package else docx.read(package)
