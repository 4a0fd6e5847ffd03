"""Evidence of disguise, drawn from the edits that made the canonical form, and hidden text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from aigtscan.content import Hidden
from aigtscan.edits import Edit
from aigtscan.words import count_words

# Places for each word that raise suspicion. Copying from the web leaves a few odd characters, and
# a sticking shift key a few odd capitals. Spelling and stray punctuation are never evidence.
_SUSPICIOUS_DENSITY = {
    "homoglyph": 0.005,
    "invisible": 0.02,
    "bidi": 0.02,
    "styled": 0.02,
    "combining": 0.02,
    "case": 0.05,
}
_FEWEST_PLACES = 6
_PASSAGE_LENGTH = 40  # A single run this long is no accident.
_HIDDEN_WORDS, _HIDDEN_LETTERS = 3, 20


@dataclass(frozen=True)
class Evidence:
    """What was found at code points `start` to `end` of the text, and what it stood for."""

    kind: str
    start: int
    end: int
    found: str
    replaced_with: str


@dataclass(frozen=True)
class Tampering:
    """A few stray characters are listed without setting `suspected`."""

    suspected: bool = False
    evidence: tuple[Evidence, ...] = ()


def find_tampering(
    text: str, edits: Iterable[Edit], words: int, hidden: Sequence[Hidden] = ()
) -> Tampering:
    """Lists the disguises among the edits, joining neighbours of one kind into one place."""
    runs: list[list[Edit]] = []
    for edit in sorted(edits, key=lambda edit: (edit.kind, edit.start)):
        if edit.kind not in _SUSPICIOUS_DENSITY:
            continue
        if runs and (runs[-1][-1].kind, runs[-1][-1].end) == (edit.kind, edit.start):
            runs[-1].append(edit)
        else:
            runs.append([edit])
    evidence = [_evidence(text, run) for run in runs]
    places = Counter(each.kind for each in evidence)
    dense = any(
        count >= max(_FEWEST_PLACES, _SUSPICIOUS_DENSITY[kind] * words)
        for kind, count in places.items()
    )
    long_run = any(each.end - each.start >= _PASSAGE_LENGTH for each in evidence)
    evidence += [Evidence("hidden_text", each.at, each.at, each.text, "") for each in hidden]
    evidence.sort(key=lambda each: each.start)
    return Tampering(dense or long_run or _says_something(hidden), tuple(evidence))


def _says_something(hidden: Sequence[Hidden]) -> bool:
    """A white letter or two is left over from editing. A phrase, or many places, is not."""
    text = " ".join(each.text for each in hidden)
    return (
        len(hidden) >= _FEWEST_PLACES
        or count_words(text) >= _HIDDEN_WORDS
        or sum(map(str.isalpha, text)) >= _HIDDEN_LETTERS
    )


def _evidence(text: str, run: list[Edit]) -> Evidence:
    start, end = run[0].start, run[-1].end
    return Evidence(run[0].kind, start, end, text[start:end], "".join(e.replacement for e in run))
