"""Word documents (ECMA-376), as they read with tracked changes accepted."""

import posixpath
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from aigtscan.content import Content, Reason
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.formats import page
from aigtscan.ingest.formats.docx_styles import Styles, properties, shaded, value
from aigtscan.ingest.formats.office import Element, Package, attributes, name_of
from aigtscan.ingest.formats.page import WHITE, Colour, Look, Paragraph
from aigtscan.result import Status

_UNSEEN = frozenset({"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Where an element says that it has been deleted, or that it holds only a prompt to type here.
_GONE = {"tr": "{*}trPr/{*}del", "tc": "{*}tcPr/{*}cellDel", "sdt": "{*}sdtPr/{*}showingPlcHdr"}


@dataclass(frozen=True)
class _Place:
    """What surrounds an element."""

    background: Colour | None
    role: Reason | None = None
    in_table: bool = False
    style: str = ""
    paragraph: Paragraph = field(default_factory=Paragraph)
    look: Look = field(default_factory=Look)


def read(package: Package) -> Content:
    """The body and its notes. Headers, footers and comments lie in other parts, and stay there."""
    main = _related(package, "").get("officeDocument", "word/document.xml")
    root = package.xml(main)
    if name_of(root) != "document":
        message = "An Office file, but not a Word document. Save it as DOCX or PDF."
        raise RefusalError(Status.UNSUPPORTED_FORMAT, message)
    related = _related(package, main)
    parts = {
        kind: package.xml(related[kind])
        for kind in ("styles", "footnotes", "endnotes")
        if related.get(kind, "") in package
    }
    reader = _Reader(Styles(parts.pop("styles", None)))
    paper = page.hex_colour(attributes(root.find("{*}background")).get("color")) or WHITE
    reader.visit(root, _Place(paper))
    for notes in parts.values():
        for note in notes:
            if (name_of(note), attributes(note).get("id")) in reader.notes:
                reader.visit(note, _Place(paper, Reason.FOOTNOTE))
    return page.assemble(reader.paragraphs)


def _related(package: Package, part: str) -> dict[str, str]:
    """The parts that this one refers to, by the last word of their relationship's type."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        posixpath.basename(each.get("Type", "")): posixpath.normpath(
            posixpath.join("/", folder, unquote(each.get("Target", "")))
        ).lstrip("/")
        for each in (package.xml(listing) if listing in package else ())
    }


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self.paragraphs: list[Paragraph] = []
        self.notes: set[tuple[str, str | None]] = set()
        self._styles = styles
        self._unfinished: Paragraph | None = None
        self._in_instruction: list[bool] = []  # One for each open field.

    def visit(self, element: Element, place: _Place) -> None:
        name = name_of(element)
        if name in _UNSEEN or (name in _GONE and element.find(_GONE[name]) is not None):
            return
        if name == "p":
            self._paragraph(element, place)
        elif name == "t" or name in _CHARACTERS:
            if not any(self._in_instruction):
                place.paragraph.add(_CHARACTERS.get(name, element.text), place.look)
        elif name == "fldChar":
            self._field(attributes(element).get("fldCharType"))
        elif name in ("footnoteReference", "endnoteReference"):
            self.notes.add((name.removesuffix("Reference"), attributes(element).get("id")))
        elif name == "altChunk":
            message = "Part of its text is an embedded file. Open it in Word and save it again."
            raise RefusalError(Status.UNSUPPORTED_FORMAT, message)
        else:
            inner = self._inside(name, element, place)
            # The alternatives hold the same text: a text box is stored once for each kind of Word.
            for child in element[:1] if name == "AlternateContent" else element:
                self.visit(child, inner)

    def _inside(self, name: str, element: Element, place: _Place) -> _Place:
        if name == "r":
            direct = properties(element, "{*}rPr")
            return replace(place, look=self._styles.look(place.style, direct, place.background))
        if name == "tbl":
            table = properties(element, "{*}tblPr")
            unknown = self._styles.has_shading(value(table, "tblStyle"))
            background = None if unknown else shaded(table, place.background)
            return replace(place, background=background, in_table=True)
        if name == "tc":
            cell = properties(element, "{*}tcPr")
            return replace(place, background=shaded(cell, place.background))
        # A text box may lie over any shape or picture.
        return replace(place, background=None) if name == "txbxContent" else place

    def _paragraph(self, element: Element, place: _Place) -> None:
        style, given = self._styles.paragraph(properties(element, "{*}pPr"))
        paragraph, self._unfinished = self._unfinished, None
        if paragraph is None:
            paragraph = Paragraph()
            self.paragraphs.append(paragraph)
        paragraph.role = place.role or self._styles.role(style, given, place.in_table)
        background = shaded(given, place.background)
        inner = replace(place, background=background, style=style, paragraph=paragraph)
        for child in element:
            self.visit(child, inner)
        self._in_instruction.clear()  # A field left open must not swallow the rest of the essay.
        if properties(element, "{*}pPr/{*}rPr").keys() & {"del", "moveFrom"}:
            self._unfinished = paragraph  # Its mark is deleted, so the next paragraph joins it.

    def _field(self, step: str | None) -> None:
        if step == "begin":
            self._in_instruction.append(True)
        elif self._in_instruction:
            self._in_instruction[-1:] = [False] if step == "separate" else []
