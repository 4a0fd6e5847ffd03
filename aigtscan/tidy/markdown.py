"""Markdown's marks, removed from every text so that the file format cannot move a score.

A CommonMark parser gives no offsets for inline marks, and it reads a wrapped line that happens
to start with a dash as a list. These patterns give the same result however the lines are wrapped.
"""

from collections.abc import Iterator

import regex

from aigtscan.edits import Edit

_RULE = regex.compile(
    r"(?m)^\h*+(?:(?:[*_=]\h*+){3,}+|(?:-\h*+){3,}+|(?:```|~~~)\w*+\h*+|\|[-:|\h]++)$"
)
_TABLE_ROW = regex.compile(r"(?m)^\h*+\|.*\|\h*+$")
_BLOCK_MARK = regex.compile(r"(?<!\S)(?:#{1,6}|>++|[-*+\u2022\u25aa\u25cf\u25e6\uf0b7])(?!\S)")
_CLAUSE_END = regex.compile(r"""(?<=(?:\A|[.:!?]["')*_]{0,3}|\n\h{0,8}\n)\s{0,40})""")
_LINE_START = regex.compile(r"(?<=(?:\A|\n)[\h>]{0,40})")
_BLANK_LINE = regex.compile(r"\n\h*+\n")
_UNMISTAKABLE = regex.compile(r"##|[^\x00-\x7f]")
_INLINE = regex.compile(
    r"(?<![\w*])(?P<open>\*{1,3}+|_{1,3}+|~~|`++)(?=\S)(?s:.){1,600}?(?<=\S)"
    r"(?P<close>(?P=open))(?![\p{L}\p{N}])"
    r"|(?P<open>!?\[)[^\[\]]{1,300}+(?P<close>\]\((?:https?:|mailto:|[#./])[^\s()]{0,500}+\))"
)
_ESCAPE = regex.compile(r"(?<![\\:])\\(?=[*_#.!])")


def drop_rules(text: str) -> Iterator[Edit]:
    """Removes horizontal rules, heading underlines, code fences and table borders."""
    spans = [match.span() for match in _RULE.finditer(text)]
    for row in _TABLE_ROW.finditer(text):
        if not _RULE.fullmatch(row[0]):
            spans += [(at, at + 1) for at in range(*row.span()) if text[at] == "|"]
    for start, end in sorted(spans):
        yield Edit("layout", start, end, " ")


def drop_block_marks(text: str) -> Iterator[Edit]:
    """Removes heading, quotation and bullet marks, and keeps dashes and arithmetic."""
    last_mark = None
    for match in _BLOCK_MARK.finditer(text):
        at = match.start()
        if last_mark is not None and _BLANK_LINE.search(text, last_mark, at):
            last_mark = None
        opens_line = (last_mark is not None or match[0] == "#") and _LINE_START.match(text, at)
        if opens_line or _UNMISTAKABLE.match(match[0]) or _CLAUSE_END.match(text, at):
            last_mark = at
            yield Edit("layout", *match.span(), "")


def drop_inline_marks(text: str) -> Iterator[Edit]:
    """Keeps the words of emphasis, code spans and links, and drops the marks around them."""
    spans = [match.span() for match in _ESCAPE.finditer(text)]
    for match in _INLINE.finditer(text):
        spans += [match.span("open"), match.span("close")]
    for start, end in sorted(spans):
        yield Edit("layout", start, end, "")
