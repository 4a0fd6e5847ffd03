from hypothesis import given
from hypothesis import strategies as st

from aigtscan.canonicalise import canonicalise
from aigtscan.edits import apply_edits
from aigtscan.tidy import tidy

PIECES = [
    *[
        "the",
        "teh",
        "essay",
        "gov",
        "ernment",
        "tHe",
        "WiTh",
        "exam",
        "ple",
        "a",
        "I",
        "e",
        "s",
        "1.",
        "-",
        "--",
        "*",
        "**",
        "_",
        "`",
        "#",
        ">",
        "|",
        "---",
        "[x](#y)",
        "(",
        ")",
        ",",
        ".",
        "!",
        '"',
        "\\",
    ],
    *" \n\r\t\u00a0\u00ad\u200b\u200d\ufeff\u202e\u202c\u0301\u0332\u2014\u2013\u2026\ufb01\ud800",
    *"\u0430\u043e\u0435\u0436\u03c3\u0131\u05d0\u0645\uff41\U0001d41a\U0001f469\ufe0f\u00e2\u20ac\u2122\u00c3\u00a9",
    *[" "] * 12,
]
TEXTS = st.text(st.characters(exclude_categories=())) | st.lists(
    st.sampled_from(PIECES), max_size=40
).map("".join)


@given(TEXTS)
def test_the_canonical_form_is_idempotent_and_never_raises(text):
    once = canonicalise(text).text
    assert canonicalise(once).text == once
    assert tidy(once).text == once


@given(TEXTS)
def test_the_edits_reproduce_the_canonical_form(text):
    canonical = canonicalise(text)
    assert all(0 <= edit.start < edit.end <= len(text) for edit in canonical.edits)
    assert apply_edits(text, canonical.edits) == canonical.text


@given(TEXTS)
def test_what_no_edit_covers_stands_where_the_offsets_say(text):
    canonical = canonicalise(text)
    covered = {at for edit in canonical.edits for at in range(edit.start, edit.end)}
    for at in set(range(len(text))) - covered:
        assert canonical.text[canonical.from_original(at)] == text[at]
