"""Labelled texts from a JSON Lines or CSV file, gzipped or not."""

import csv
import gzip
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aigtscan.errors import UsageError

_IS_AI = {"human": False, "0": False, "ai": True, "1": True}
_MAX_CSV_CELL = 2**31 - 1


@dataclass(frozen=True)
class Text:
    """One labelled text. `fields` has the row's other columns, such as `domain` and `writer`."""

    text: str
    is_ai: bool
    fields: Mapping[str, str]


def find_split(folder: Path, name: str) -> Path:
    """The file of a split, such as `train.jsonl.gz` or `validation.csv`."""
    for suffix in (".jsonl.gz", ".jsonl", ".csv.gz", ".csv"):
        if (path := folder / f"{name}{suffix}").is_file():
            return path
    raise UsageError(f"{folder} has no {name}.jsonl or {name}.csv (gzipped or not)")


def read_corpus(path: Path) -> list[Text]:
    """Every row labelled human or ai (or 0 or 1). Rows labelled mixed are left out."""
    texts: list[Text] = []
    try:
        for number, row in enumerate(_rows(path), 1):
            if not isinstance(row, dict):
                raise ValueError(f"row {number} is not an object")
            fields = {
                str(key).strip().lower(): "" if value is None else str(value)
                for key, value in row.items()
            }
            text, label = fields.pop("text", ""), fields.pop("label", "").strip().lower()
            if label == "mixed":
                continue
            if not text.strip() or label not in _IS_AI:
                raise ValueError(f"row {number} needs a 'text' and a 'label' of human or ai")
            texts.append(Text(text, _IS_AI[label], fields))
    except (OSError, EOFError, ValueError, csv.Error) as error:
        raise UsageError(f"cannot read {path}: {error}") from error
    if not texts:
        raise UsageError(f"{path} has no text labelled human or ai")
    return texts


def _rows(path: Path) -> Iterator[Any]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
        if ".csv" in path.suffixes:
            csv.field_size_limit(_MAX_CSV_CELL)
            yield from (row for row in csv.DictReader(file) if any(row.values()))
            return
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield json.loads(line)
            except json.JSONDecodeError as error:
                raise ValueError(f"line {number} is not JSON ({error.msg})") from error
