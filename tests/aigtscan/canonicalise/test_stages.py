import json
from pathlib import Path
from random import Random

import pytest

from aigtscan.canonicalise import canonicalise
from aigtscan.edits import Edit
from aigtscan.tampering import Evidence, find_tampering
from aigtscan.words import count_words
from train.attacks.characters import homoglyph, invisible

HONEST = json.loads((Path(__file__).parents[2] / "data" / "honest.json").read_text())
PLAIN = "Every student should write about things that matter, with their own words."


def tampering(text):
    canonical = canonicalise(text)
    return find_tampering(text, canonical.edits, count_words(canonical.text))


@pytest.mark.parametrize(
    ("written", "expected", "kind"),
    [
        ("he\u200bllo\u2060 there", "hello there", "invisible"),
        ("one \u00ad two", "one two", "invisible"),
        ("he\u202allo\u202c there", "hello there", "bidi"),
        ("the \u202eyasse\u202c ends", "the essay ends", "bidi"),
        (
            "\U0001d407\U0001d41e\U0001d425\U0001d425\U0001d428 \uff57\uff4f\uff52\uff4c\uff44",
            "Hello world",
            "styled",
        ),
        ("\u0406t is \u0430n \u0435ss\u0430y", "It is an essay", "homoglyph"),
        ("w\u0332o\u0332r\u0332d\u0332s\u0332", "words", "combining"),
        ("tHe sTuDent wrote", "The student wrote", "case"),
        ("the gov ernment and the gov;ernment", "the government and the government", "stray"),
        ("an e s s a y", "an essay", "stray"),
        (
            "I beleive teh essay is good and I dont lie",
            "I believe the essay is good and I don't lie",
            "spelling",
        ),
    ],
)
def test_each_stage_undoes_its_disguise(written, expected, kind):
    canonical = canonicalise(written)
    assert canonical.text == expected
    assert {edit.kind for edit in canonical.edits} - {"layout"} == {kind}


@pytest.mark.parametrize("text", HONEST.values(), ids=HONEST)
def test_honest_text_passes_untouched_however_often_it_recurs(text):
    assert canonicalise(text).text == text
    assert canonicalise(" ".join([text] * 10)).edits == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffA start.",
        "no\u00a0break",
        "\ufb01ne \ufb02our",
        "exam\u00adple",
        "exam-\nple",
        "teh essay",
    ],
)
def test_layout_and_spelling_are_never_evidence(text):
    assert tampering(text + f" {text.lstrip(chr(0xFEFF))}" * 20).evidence == ()


def test_edits_point_into_the_original_text():
    text = "**The**   \ufb01rst w\u043erd is wierd"
    edits = [edit for edit in canonicalise(text).edits if edit.kind != "layout"]
    assert edits == [Edit("homoglyph", 16, 17, "o"), Edit("spelling", 23, 28, "weird")]


@pytest.mark.parametrize(
    ("attack", "rate", "kind"),
    [(homoglyph, 0.3, "homoglyph"), (homoglyph, 1, "homoglyph"), (invisible, 0.1, "invisible")],
)
def test_a_disguised_essay_is_restored_and_reported(essay, attack, rate, kind):
    disguised = attack(essay, rate, Random(0))
    assert canonicalise(disguised).text == canonicalise(essay).text
    found = tampering(disguised)
    assert found.suspected
    assert {each.kind for each in found.evidence} == {kind}
    assert all(disguised[each.start : each.end] == each.found for each in found.evidence)


@pytest.mark.parametrize(
    "table",
    [{"i": "\u0131"}, {"a": "\u03b1"}, {"e": "\u00e9", "o": "\u00f6"}],
    ids=["dotless", "alpha", "accents"],
)
def test_letters_with_honest_uses_are_undone_once_english_words_prove_a_disguise(essay, table):
    disguised = essay.translate(str.maketrans(table))
    assert canonicalise(disguised).text == canonicalise(essay).text
    assert tampering(disguised).suspected


def test_a_russian_quotation_survives_inside_a_disguised_essay(essay):
    quotation = HONEST["Russian quotation"]
    assert quotation in canonicalise(f"{homoglyph(essay, 0.3, Random(0))} {quotation}").text


def test_a_few_stray_characters_are_listed_without_suspicion():
    found = tampering(f"Pasted\u200b\u200b text. {PLAIN}")
    assert not found.suspected
    assert found.evidence == (Evidence("invisible", 6, 8, "\u200b\u200b", ""),)


def test_another_language_is_not_respelt(samples):
    text = (samples / "lecture.txt").read_text(encoding="utf-8").strip()
    assert canonicalise(text).text == text
