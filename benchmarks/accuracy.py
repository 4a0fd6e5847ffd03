"""Flag rates on a labelled split, through the scanner's own path."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from aigtscan import Scanner
from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import model_option
from train.corpus import Text, read_corpus
from train.metrics import rate, separation

_KEPT = ("sha256", "status", "words", "score", "flagged", "verdict", "human_rate")


def is_plain_ai(text: Text) -> bool:
    """Undisguised, not a rewrite of a human passage, and at least 150 words."""
    undisguised = not text.fields.get("variant") and text.fields.get("source") != "l2r"
    return text.is_ai and undisguised and len(text.text.split()) >= 150


def _having(is_ai: bool, key: str, value: str) -> Callable[[Text], bool]:
    return lambda text: text.is_ai == is_ai and text.fields.get(key) == value


_SLICES: dict[str, Callable[[Text], bool]] = {
    "human": lambda text: not text.is_ai,
    "human essays": _having(False, "domain", "essay"),
    "learners": _having(False, "writer", "learner"),
    "plain AI": is_plain_ai,
    "all AI": lambda text: text.is_ai,
    **{
        name: _having(True, "variant", name)
        for name in ("paraphrased", "humanized", "evasive-prompt")
    },
}


def scan_all(texts: Sequence[Text], scanner: Scanner, store: Path) -> list[dict[str, Any]]:
    """One row for each text. Rows are kept in `store`, so an interrupted run resumes."""
    checksum = scanner.model_info["checksum"]
    lines = store.read_text(encoding="utf-8").splitlines() if store.exists() else []
    stored = [json.loads(line) for line in lines if line.endswith("}")]
    rows = {row["sha256"]: row for row in stored if row["checksum"] == checksum}
    keys = [hashlib.sha256(text.text.encode()).hexdigest() for text in texts]
    with store.open("a", encoding="utf-8", buffering=1) as file:
        for key, text in zip(tqdm(keys, disable=None), texts, strict=True):
            if key not in rows:
                result = scanner.scan_text(text.text)
                rows[key] = {"checksum": checksum, **{k: getattr(result, k) for k in _KEPT}}
                file.write(f"\n{json.dumps(rows[key])}")
    return [rows[key] for key in keys]


@click.command()
@click.argument("split", type=Path)
@click.argument("store", type=Path)
@model_option
@one_line_errors()
def main(split: Path, store: Path, model: str | None) -> None:
    """Scan the labelled file SPLIT, keeping each text's result in the file STORE."""
    texts = read_corpus(split)
    pairs = list(zip(texts, scan_all(texts, Scanner(model=model), store), strict=True))
    scores = {}
    for name, belongs in _SLICES.items():
        if members := [(text, row) for text, row in pairs if belongs(text)]:
            flags = [bool(row["flagged"]) for _, row in members]
            groups = [text.fields.get("group") or row["sha256"] for text, row in members]
            scores[name] = [row["score"] for _, row in members if row["status"] == "ok"]
            unjudged = len(members) - len(scores[name])
            click.echo(f"{name}: flagged {rate(flags, groups)}; {unjudged} not judged")
    for human in ("human", "learners"):
        for ai in ("plain AI", "all AI"):
            if scores.get(human) and scores.get(ai):
                auroc, tpr = separation(scores[human], scores[ai])
                click.echo(f"{ai} against {human}: AUROC {auroc:.4f}, TPR at 1% FPR {tpr:.2%}")


if __name__ == "__main__":
    main()
