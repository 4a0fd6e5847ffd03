import textwrap

import pytest

from aigtscan.tidy import tidy


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("\ufeffOne.\r\n\r\nTwo\u00a0 three.\t\n", "One. Two three."),
        ("\u201cIt\u2019s \ufb01ne\u2026\u201d", '"It\'s fine..."'),
        (
            "an exam\u00adple, an exam-\nple, an exam\u00ad\nple",
            "an example, an example, an example",
        ),
        (
            "a long-\nterm plan with-\nout pre-\nand post-war",
            "a long-term plan without pre- and post-war",
        ),
        (
            "yes\u2014no, yes -- no, yes \u2013 no, 1914\u20131918",
            "yes - no, yes - no, yes - no, 1914-1918",
        ),
        ("Well , then ( he said ) : .5 is fine !", "Well, then (he said): .5 is fine!"),
        ("cafe\u0301", "caf\u00e9"),
        ("don\u00e2\u20ac\u2122t", "don't"),
        ("# Title\n\n**Bold** and _soft_ `code`", "Title Bold and soft code"),
        ("Needs:\n- apples\n- pears\n\n> Quoted.\n\n---\nEnd", "Needs: apples pears Quoted. End"),
        ("See [the page](https://example.org/a).", "See the page."),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "a b 1 2"),
        ("a wrapped line\n- with a dash", "a wrapped line - with a dash"),
    ],
)
def test_layout_is_folded_away(written, expected):
    assert tidy(written).text == expected


def test_disguises_and_misspellings_are_left_for_the_canonical_form():
    assert tidy("teh w\u043erd\u200b").text == "teh w\u043erd\u200b"


@pytest.mark.parametrize("width", range(20, 100, 7))
def test_wrapping_markdown_changes_nothing(samples, width):
    text = (samples / "urban-trees.md").read_text(encoding="utf-8")
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    assert tidy(wrapped).text == tidy(text).text
