"""Saves two model-written texts with LibreOffice, in every format that the tests read.

Needs `soffice` with English hyphenation and the Liberation fonts. The results are committed, so
that the tests need none of these.
"""

import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

HERE = Path(__file__).parent
SPACES = {
    name: f"urn:oasis:names:tc:opendocument:xmlns:{uri}:1.0"
    for name, uri in {
        **{name: name for name in ("office", "style", "text", "table")},
        **{"fo": "xsl-fo-compatible", "draw": "drawing", "svg": "svg-compatible"},
    }.items()
} | {"dc": "http://purl.org/dc/elements/1.1/"}

DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Standard" style:family="paragraph">
  <style:paragraph-properties fo:text-align="justify" fo:line-height="150%"/>
  <style:text-properties fo:font-family="Liberation Serif" fo:font-size="12pt" fo:language="en"
   fo:country="US" fo:hyphenate="true" fo:hyphenation-remain-char-count="2"
   fo:hyphenation-push-char-count="2"/></style:style>
 <style:style style:name="Footnote" style:family="paragraph" style:parent-style-name="Standard">
  <style:text-properties fo:font-size="10pt"/></style:style>
</office:styles>
<office:automatic-styles>
 <style:page-layout style:name="Small">
  <style:page-layout-properties fo:page-width="13cm" fo:page-height="17cm" fo:margin="1.5cm"/>
  <style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/>
  </style:header-style></style:page-layout>
 <style:style style:name="Body" style:family="paragraph" style:parent-style-name="Standard">
  <style:paragraph-properties fo:text-indent="1cm"/></style:style>
 <style:style style:name="Inset" style:family="paragraph" style:parent-style-name="Standard">
  <style:paragraph-properties fo:margin-left="1.27cm"/></style:style>
 <style:style style:name="Hanging" style:family="paragraph" style:parent-style-name="Standard">
  <style:paragraph-properties fo:margin-left="1.27cm" fo:text-indent="-1.27cm"/></style:style>
 <style:style style:name="Typed" style:family="paragraph" style:parent-style-name="Standard">
  <style:text-properties fo:font-family="Liberation Mono"/></style:style>
 <style:style style:name="Banner" style:family="paragraph" style:parent-style-name="Standard">
  <style:paragraph-properties fo:background-color="#102040"/>
  <style:text-properties fo:color="#ffffff"/></style:style>
 <style:style style:name="Gone" style:family="text">
  <style:text-properties text:display="none"/></style:style>
 <style:style style:name="White" style:family="text">
  <style:text-properties fo:color="#ffffff"/></style:style>
 <style:style style:name="Tiny" style:family="text">
  <style:text-properties fo:font-size="1pt"/></style:style>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Small">
 <style:header><text:p text:style-name="Standard">Running head for Composition</text:p>
 </style:header>
 <style:footer><text:p text:style-name="Standard">Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""

CHANGE = (
    "<office:change-info><dc:creator>Editor</dc:creator>"
    "<dc:date>2026-03-02T10:00:00</dc:date></office:change-info>"
)


def paragraph(text, style="Body"):
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def span(text, style):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def paper(title, first, second, *rest):
    """The essay, with everything around and inside it that is not the student's prose."""
    note = (
        '<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
        f"<text:note-body>{paragraph('Opening hours differ in summer.', 'Footnote')}"
        "</text:note-body></text:note>"
    )
    quotation = (
        "A reading room asks nothing of the person who enters it except quiet, and in return it "
        "offers warmth, light, and the company of every author who ever had something to say."
    )
    references = [
        "Town Library Board. (2019). Reading rooms and the people who use them. Town Press.",
        "County Survey Office. (2021). Visits by season. County Statistics, 12(3), 45-67.",
    ]
    return [
        *(paragraph(line, "Standard") for line in ("A. Student", "ENGL 101", "2 March 2026")),
        paragraph(title, "Banner"),
        paragraph(first.replace(". ", f".{note} ", 1) + span(" White words pad it.", "White")),
        paragraph(quotation, "Inset"),
        paragraph(second.replace(". ", f". {span('Tiny words pad it. ', 'Tiny')}", 1)),
        *(paragraph(line, "Typed") for line in ("visits = count(doors)", "print(visits)")),
        paragraph(span("Concealed words pad it. ", "Gone") + rest[0]),
        *map(paragraph, rest[1:]),
        paragraph("References", "Standard"),
        *(paragraph(each, "Hanging") for each in references),
    ]


def edited():
    """Tracked changes, a comment, a text box and a table."""
    return [
        '<text:tracked-changes><text:changed-region text:id="out">'
        f"<text:deletion>{CHANGE}<text:p>deleted </text:p></text:deletion></text:changed-region>"
        f'<text:changed-region text:id="in"><text:insertion>{CHANGE}</text:insertion>'
        "</text:changed-region></text:tracked-changes>",
        paragraph(
            'One <text:change text:change-id="out"/><text:change-start text:change-id="in"/>'
            'inserted <text:change-end text:change-id="in"/>word.<office:annotation>'
            "<dc:creator>Editor</dc:creator><text:p>A comment.</text:p></office:annotation>"
            '<draw:frame text:anchor-type="paragraph" svg:width="5cm" svg:y="3cm">'
            f"<draw:text-box>{paragraph('In a box.')}</draw:text-box></draw:frame>"
        ),
        '<table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>',
        *(f"<table:table-cell>{paragraph(each)}</table:table-cell>" for each in ("Left", "Right")),
        "</table:table-row></table:table>",
        paragraph("Caf\u00e9 \u0131 \u03c3 \u043c\u0438\u0440 \u6587 \U0001f600."),
    ]


def save(name, body, formats):
    spaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in SPACES.items())
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"{name}.fodt")
        source.write_text(DOCUMENT.format(spaces=spaces, body="".join(body)), encoding="utf-8")
        for each in formats:
            command = ["soffice", "--headless", "--convert-to", each, "--outdir", HERE, source]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    essay = escape((HERE / "essay.txt").read_text(encoding="utf-8")).strip().split("\n\n")
    everything = ["docx", "odt", "rtf", "html", "pdf"]
    save("essay", map(paragraph, essay), [*everything, "doc"])
    save("paper", paper(*essay), everything)
    save("edited", edited(), everything[:3])
