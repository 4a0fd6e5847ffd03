"""Reports for programs and spreadsheets."""

import csv
import io
import json
from collections import Counter
from dataclasses import fields
from typing import Any

from aigtscan.discrepancy import Discrepancy
from aigtscan.printable import printable
from aigtscan.report.summary import Report
from aigtscan.result import Result

SCHEMA_VERSION = 1

_NESTED = ("left_out", "segments", "tampering", "discrepancy", "text", "canonical_text")
_PLAIN = [each.name for each in fields(Result) if each.name not in _NESTED]
_MEASURES = [each.name for each in fields(Discrepancy)]
_COLUMNS = [
    *_PLAIN,
    "left_out_words",
    "left_out",
    "segments",
    "tampering_suspected",
    "tampering_evidence",
    *(f"discrepancy_{name}" for name in _MEASURES),
]
_FORMULA_STARTS = ("=", "+", "-", "@")
_MAX_CELL = 32_000  # Excel breaks a row whose cell passes 32,767 characters.


def to_json(report: Report) -> str:
    """One object, in ASCII, so that no character of an essay can act on a terminal."""
    content = {
        "schema_version": SCHEMA_VERSION,
        "model": report.model,
        "summary": report.summary,
        "documents": [each.to_dict(include_text=report.include_text) for each in report.results],
    }
    return json.dumps(content, indent=2, allow_nan=False) + "\n"


def to_jsonl(report: Report) -> str:
    """One document a line."""
    rows = (each.to_dict(include_text=report.include_text) for each in report.results)
    return "".join(json.dumps(row, allow_nan=False) + "\n" for row in rows)


def to_csv(report: Report) -> str:
    """One row a document, with nested fields flattened."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_cell, _row(result)) for result in report.results)
    return buffer.getvalue()


def _row(result: Result) -> list[Any]:
    segments = "; ".join(
        f"{each.start}-{each.end}:{each.score:.4f}{':flagged' if each.flagged else ''}"
        for each in result.segments
    )
    kinds = Counter(each.kind for each in result.tampering.evidence)
    return [
        *(getattr(result, name) for name in _PLAIN),
        result.left_out_words.total(),
        "; ".join(f"{reason}:{words}" for reason, words in result.left_out_words.items()),
        segments,
        result.tampering.suspected,
        "; ".join(f"{kind}:{count}" for kind, count in sorted(kinds.items())),
        *(getattr(result.discrepancy, name, None) for name in _MEASURES),
    ]


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value)[:_MAX_CELL]
    # A spreadsheet would run a name such as "=1+1.txt". The apostrophe keeps it text.
    return f"'{text}" if text != "-" and text.lstrip().startswith(_FORMULA_STARTS) else text
