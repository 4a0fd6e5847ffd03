"""Attacks the texts of a JSON Lines file, and keeps its other fields as they are."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from aigtscan.atomic import replacing
from aigtscan.errors import UsageError
from train.attacks.catalogue import Named


def attack_file(
    attack: Named, source: Path, output: Path, seed: int, strength: float | None = None
) -> int:
    """Writes the output whole or not at all, and returns its number of rows."""
    if output.resolve() == source.resolve():
        raise UsageError(f"{source} is both an input and an output")
    rows = list(_rows(source))
    opener = gzip.open if output.suffix == ".gz" else open
    with replacing(output) as partial, opener(partial, "wt", encoding="utf-8") as file:
        for row in tqdm(rows, attack.name, disable=None):
            changed = {"text": attack.apply(row["text"], seed, strength), "attack": attack.name}
            file.write(f"{json.dumps(row | changed)}\n")
    return len(rows)


def _rows(source: Path) -> Iterator[dict[str, Any]]:
    opener = gzip.open if source.suffix == ".gz" else open
    with opener(source, "rb") as file:
        for number, line in enumerate(file, 1):
            try:
                row = json.loads(line) if line.strip() else None
            except ValueError as error:
                raise UsageError(f"{source}: line {number} is not JSON in UTF-8") from error
            if isinstance(row, dict) and isinstance(row.get("text"), str):
                yield row
            elif line.strip():
                raise UsageError(f"{source}: line {number} has no 'text'")
