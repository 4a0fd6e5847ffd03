"""Whole-process time and memory of the command, with the model prepared. For Linux."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from aigtscan.evaluation.labelled import read_labelled

_ESSAYS, _WORDS, _RUNS = 30, 500, 3


def _seconds(*arguments: str) -> str:
    times = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "aigtscan", *arguments], check=True, capture_output=True
        )
        times.append(time.perf_counter() - started)
    return f"{statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})"


@click.command()
@click.argument("split", type=Path)
@one_line_errors()
def main(split: Path) -> None:
    """Time scans of the first essays in the labelled file SPLIT that are long enough."""
    essays = [
        words[:_WORDS]
        for each in read_labelled(split)
        if each.fields.get("domain", "essay") == "essay"
        and len(words := each.text.split()) >= _WORDS
    ][:_ESSAYS]
    with tempfile.TemporaryDirectory() as folder:
        for number, words in enumerate(essays):
            Path(folder, f"{number}.txt").write_text(" ".join(words), encoding="utf-8")
        click.echo(f"--help: {_seconds('--help')}")
        click.echo(f"one essay: {_seconds(str(Path(folder, '0.txt')))}")
        click.echo(f"{len(essays)} essays of {_WORDS} words: {_seconds(folder)}")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    click.echo(f"peak memory: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
