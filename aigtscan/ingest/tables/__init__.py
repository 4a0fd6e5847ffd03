"""Tables, one document a row. Only the first rows are held in memory, to find the columns."""

import hashlib
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain, groupby

from aigtscan.content import Content
from aigtscan.ingest import limits
from aigtscan.ingest.document import Document, RefusalError
from aigtscan.ingest.options import Options
from aigtscan.ingest.source import Source
from aigtscan.ingest.tables import delimited, jsonl, xlsx
from aigtscan.ingest.tables.columns import ColumnError, Columns, cells, find_columns
from aigtscan.ingest.tables.row import Row
from aigtscan.ingest.worker import Worker
from aigtscan.result import Status

_STREAMS = {".csv": delimited, ".tsv": delimited, ".jsonl": jsonl, ".ndjson": jsonl}
SUFFIXES = (*_STREAMS, ".xlsx", ".xlsm")
_SAMPLE_ROWS = 200
_NO_ROWS = "A table with no rows. Check that the right file was saved."


def read_table(
    source: Source, table: Document, options: Options, worker: Worker
) -> Generator[Document, None, None]:
    """Each row as a document like `table`. Sheets without essays count only if all are so."""
    question: RefusalError | None = None
    found = False
    with closing(_rows(source, options, worker)) as everything:
        kept = (row for row in everything if row.filled or row.fault)
        for sheet, rows in groupby(kept, key=lambda row: row.sheet):
            place = replace(table, id=f"{table.id}/{sheet}") if sheet else table
            sample = _sample(rows)
            if not (sound := [row for row in sample if not row.fault]):
                raise next(row.fault for row in sample if row.fault)
            try:
                columns = find_columns(sound, options.text_column, options.id_column)
            except ColumnError as error:
                question = next((row.fault for row in sample if row.fault), None) or error
                if error.status is not Status.NO_TEXT and not options.text_column:
                    if source.named and not found:
                        raise question from None
                    found = True
                    yield place.refused(question)
                continue
            for row in chain(sample, rows):
                if row.fault or not columns.header or row.number > columns.header.number:
                    found = True
                    yield _document(row, columns, place)
    if not found:
        raise question or RefusalError(Status.NO_TEXT, _NO_ROWS)


def _rows(source: Source, options: Options, worker: Worker) -> Generator[Row, None, None]:
    if source.suffix in _STREAMS:
        with source.open() as file:
            yield from _STREAMS[source.suffix].rows(file, options.encoding)
    else:
        yield from worker.stream(xlsx.rows, source.read(limits.FILE_BYTES))


def _sample(rows: Iterable[Row]) -> list[Row]:
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(map(len, row.cells))
        if len(sample) == _SAMPLE_ROWS or size > limits.CHARACTERS.most:
            break
    return sample


def _document(row: Row, columns: Columns, table: Document) -> Document:
    given = cells(row, columns.titles)

    def short(title: str | None) -> str | None:
        return " ".join(given.get(title or "", "").split()) or None

    document = replace(
        table,
        id=short(columns.id) or f"{table.id}:{row.number}",
        author=table.author or short(columns.author),
        author_id=table.author_id or short(columns.author_id),
    )
    if row.fault:
        return document.refused(row.fault)
    if not row.titles and any(cell.strip() for cell in row.cells[len(columns.titles) :]):
        message = f"Row {row.number:,} has more cells than the header. Put its text in quotes."
        return document.refused(RefusalError(Status.UNREADABLE, message))
    text = given.get(columns.text, "")
    try:
        limits.check_text(text)
    except RefusalError as refusal:
        return document.refused(refusal)
    sha256 = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
    return replace(document, sha256=sha256, content=Content(text))
