"""Files as LibreOffice really saves them. tests/data/saved/make.py made them."""

import io

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from aigtscan.ingest.submissions import read_one
from aigtscan.preparation import prepare

FORMATS = ["docx", "odt", "rtf", "html", "pdf"]


@pytest.fixture(scope="module")
def typed(saved):
    return read_one(saved / "essay.txt").content


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_text_that_was_typed(saved, typed, suffix):
    content = read_one(saved / f"essay.{suffix}").content
    assert (content.text, content.hidden, content.marked) == (typed.text.strip(), (), ())


@pytest.mark.parametrize("suffix", FORMATS)
def test_only_the_students_prose_is_judged(saved, typed, suffix):
    prepared = prepare(read_one(saved / f"paper.{suffix}").content)
    assert prepared.canonical.text == prepare(typed).canonical.text
    assert [(each.reason, each.words) for each in prepared.prose.left_out] == [
        ("heading", 7),
        ("quotation", 32),
        ("code", 3),
        ("references", 26),
        ("footnote", 5),
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_hidden_white_and_tiny_text_is_evidence(saved, suffix):
    content = read_one(saved / f"paper.{suffix}").content
    tampering = prepare(content).tampering
    printed = ["White words pad it.", "Tiny words pad it."]
    expected = printed if suffix == "pdf" else [*printed, "Concealed words pad it."]
    assert [each.found for each in tampering.evidence] == expected
    assert all(each.kind == "hidden_text" and each.start == each.end for each in tampering.evidence)
    assert content.text[: tampering.evidence[0].start].rstrip().endswith("actually for.")
    assert tampering.suspected


@pytest.mark.parametrize("suffix", FORMATS[:3])
def test_changes_are_accepted_and_boxes_tables_and_other_scripts_are_kept(saved, suffix):
    assert set(read_one(saved / f"edited.{suffix}").content.text.split("\n\n")) == {
        "One inserted word.",
        "In a box.",
        "Left",
        "Right",
        "Caf\u00e9 \u0131 \u03c3 \u043c\u0438\u0440 \u6587 \U0001f600.",
    }


def test_content_counts_for_more_than_a_name_or_its_case(saved, typed, read_files):
    names = {"a.DOCX": "docx", "b.Pdf": "pdf", "c.doc": "rtf", "d.txt": "odt", "J. Doe": "docx"}
    files = {name: (saved / f"essay.{suffix}").read_bytes() for name, suffix in names.items()}
    assert [each.content.text for each in read_files(files)] == [typed.text.strip()] * 5


def test_what_cannot_be_read_names_the_cause_and_the_way_out(saved, read_files, zipped):
    docx, encrypted = (saved / "essay.docx").read_bytes(), io.BytesIO()
    OOXMLFile(io.BytesIO(docx)).encrypt("secret", encrypted)
    manifest = {"META-INF/manifest.xml": "<encryption-data/>", "content.xml": "?"}
    cases = {
        "cut.docx": (docx[:3000], "unreadable", "cut off. Download it again"),
        "cut.pdf": ((saved / "essay.pdf").read_bytes()[:3000], "unreadable", "cut off"),
        "cut.rtf": ((saved / "essay.rtf").read_bytes()[:-500], "unreadable", "cut off"),
        "link.gdoc": ('{"doc_id": "1"}', "unsupported_format", "Download > Word"),
        "locked.docx": (encrypted.getvalue(), "unreadable", "password"),
        "locked.odt": (zipped(manifest), "unreadable", "password"),
        "mac.pages": (zipped({"Index/Document.iwa": "?"}), "unsupported_format", "Export To"),
        "old.doc": ((saved / "essay.doc").read_bytes(), "unsupported_format", "save it as DOCX"),
        "photo.JPG": ("?", "unsupported_format", "OCR"),
        "slides.pptx": ("?", "unsupported_format", "Save it as DOCX"),
    }
    documents = read_files({name: data for name, (data, _, _) in cases.items()})
    for document, (name, (_, status, way_out)) in zip(documents, cases.items(), strict=True):
        assert (document.id, document.status) == (name, status)
        assert way_out in document.message
