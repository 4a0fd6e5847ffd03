"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from typing import IO

from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.tables.lines import Lines
from aigtscan.ingest.tables.row import Row
from aigtscan.result import Status


def rows(file: IO[bytes], encoding: str | None) -> Iterator[Row]:
    """A bad line is a fault of that row alone."""
    lines = Lines(file, encoding)
    for number, line in enumerate(lines, 1):
        try:
            if text := lines.text(line).strip().removeprefix("\ufeff"):
                yield _row(number, text)
        except RefusalError as refusal:
            yield Row(number, fault=refusal)


def _row(number: int, text: str) -> Row:
    try:
        # Numbers stay as they were written: they may be identifiers.
        fields = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        message = f"Line {number:,} is not a JSON object. Write one whole object on each line."
        raise RefusalError(Status.UNREADABLE, message)
    return Row(number, tuple(map(_cell, fields.values())), tuple(map(_cell, fields)))


def _cell(value: object) -> str:
    text = str(value) if isinstance(value, str | bool) else ""
    return text.encode("utf-8", "replace").decode("utf-8")  # JSON can hold half a character.
