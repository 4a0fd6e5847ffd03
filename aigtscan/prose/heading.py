"""The name-and-course heading at the top of an essay. The title is the student's, and stays."""

from collections.abc import Iterator
from itertools import islice, takewhile

import regex

from aigtscan.content import Reason, Span

_MOST_LINES, _MOST_WORDS, _LONGEST_NAME = 10, 10, 4
_LINE = regex.compile(r"\S[^\n]*")
_FRONT_MATTER = regex.compile(r"\A\s*+---\h*+\n(?:[\w\h-]{1,30}[:-][^\n]{0,120}\n){1,15}---\h*+\n")
_LABELLED = regex.compile(
    r"(?i)(?:(?:student|full|first|last|candidate|course|module)(?:'s)?\h)?"
    r"(?:name|student|author|id|number|no\.|code|course|module|class|period|section|subject|grade"
    r"|teacher|instructor|professor|tutor|date|due(?:\hdate)?|submitted\h(?:by|to|on)|assignment"
    r"|word\hcount|school|e-?mail)\h?[:#]"
)
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_COURSE_CODE = regex.compile(r"\p{Lu}{2,5}[\h-]?\d{3,4}\p{Lu}?\b")
_CUE = regex.compile(
    rf"(?i:(?:\p{{L}}+day,?\h)?(?:{_DAY}\h(?:of\h)?{_MONTH}|{_MONTH}\h{_DAY}),?(?:\h\d{{2,4}})?$)"
    rf"|(?:{_MONTH}|Spring|Summer|Fall|Autumn|Winter)\h20\d\d$"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}$"
    r"|(?:Mr|Mrs|Ms|Mx|Miss|Dr|Prof|Professor|Instructor)\.?(?:\h\p{Lu}[\p{L}.'-]*){1,3}$"
    rf"|{_COURSE_CODE.pattern}"
    r"|(?:(?:AP|IB|Honors)\h)?(?:\p{Lu}\p{L}+\h){1,2}(?:\d{1,3}\p{Lu}?|[IV]{1,3})(?:$|[,:]|\h-)"
    r"|.*\b(?:Period|Section|Block|Grade|Year)\h\d"
    r"|(?:Department|School|Faculty|University)\hof\h|.*\h(?:University|College)$"
    r"|\S+@\S+$|\d{6,}$"
)
_SMALL_WORD = regex.compile(r"(?<!\S)\p{Ll}{4,}")


def find_heading(text: str) -> Iterator[Span]:
    """The opening short lines, up to the last that gives a date, a course or a teacher."""
    if front_matter := _FRONT_MATTER.match(text):
        yield Span(Reason.HEADING, 0, front_matter.end())
        return
    opening = list(islice(_LINE.finditer(text), _MOST_LINES))
    if opening and _is_title(_bare(opening[0][0])):
        del opening[0]  # APA style puts it above the name.
    lines = list(takewhile(lambda line: _could_belong(_bare(line[0])), opening))
    bare = [_bare(line[0]) for line in lines]
    labelled = [at for at, line in enumerate(bare) if _LABELLED.match(line)]
    cues = [at for at, line in enumerate(bare) if at in labelled or _CUE.match(line)]
    # One cue on the first line is as likely a title: "Fahrenheit 451".
    if labelled or any(cues):
        yield Span(Reason.HEADING, lines[0].start(), lines[cues[-1]].end())


def _bare(line: str) -> str:
    return " ".join(line.replace("*", "").lstrip("# ").split())


def _is_title(line: str) -> bool:
    words = len(line.split())
    marked = _LABELLED.match(line) or _CUE.match(line)
    return _LONGEST_NAME < words <= 2 * _MOST_WORDS and not marked and not line.endswith(".")


def _could_belong(line: str) -> bool:
    marked = _LABELLED.match(line) or _COURSE_CODE.match(line) or "@" in line
    return len(line.split()) <= _MOST_WORDS and bool(marked or not _SMALL_WORD.search(line))
