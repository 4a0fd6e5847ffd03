"""Finds a table's header, and the columns that hold its essays and name their writers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode

from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.tables.row import Row
from aigtscan.result import Status
from aigtscan.words import MIN_WORDS

_ESSAY_SHARE = 0.1
_MOST_NAMED, _LONGEST_NAMED = 12, 40
_ID = ("id",)
_AUTHOR = ("name", "student", "student name", "full name", "author")
_AUTHOR_ID = ("student id", "student number", "author id", "email", "email address", "username")
_TEXT = ("essay", "text")
_USUAL = {*_ID, *_AUTHOR, *_AUTHOR_ID, *_TEXT, "timestamp"}


class ColumnError(RefusalError):
    """The user has to say which column is meant."""


@dataclass(frozen=True)
class Columns:
    """Titles of columns. `header` is the row that gave `titles`, if one did."""

    header: Row | None
    titles: tuple[str, ...]
    text: str
    id: str | None
    author: str | None
    author_id: str | None

    def is_record(self, row: Row) -> bool:
        """Whether a row lies below the header, or is too broken to tell."""
        return bool(row.fault) or not self.header or row.number > self.header.number

    def fault_of(self, row: Row) -> RefusalError | None:
        """Why a row cannot be trusted."""
        if not row.titles and any(cell.strip() for cell in row.cells[len(self.titles) :]):
            message = f"Row {row.number:,} has more cells than the header. Put its text in quotes."
            return RefusalError(Status.UNREADABLE, message)
        return row.fault


def find_columns(sample: Sequence[Row], text_column: str | None, id_column: str | None) -> Columns:
    """From a table's first rows. Where it is not plain which column holds the essays, it asks."""
    header = None
    if any(row.titles for row in sample):
        titles = tuple(dict.fromkeys(title for row in sample for title in row.titles or ()))
    else:
        header = _header(sample, text_column)
        titles = _titles(header.cells if header else [""] * max(len(row.cells) for row in sample))
    records = [cells(row, titles) for row in sample if not header or row.number > header.number]
    return Columns(
        header,
        titles,
        text=named(titles, text_column) if text_column else _essay_column(titles, records),
        id=named(titles, id_column) if id_column else _usual(titles, _ID),
        author=_usual(titles, _AUTHOR),
        author_id=_usual(titles, _AUTHOR_ID),
    )


def cells(row: Row, titles: Sequence[str]) -> dict[str, str]:
    """A row's cells by their titles."""
    return dict(zip(row.titles or titles, row.cells, strict=False))


def _is_essay(cell: str) -> bool:
    return len(cell.split(maxsplit=MIN_WORDS)) >= MIN_WORDS


def _key(title: str) -> str:
    return " ".join(re.sub(r"(?i)\be-mail", "email", title).replace("_", " ").split()).casefold()


def _header(sample: Sequence[Row], text_column: str | None) -> Row | None:
    """A title above the header is narrower than the table. A form's question may be long."""

    def is_usual(row: Row) -> bool:
        return any(_key(cell) in _USUAL for cell in row.cells if len(cell) < _LONGEST_NAMED)

    above = list(takewhile(lambda row: is_usual(row) or not any(map(_is_essay, row.cells)), sample))
    if text_column:
        above = [row for row in above if _key(text_column) in map(_key, row.cells)] or above
    width = mode(row.filled for row in sample[len(above) :] or sample)
    wide = [row for row in above if row.filled > 0.6 * width]
    return next(filter(is_usual, wide), next(iter(wide), None))


def _titles(header: Sequence[str]) -> tuple[str, ...]:
    """A column without a title of its own goes by its number."""
    titles: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        title = " ".join(cell.split())
        titles[f"{title} ({number})" if title in titles else title or str(number)] = None
    return tuple(titles)


def _essay_column(titles: Sequence[str], records: Sequence[dict[str, str]]) -> str:
    essays = {
        title: [each[title] for each in records if _is_essay(each.get(title, ""))]
        for title in titles
    }
    found = [
        title
        for title, texts in essays.items()
        if texts and len(texts) >= _ESSAY_SHARE * len(records)
    ] or [title for title, texts in essays.items() if texts]
    # A column that repeats one text is the question.
    found = [title for title in found if len(set(essays[title])) > 1] or found
    found = found or [title for title in titles if _key(title) in _TEXT]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"Several columns may hold the essays: {_listed(found)}."
        raise ColumnError(Status.UNSUPPORTED_FORMAT, f"{message} Choose one with --text-column.")
    message = f"No column holds essays of {MIN_WORDS} words or more. It has {_listed(titles)}."
    raise ColumnError(Status.NO_TEXT, f"{message} Choose one with --text-column.")


def named(titles: Sequence[str], wanted: str) -> str:
    """By its title in any case, by its number, or by the start of a long title."""
    key = _key(wanted).removesuffix("...")
    for found in (
        [title for title in titles if title == wanted],
        [title for title in titles if _key(title) == key],
        [title for number, title in enumerate(titles, 1) if str(number) == key],
        [
            title
            for title in titles
            if len(title) > _LONGEST_NAMED / 2 and _key(title).startswith(key)
        ],
    ):
        if len(found) == 1:
            return found[0]
    message = f'There is no one column "{wanted}". Choose among {_listed(titles)}.'
    raise ColumnError(Status.UNSUPPORTED_FORMAT, message)


def _usual(titles: Sequence[str], keys: Sequence[str]) -> str | None:
    return next((title for key in keys for title in titles if _key(title) == key), None)


def _listed(titles: Sequence[str]) -> str:
    short = (
        each if len(each) <= _LONGEST_NAMED else f"{each[:_LONGEST_NAMED]}..." for each in titles
    )
    named = [f'"{each}"' for each in short]
    return ", ".join(named[:_MOST_NAMED]) + (" and more" if len(named) > _MOST_NAMED else "")
