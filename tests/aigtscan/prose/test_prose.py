import textwrap
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aigtscan.content import Content, Reason, Span
from aigtscan.preparation import prepare
from aigtscan.prose import find_prose
from train.attacks.characters import homoglyph, invisible

QUOTATION = (
    "A reading room asks nothing of the person who enters it except quiet, and in return it offers "
    "warmth, light, and the company of every author who ever had something to say."
)
ENTRIES = (
    "Town Library Board. (2019). Reading rooms and the people who use them in winter. Town Press.\n"
    'County Survey Office. "Visits by Season." County Statistics, vol. 12, 2021, pp. 45-67.\n'
    "Regional Trust. (n.d.). Who visits and why they keep coming back"
)
CODE = "def total(marks):\n    result = 0\n    for mark in marks:\n        result += mark"
# What comes before the passage, the passage, and where in the essay it goes.
PASSAGES = {
    "MLA heading": (
        "heading",
        "A. Student\nProfessor Teacher\nENG 101: Academic writing\n2 March 2026",
    ),
    "labelled heading": ("heading", "**Name:** A. Student\n\n**Class:** history of art"),
    "front matter": ("heading", "---\ntitle: On school uniforms\nauthor: A. Student\n---"),
    "works cited": ("references", f"Works Cited\n\n{ENTRIES}"),
    "numbered heading": ("references", f"## 5. REFERENCES:\n{ENTRIES}"),
    "long titles": (
        "references",
        "References\n"
        + "Board, T. (2020). A study of how people learn to read in the first year of it. Press.\n"
        * 9,
    ),
    "marked quotation": ("quotation", f"> {QUOTATION}"),
    "cited quotation": ("quotation", f"{QUOTATION} (Board 12)"),
    "indented quotation": ("quotation", textwrap.indent(textwrap.fill(QUOTATION, 50), "    ")),
    "fenced code": ("code", "```\nls -l\n```"),
    "bare code": ("code", CODE),
}


def with_passage(essay, name):
    reason, passage = PASSAGES[name]
    own = essay.replace("to thrive.", "to thrive:")
    places = {"heading": 0, "references": len(own)}
    at = places.get(reason, own.index("First and"))
    return own, f"{own[:at]}\n\n{passage}\n\n{own[at:]}".lstrip()


@pytest.mark.parametrize("name", PASSAGES)
def test_what_is_not_the_students_prose_is_left_out_and_counted(essay, name):
    own, text = with_passage(essay, name)
    prepared = prepare(Content(text))
    [left_out] = prepared.prose.left_out
    assert (left_out.reason, text[left_out.start : left_out.end].strip()) == (
        PASSAGES[name][0],
        PASSAGES[name][1].strip(),
    )
    assert prepared.canonical.text == prepare(Content(own)).canonical.text


@pytest.mark.parametrize(
    "name", ["MLA heading", "works cited", "marked quotation", "cited quotation"]
)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: homoglyph(text, 0.3, Random(0)),
        lambda text: invisible(text, 0.1, Random(0)),
        lambda text: "\r\n".join(textwrap.fill(line, 60) for line in text.split("\n")),
    ],
    ids=["look-alikes", "invisible", "wrapped"],
)
def test_neither_disguise_nor_layout_changes_what_is_left_out(essay, name, change):
    text = with_passage(essay, name)[1]
    before, after = (find_prose(Content(each)).left_out for each in (text, change(text)))
    assert [each.words for each in after] == [each.words for each in before]


@pytest.mark.parametrize(
    "shape",
    [
        "Fahrenheit 451\n\n{}",
        "On 4 July 1776\n\n{}",
        "References\n\n{}",
        "{}\n\nSources\n\nMy grandmother told me most of this, and the rest I saw for myself.",
        "Name:" + " " * 300 + "{}",
        "```\n{}\n```",
        "> {}",
        "\t{}\n\n~~~\n\nThe next scene begins.\n\n~~~",
    ],
)
def test_an_essay_cannot_hide_under_a_heading_or_in_a_block(essay, shape):
    assert find_prose(Content(shape.format(" ".join(essay.split())))).left_out == ()


def test_a_title_above_the_heading_stays(essay):
    text = essay.replace("\n\n", "\nA. Student\nDepartment of Education\nMarch 2, 2026\n\n", 1)
    assert find_prose(Content(text)).text.split() == essay.split()


def test_a_font_that_the_whole_essay_has_does_not_bring_its_quotations_back(essay):
    text = with_passage(essay, "marked quotation")[1]
    typewritten = Content(text, marked=(Span(Reason.CODE, 0, len(text)),))
    assert find_prose(typewritten) == find_prose(Content(text))


def test_prose_after_the_references_is_judged(essay):
    [left_out] = find_prose(Content(f"References\n\n{ENTRIES}\n\n{essay[30:]}")).left_out
    assert left_out.words == 1 + len(ENTRIES.split())


@pytest.mark.parametrize(("quoted", "left_out"), [(60, 60), (61, 0)])
def test_quotations_and_code_over_30_percent_are_scored_after_all(quoted, left_out):
    marked = (Span(Reason.CODE, 0, 50), Span(Reason.QUOTATION, 50, 5 * quoted))
    prose = find_prose(Content("word " * 200, marked=marked))
    assert sum(each.words for each in prose.left_out) == left_out


def test_a_page_of_references_alone_says_why_it_is_too_short():
    prepared = prepare(Content(f"References\n{ENTRIES}\n{ENTRIES}"))
    assert (prepared.status, prepared.words) == ("too_short", 0)
    assert "left out" in prepared.message


PIECES = [
    "\n",
    "\r",
    "\n\n",
    ">",
    "```",
    "    ",
    ":",
    "References",
    "2020",
    "x = 1",
    "\u200b",
    "a ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=60).map("".join))
def test_leaving_out_only_blanks_and_keeps_every_offset(text):
    text += "\n\n" + "The essay goes on. " * 60
    prose = find_prose(Content(text))
    gone = {at for each in prose.left_out for at in range(each.start, each.end)}
    assert prose.text == "".join(" " if at in gone else each for at, each in enumerate(text))
