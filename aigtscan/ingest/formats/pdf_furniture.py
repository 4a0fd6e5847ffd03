"""What a PDF's pages carry around the text: running heads, page numbers and footnotes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from aigtscan.ingest.formats.page import Look

_ROWS_AT_AN_EDGE = 3
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:page\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|/)\s*\d{1,4})?\W*"
    r"|.{0,80}\bpage \d{1,4}(?: of \d{1,4})?"
)
_NAME_AND_NUMBER = re.compile(r"(?:\S+ ){1,8}?(\d{1,4})")
_NOTE_NUMBER = re.compile(r"\d{1,3}|[*\u2020]")
_NOTE_SIZE, _MARK_SIZE = 0.93, 0.87  # Of the size of the text.


@dataclass(eq=False)
class Line:
    """Runs on one baseline. Places are in points, and `baseline` grows towards the top."""

    runs: list[tuple[str, Look]]
    left: float
    right: float
    baseline: float
    size: float
    in_margin: bool

    @cached_property
    def text(self) -> str:
        """What can be seen of it."""
        return " ".join("".join(text for text, look in self.runs if not look.is_hidden).split())


@dataclass(frozen=True)
class Body:
    """The usual line of a document's text."""

    size: float
    leading: float
    characters: float


def running_lines(pages: Sequence[Sequence[Line]], body: Body) -> set[Line]:
    """The lines at the top and bottom that number the page, lie in its margin or recur."""
    running: set[Line] = set()
    for downwards in (True, False):
        stacks = [
            sorted(filter(lambda line: line.text, lines), key=_height, reverse=downwards)
            for lines in pages
        ]
        for _ in range(_ROWS_AT_AN_EDGE):
            alike = defaultdict(list)
            for number, stack in enumerate(stacks, 1):
                for line in _outermost(stack, body):
                    alike[re.sub(r"\d+", "#", line.text), round(line.baseline / 4)].append(line)
                    if _is_page_number(line, number, stack) or _is_marginal(line, stack):
                        running.add(line)
            running.update(line for lines in alike.values() if len(lines) > 1 for line in lines)
            stacks = [[line for line in stack if line not in running] for stack in stacks]
    return running


def split_footnotes(lines: Sequence[Line], body: Body) -> tuple[list[Line], list[Line]]:
    """A page's text, and the numbered small print at its foot."""
    seen = [line for line in lines if line.text]
    full_size = [line.baseline for line in seen if line.size > _NOTE_SIZE * body.size]
    foot = [line for line in seen if full_size and line.baseline < min(full_size)]
    if not any(_NOTE_NUMBER.match(line.text) for line in foot):
        return list(lines), []
    return [line for line in lines if line not in foot], foot


def drop_note_marks(line: Line) -> None:
    """Removes the small raised numbers that point to footnotes."""
    line.runs = [
        (text[len(text.rstrip()) :], look)
        if look.size < _MARK_SIZE * line.size and _NOTE_NUMBER.fullmatch(text.strip())
        else (text, look)
        for text, look in line.runs
    ]


def _height(line: Line) -> float:
    return line.baseline


def _outermost(stack: Sequence[Line], body: Body) -> Iterator[Line]:
    """The row at the edge, unless it is a full line in step with the text next to it."""
    row = [line for line in stack[:4] if abs(line.baseline - stack[0].baseline) < 2]
    gaps = [abs(line.baseline - stack[0].baseline) for line in stack[len(row) : len(row) + 1]]
    in_step = all(abs(gap - body.leading) < 0.5 for gap in gaps)
    for line in row:
        ends_a_sentence = line.text.endswith((".", "?", "!")) and line.size == body.size
        if not (len(line.text) > 0.75 * body.characters and in_step) and not ends_a_sentence:
            yield line


def _is_marginal(line: Line, stack: Sequence[Line]) -> bool:
    """The header of a single page, which cannot recur: near the paper's edge, and set apart."""
    gaps = (abs(line.baseline - each.baseline) for each in stack if not each.in_margin)
    return line.in_margin and min(gaps, default=0) > 2.5 * line.size


def _is_page_number(line: Line, number: int, stack: Sequence[Line]) -> bool:
    """A bare number, "Page 2 of 3", or a name and this page's number at the right margin."""
    if _PAGE_NUMBER.fullmatch(line.text):
        return True
    named = _NAME_AND_NUMBER.fullmatch(line.text)
    at_margin = line.right > max(each.right for each in stack) - 2 * line.size
    return bool(named and int(named[1]) == number and at_margin)
