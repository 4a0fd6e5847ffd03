"""Block quotations and code, as the text itself shows them. Formatting is the readers' part."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

import regex

from aigtscan.content import Reason, Span
from aigtscan.words import count_words

_MARKDOWN_BLOCK = regex.compile(r"(?m)^(?:\h*+(?:>|```|~~~)|\t| {4})")
_CODE = regex.compile(
    r"[{}]\h*+;?$|\w\([^\n]{0,200}[);:,]$|^[\w.\[\]\h]{1,60}[-+*/]?=\h*+\S"
    r"|^(?:import\h[\w.]++(?:\has\h\w++|;)?$|from\h[\w.]++\himport\h|#include|return\b)"
    r"|^(?:if|elif|else|for|while|try|except|class|def)\b[^\n]{0,200}:$"
)
_PLAIN_WORDS = regex.compile(r"(?<!\S)(?:\p{L}{1,30},?\h){6}")
_FEWEST_CODE_LINES = 3
_LONGEST_CODE_LINE = 200
_LONGEST_WRAPPED_LINE = 130
# After a colon: a paragraph of any length, or hard-wrapped lines.
_AFTER_COLON = regex.compile(
    rf":\h*+\n\s*+((?:[^\n]{{1,{_LONGEST_WRAPPED_LINE}}}+\n(?!\h*+\n)){{0,40}}+[^\n]*+)"
)
# Styles put the source of a block quotation after its full stop, and of no other sentence.
_CITED_END = regex.compile(r"(?m)[.!?]['\"]?\s\((?=[^()]{0,80}\d)[^()]{1,80}\)\h*+$")
_WHOLLY_QUOTED = regex.compile(r'(?m)"[^"]++"(?:\s\([^()]{1,80}\))?\.?\h*+$')
_FEWEST_CITED_WORDS, _FEWEST_QUOTED_WORDS = 20, 40


def find_blocks(text: str) -> Iterator[Span]:
    """The same rules hold for every format, so a file's extension cannot move its score."""
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    marked = _markdown_blocks(text, lines) if _MARKDOWN_BLOCK.search(text) else []
    for reason, first, after in [*marked, *_bare_code(lines)]:
        yield Span(reason, starts[first], starts[after] - 1)
    yield from _introduced_quotations(text)


def _markdown_blocks(text: str, lines: Sequence[str]) -> Iterator[tuple[Reason, int, int]]:
    from markdown_it import MarkdownIt  # Few essays need it.

    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        first, after = token.map or (0, 0)
        if token.type == "blockquote_open":
            # Wrapped lines may run on unmarked, but a long unmarked line is the next paragraph.
            inside = takewhile(_could_be_quoted, lines[first:after])
            yield Reason.QUOTATION, first, first + max(1, len(list(inside)))
        elif token.type in ("fence", "code_block"):
            if token.markup.startswith("`") or any(map(_is_code, lines[first:after])):
                yield Reason.CODE, first, after
            elif token.type == "code_block" and _is_inset(lines, first, after):
                yield Reason.QUOTATION, first, after


def _could_be_quoted(line: str) -> bool:
    return len(line) <= _LONGEST_WRAPPED_LINE or line.lstrip().startswith(">")


def _is_inset(lines: Sequence[str], first: int, after: int) -> bool:
    """Wrapped or introduced by a colon, and so not just paragraphs with indented first lines."""
    wrapped = after - first > 1 and all(map(_could_be_quoted, lines[first:after]))
    introduced = "".join(lines[max(0, first - 10) : first]).rstrip().endswith(":")
    return (wrapped or introduced) and not "".join(lines[after : after + 1]).strip()


def _bare_code(lines: Sequence[str]) -> Iterator[tuple[Reason, int, int]]:
    run: list[int] = []
    for at, line in enumerate([*lines, "The end."]):
        if _is_code(line):
            run.append(at)
        elif line.strip() and (not line[0].isspace() or _PLAIN_WORDS.search(line)):
            if len(run) >= _FEWEST_CODE_LINES:
                yield Reason.CODE, run[0], run[-1] + 1
            run = []


def _is_code(line: str) -> bool:
    line = line.strip()
    return (
        len(line) <= _LONGEST_CODE_LINE
        and bool(_CODE.search(line))
        and not _PLAIN_WORDS.search(line)
    )


def _introduced_quotations(text: str) -> Iterator[Span]:
    for match in _AFTER_COLON.finditer(text):
        for found, fewest in (
            (_CITED_END.search(match[1]), _FEWEST_CITED_WORDS),
            (_WHOLLY_QUOTED.match(match[1]), _FEWEST_QUOTED_WORDS),
        ):
            if found and count_words(match[1][: found.end()]) >= fewest:
                yield Span(Reason.QUOTATION, match.start(1), match.start(1) + found.end())
