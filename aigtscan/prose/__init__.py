"""Sets the student's own prose apart from what is quoted, listed or copied around it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from aigtscan.canonicalise import undisguise
from aigtscan.content import Content, Hidden, Reason, Span
from aigtscan.prose.assignment import Assignment
from aigtscan.prose.blocks import find_blocks
from aigtscan.prose.heading import find_heading
from aigtscan.prose.references import find_references
from aigtscan.result import LeftOut
from aigtscan.words import MIN_WORDS, count_words

# Formatting alone can make a passage one of these, so they could hide a whole essay.
_SET_APART = frozenset({Reason.QUOTATION, Reason.CODE, Reason.FOOTNOTE})
_MOST_SET_APART = 0.3
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Prose:
    """`text` has spaces in place of what was left out, so offsets hold for the whole document."""

    text: str
    left_out: tuple[LeftOut, ...]
    hidden: tuple[Hidden, ...]


def find_prose(content: Content, assignment: Assignment | None = None) -> Prose:
    """The prose to judge, and the hidden text that the assignment does not account for."""
    plain = undisguise(content.text)  # A disguise must not change what is left out.
    found = [*find_heading(plain.text), *find_references(plain.text), *find_blocks(plain.text)]
    spans = [Span(s.reason, plain.to_original(s.start), plain.to_original(s.end)) for s in found]
    spans += _exceptions(content)
    hidden = content.hidden
    if assignment:
        spans += assignment.find_in(plain, hidden)
        hidden = tuple(each for each in hidden if not assignment.holds(each.text))

    left_out = []
    for span in _disjoint(spans, content.text):
        words = count_words(
            plain.text[plain.from_original(span.start) : plain.from_original(span.end)]
        )
        if words:
            left_out.append(LeftOut(span.reason, span.start, span.end, words))
    total = count_words(plain.text)
    set_apart = sum(each.words for each in left_out if each.reason in _SET_APART)
    own = total - sum(each.words for each in left_out)
    if set_apart > _MOST_SET_APART * total or own < MIN_WORDS <= own + set_apart:
        left_out = [each for each in left_out if each.reason not in _SET_APART]
    return Prose(_blank(content.text, left_out), tuple(left_out), hidden)


def _exceptions(content: Content) -> list[Span]:
    """Formatting that nearly all of a document has, such as a typewriter font, sets none apart."""
    lengths: Counter[Reason] = Counter()
    for span in content.marked:
        lengths[span.reason] += span.end - span.start
    most = _NEARLY_ALL * len(content.text)
    return [span for span in content.marked if lengths[span.reason] <= most]


def _disjoint(spans: Iterable[Span], text: str) -> list[Span]:
    """In order, with neighbours joined. Where two overlap, the reason listed first wins."""
    reasons = list(Reason)
    changes = sorted(
        (at, reasons.index(span.reason), step)
        for span in spans
        for at, step in ((span.start, 1), (span.end, -1))
    )
    parts: list[Span] = []
    depths, start = [0] * len(reasons), 0
    for at, index, step in changes:
        reason = next((each for each, depth in zip(reasons, depths, strict=True) if depth), None)
        if reason and at > start:
            if parts and parts[-1].reason is reason and not text[parts[-1].end : start].strip():
                start = parts.pop().start
            parts.append(Span(reason, start, at))
        depths[index] += step
        start = at
    return parts


def _blank(text: str, left_out: Iterable[LeftOut]) -> str:
    pieces, done = [], 0
    for each in left_out:
        pieces += [text[done : each.start], " " * (each.end - each.start)]
        done = each.end
    return "".join([*pieces, text[done:]])
