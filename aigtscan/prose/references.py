"""The reference list: a heading such as "Works Cited", and the entries beneath it."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from aigtscan.content import Reason, Span

_HEADING = regex.compile(
    r"(?m)^[\h#*_]*+(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\h++)?(?=\p{Lu})"
    r"(?i:references?(?:\h++(?:list|cited))?|list\hof\hreferences|works?\h++(?:cited|consulted)"
    r"|(?:(?:annotated|selected)\h)?bibliography|sources?(?:\h(?:cited|used))?|literature\hcited"
    r"|citations)[*_]*+(?::|[\h*_.#]*+$)"
)
_TOKEN = regex.compile(r"(?<!\S)[^\s\p{L}\p{N}]*+[\p{L}\p{N}]\S*+")
_CITING = regex.compile(r"\W*+(?:[\p{Lu}\p{N}]|https?:|www\.|doi|et$|al\.|pp?\.|vol\.|no\.)")
_INITIALS = regex.compile(r"(?:\p{Lu}\.-?){1,2},?")
_DATED = regex.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|www\.|n\.d\.")
_REST_OF_ENTRY = regex.compile(r"(?s:.){0,200}?(?=\n\h*+\n)|[^\n]{0,200}+(?=\n|\Z)")

# In entries, far more than this share of words are names, numbers and addresses; in prose, fewer.
_CITING_SHARE = 0.3
_INITIALS_WEIGHT = 3  # They make up for titles that are written as sentences.
_GIVE_UP = 15  # About 80 words of prose.
_WORDS_PER_DATE = 80
_SHORT_TAIL = 15


def find_references(text: str) -> Iterator[Span]:
    """Each list ends where prose resumes, so the heading cannot hide an essay or an appendix."""
    headings = [match.span() for match in _HEADING.finditer(text)]
    for (start, first), (limit, _) in pairwise([*headings, (len(text), len(text))]):
        end = _end_of_entries(text, first, limit)
        entries = text[first:end]
        if entries and len(entries.split()) <= _WORDS_PER_DATE * len(_DATED.findall(entries)):
            yield Span(Reason.REFERENCES, start, end)


def _end_of_entries(text: str, start: int, limit: int) -> int:
    """Where the words since `start` have looked most like entries."""
    score = best = 0.0
    end, tail = start, 0
    for token in _TOKEN.finditer(text, start, limit):
        weight = _INITIALS_WEIGHT if _INITIALS.fullmatch(token[0]) else 1
        score += weight * bool(_CITING.match(token[0])) - _CITING_SHARE
        tail += 1
        if score > best:
            best, end, tail = score, token.end(), 0
        elif score < best - _GIVE_UP:
            break
    if tail <= _SHORT_TAIL:
        return limit
    rest = _REST_OF_ENTRY.match(text, end, limit)
    return rest.end() if rest and end > start else end
