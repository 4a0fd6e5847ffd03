import pytest

from aigtscan.ingest import formats
from aigtscan.ingest.document import RefusalError

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
STYLES = """
<w:style w:type="paragraph" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Child"><w:basedOn w:val="Secret"/></w:style>
<w:style w:type="paragraph" w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:type="paragraph" w:styleId="Zitat"><w:name w:val="Quote"/></w:style>
<w:style w:type="character" w:styleId="Flip"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="table" w:styleId="Banded">
 <w:tblStylePr><w:tcPr><w:shd w:val="clear" w:fill="203060"/></w:tcPr></w:tblStylePr></w:style>
"""
WHITE = '<w:color w:val="FFFFFF"/>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def table(cell, properties=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tr><w:tc>{cell}</w:tc></w:tr></w:tbl>"


@pytest.fixture
def read(zipped):
    def related(kind, target):
        return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'

    def make(body, space=TRANSITIONAL, prologue=""):
        opening = f'{prologue}<w:document xmlns:w="{space}" xmlns:mc="mc"><w:body>'
        parts = {
            "_rels/.rels": related("officeDocument", "/word/document2.xml"),
            "word/_rels/document2.xml.rels": related("styles", "styles.xml"),
            "word/document2.xml": f"{opening}{body}</w:body></w:document>",
            "word/styles.xml": f'<w:styles xmlns:w="{space}">{STYLES}</w:styles>',
        }
        return formats.read(zipped(parts), "Word")

    return make


SEEN = {
    "moved": p(f"<w:moveFrom>{run('x')}</w:moveFrom>{run('a')}<w:moveTo>{run('b')}</w:moveTo>"),
    "deleted mark": p(run("a"), "<w:rPr><w:del/></w:rPr>") + p(run("b")),
    "deleted row": f"<w:tr><w:trPr><w:del/></w:trPr>{p(run('x'))}</w:tr>" + p(run("ab")),
    "former format": p(run("ab", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")),
    "content control": f"<w:sdt><w:sdtContent>{p(run('ab'))}</w:sdtContent></w:sdt>",
    "placeholder": f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{p(run('x'))}</w:sdt>"
    + p(run("ab")),
    "field": p(field("begin") + run("x") + field("separate") + run("ab") + field("end")),
    "alternatives": p(
        f"<mc:AlternateContent><mc:Choice>{run('ab')}</mc:Choice>"
        f"<mc:Fallback>{run('ab')}</mc:Fallback></mc:AlternateContent>"
    ),
    "tab stops": p(run("ab"), '<w:tabs><w:tab w:pos="720"/></w:tabs>'),
    "vanish off": p(run("ab", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Secret"/>'),
    "toggled back": p(run("ab", '<w:rStyle w:val="Flip"/>'), '<w:pStyle w:val="Secret"/>'),
    "style loop": p(run("ab"), '<w:pStyle w:val="Loop"/>'),
    "white on a highlight": p(run("ab", WHITE + '<w:highlight w:val="darkBlue"/>')),
    "white in a dark cell": table(
        '<w:tcPr><w:shd w:fill="000080"/></w:tcPr>' + p(run("ab", WHITE))
    ),
    "white in a styled table": table(p(run("ab", WHITE)), '<w:tblStyle w:val="Banded"/>'),
}


@pytest.mark.parametrize("space", [TRANSITIONAL, STRICT])
@pytest.mark.parametrize("case", SEEN)
def test_the_text_is_what_word_shows(read, case, space):
    content = read(SEEN[case], space)
    assert (content.text, content.hidden) == ("ab", ())


@pytest.mark.parametrize(
    ("properties", "text"),
    [
        ("<w:vanish/>", "ab"),
        ('<w:sz w:val="2"/>', "ab"),
        ('<w:sz w:val="1pt"/>', "ab"),
        ('<w:color w:val="FEFEFA"/>', "a b"),
        ('<w:color w:val="000000"/><w:highlight w:val="black"/>', "a b"),
    ],
)
def test_an_unseen_letter_leaves_a_gap_only_if_it_takes_room(read, properties, text):
    content = read(p(run("a") + run("x", properties) + run("b")))
    assert content.text == text
    assert [(each.at, each.text) for each in content.hidden] == [(1, "x")]


def test_a_style_hides_through_its_parent_and_a_white_space_hides_nothing(read):
    hidden = p(run("x"), '<w:pStyle w:val="Child"/>')
    content = read(p(run("a") + run(" ", WHITE) + run("b")) + hidden)
    assert (content.text, [each.text for each in content.hidden]) == ("a b", ["x"])


@pytest.mark.parametrize(
    ("properties", "reasons"),
    [
        ('<w:pStyle w:val="Zitat"/>', ["quotation"]),
        ('<w:ind w:start="720"/>', ["quotation"]),
        ('<w:ind w:firstLine="720"/>', []),
        ('<w:ind w:left="720" w:hanging="720"/>', []),
        ('<w:numPr/><w:ind w:left="720"/>', []),
    ],
)
def test_a_block_indent_is_a_quotation_and_a_list_is_not(read, properties, reasons):
    assert [each.reason for each in read(p(run("a"), properties)).marked] == reasons


def test_an_entity_expansion_is_refused(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(RefusalError, match="entities") as caught:
        read(p(run("&e10;")), prologue=f'<!DOCTYPE d [<!ENTITY e0 "ha">{entities}]>')
    assert caught.value.status == "too_large"


def test_embedded_text_is_not_dropped_in_silence(read):
    with pytest.raises(RefusalError, match="embedded file"):
        read(p(run("a")) + "<w:altChunk/>")
