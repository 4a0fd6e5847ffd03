"""CSV and TSV (RFC 4180), with whichever separator a spreadsheet's language uses."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import IO

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.tables.lines import Lines
from aigtscan.ingest.tables.row import Row
from aigtscan.result import Status

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
_HEAD_LINES, _HEAD_ROWS = 200, 12
_QUOTED = re.compile(r'(?:(?<=[\t;,|\r\n])|\A) ?"(?:[^"]|"")*+(?:"|\Z)')


def rows(file: IO[bytes], encoding: str | None) -> Iterator[Row]:
    """A row with a stray quotation mark is a fault of that row alone."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES.most))
    lines = Lines(file, encoding)
    stream = iter(lines)
    head = _head(stream)
    separator = _separator("".join(head))
    taken: list[str] = []
    reader = csv.reader(
        _noting(chain(head, stream), taken), delimiter=separator, skipinitialspace=True, strict=True
    )
    for number in count(1):
        taken.clear()
        try:
            found = [next(reader)]
        except StopIteration:
            return
        except csv.Error:
            if separator != "\t":
                message = (
                    f"Unmatched quotation marks in the {len(taken):,} line(s) up to line "
                    f"{reader.line_num:,}. Open the table in a spreadsheet and save it again."
                )
                yield Row(number, fault=RefusalError(Status.UNREADABLE, message))
                continue
            found = [line.rstrip("\r\n").split("\t") for line in taken]  # TSV need not quote.
        for cells in found:
            try:
                yield Row(number, tuple(map(lines.text, cells)))
            except RefusalError as refusal:
                yield Row(number, fault=refusal)


def _head(lines: Iterator[str]) -> list[str]:
    head = []
    for line in islice(lines, _HEAD_LINES):
        head.append(line)
        if len(line) > limits.MB:
            break
    return head


def _noting(lines: Iterable[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _separator(head: str) -> str:
    """The one that most of the first rows have with no space after it, as prose never does.

    Libraries' sniffers count every comma, and so split a table of essays at its commas.
    """
    first = [line for line in re.split(r"[\r\n]+", _QUOTED.sub('""', head)) if line][:_HEAD_ROWS]

    def rows_with(separator: str) -> int:
        tight = re.compile("\t" if separator == "\t" else rf"[{separator}](?! )")
        return sum(bool(tight.search(line)) for line in first)

    best = max(_SEPARATORS, key=rows_with)
    if rows_with(best) >= max(min(2, len(first)), len(first) / 3):
        return best
    # Typed by hand, as "name, essay": only the header can tell.
    return next((each for each in ";," if first and _is_list(first[0], each)), _ONE_COLUMN)


def _is_list(line: str, separator: str) -> bool:
    titles = line.split(separator)
    return len(titles) > 1 and all(len(title.split()) <= 2 for title in titles)
