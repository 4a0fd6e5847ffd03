"""From a PDF's lines back to the paragraphs that its writer typed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from statistics import median, mode

from aigtscan.content import Reason
from aigtscan.ingest.formats.page import QUOTATION_INDENT, Paragraph
from aigtscan.ingest.formats.pdf_furniture import (
    Body,
    Line,
    drop_note_marks,
    running_lines,
    split_footnotes,
)
from aigtscan.tidy.spacing import join_hyphenated_lines

_WIDEST_INDENT = 110  # Points. Further in, it is a second column.
_ALIGNED = 2
_PARAGRAPH_GAP = 1.15
_STOP = re.compile(r"""[.:!?]["'\u2019\u201d)\d]*$|\)$""")
_HYPHEN = re.compile(r"\w[-\xad\u2010]$")
_LIST_ITEM = re.compile(r"[^\w\s\"'\u2018\u201c(\[.]|\(?\w{1,2}[.)]\s")


def to_paragraphs(pages: Sequence[Sequence[Line]]) -> Iterator[Paragraph]:
    """Paragraphs run on across pages, without the pages' furniture or hyphenated line ends."""
    body = _usual_line(pages)
    running = running_lines(pages, body)
    groups: list[list[Line]] = []
    margins: dict[Line, float] = {}
    edges: dict[Line, float] = {}
    lefts = [_left_margin(pages[side::2], body) for side in (0, 1)]  # Facing pages may differ.
    for number, lines in enumerate(pages):
        text, notes = split_footnotes([each for each in lines if each not in running], body)
        if notes:
            for line in [*text, *notes]:
                drop_note_marks(line)
            yield _joined(notes, Reason.FOOTNOTE)
        edges |= _right_edges(text)
        for line in text:
            margins[line] = lefts[number % 2]
            if groups and _continues(groups[-1], line, edges, body, line is text[0]):
                groups[-1].append(line)
            else:
                groups.append([line])
    for group in groups:
        yield _joined(group, Reason.QUOTATION if _is_indented(group, margins) else None)


def _usual_line(pages: Sequence[Sequence[Line]]) -> Body:
    seen = [[line for line in lines if line.text] for lines in pages]
    sizes: Counter[float] = Counter()
    for lines in seen:
        for line in lines:
            sizes[line.size] += len(line.text)
    if not sizes:
        return Body(0, 0, 0)
    [(size, _)] = sizes.most_common(1)
    lengths = sorted(len(line.text) for lines in seen for line in lines)
    characters = median(lengths[len(lengths) // 2 :])
    gaps = [
        round(upper.baseline - lower.baseline, 1)
        for lines in seen
        for upper, lower in pairwise(lines)
        if len(upper.text) > 0.75 * characters
    ]
    return Body(size, mode(gaps) if gaps else 1.2 * size, characters)


def _left_margin(pages: Sequence[Sequence[Line]], body: Body) -> float:
    full = (line for lines in pages for line in lines if len(line.text) > 0.75 * body.characters)
    counts = Counter(round(line.left) for line in full)
    return min((left for left, n in counts.items() if 5 * n >= counts.total()), default=0)


def _right_edges(lines: Sequence[Line]) -> dict[Line, float]:
    """For each line, how far to the right its column reaches."""
    columns = defaultdict(list)
    for line in lines:
        columns[round(line.left / (2 * _WIDEST_INDENT))].append(line)
    rights = {key: max(line.right for line in column) for key, column in columns.items()}
    return {line: rights[key] for key, column in columns.items() for line in column}


def _continues(
    group: Sequence[Line], line: Line, edges: dict[Line, float], body: Body, turned: bool
) -> bool:
    last = group[-1]
    if not (last.text and line.text):
        return not last.text and not line.text
    if _HYPHEN.search(last.text):
        return True
    gap = 0 if turned else last.baseline - line.baseline
    if gap > _PARAGRAPH_GAP * body.leading or abs(line.size - last.size) > 1:
        return False
    stopped = _STOP.search(last.text)
    if not stopped and line.text[0].islower() and not line.runs[0][1].monospace:
        return True
    first_word = 0.65 * line.size * (len(line.text.split()[0]) + 2)
    if last.right + first_word < edges[last]:
        return False  # The next word would have fitted, so the writer ended the line.
    shifted = len(group) > 1 and abs(line.left - last.left) > _ALIGNED and not turned
    return not (stopped and shifted)


def _is_indented(group: Sequence[Line], margins: dict[Line, float]) -> bool:
    indents = [line.left - margins[line] for line in group]
    return (
        len(group) > 1
        and QUOTATION_INDENT - _ALIGNED <= min(indents) <= _WIDEST_INDENT
        and max(indents) - min(indents) <= _ALIGNED
        and not _LIST_ITEM.match(group[0].text)
    )


def _joined(lines: Sequence[Line], role: Reason | None) -> Paragraph:
    paragraph = Paragraph(role)
    for line, following in zip_longest(lines, lines[1:]):
        *runs, (text, look) = line.runs
        ending = text.rstrip()
        if following and ending.endswith("\xad"):
            ending = ending[:-1]
        elif following and ending.endswith(("-", "\u2010")):
            seam = f"{line.text[:-1].rpartition(' ')[2]}-\n{following.text}"
            ending = ending[:-1] + next((e.replacement for e in join_hyphenated_lines(seam)), "- ")
        else:
            ending += " "
        paragraph.runs += [*runs, (ending, look)]
    return paragraph
