"""A corpus: a folder with a labelled table for each split."""

from pathlib import Path

from aigtscan.errors import UsageError
from aigtscan.evaluation.labelled import Text, read_labelled
from aigtscan.ingest.tables import SUFFIXES


def read_split(folder: Path, name: str) -> list[Text]:
    """The texts of a split, from a file such as `train.jsonl.gz` or `validation.csv`."""
    for suffix in SUFFIXES:
        for path in (folder / f"{name}{suffix}.gz", folder / f"{name}{suffix}"):
            if path.is_file():
                return read_labelled(path)
    raise UsageError(f"{folder} has no {name}.jsonl or {name}.csv (gzipped or not)")
