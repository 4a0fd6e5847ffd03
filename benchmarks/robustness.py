"""Whether disguise or layout moves a verdict or a score."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from random import Random

import click

from aigtscan import Scanner
from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import model_option
from aigtscan.evaluation.labelled import read_labelled
from train.attacks.characters import homoglyph, invisible


def _wrap(text: str) -> str:
    lines = (textwrap.fill(line, 72, break_long_words=False) for line in text.splitlines())
    return "\n".join(lines)


def _disguise(text: str) -> str:
    """Look-alikes on 30% of all characters, though only some have one."""
    everything = homoglyph(text, 1, Random(0))
    possible = sum(old != new for old, new in zip(text, everything, strict=True))
    return homoglyph(text, 0.3 * len(text) / possible, Random(text))


def _curl(text: str) -> str:
    return re.sub(r'(?<!\S)"', "\u201c", text).replace('"', "\u201d").replace("'", "\u2019")


_CHANGES: dict[str, Callable[[str], str]] = {
    "look-alikes, 30%": _disguise,
    "invisible, 10%": lambda text: invisible(text, 0.1, Random(text)),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "wrapped at 72": _wrap,
    "curly quotes": _curl,
    "other spaces": lambda text: (
        text.replace(". ", ".  ").replace(", ", ",\xa0").replace("\n", " \n")
    ),
}


@click.command()
@click.argument("split", type=Path)
@click.option("--texts", "count", default=300, show_default=True)
@model_option
@one_line_errors()
def main(split: Path, count: int, model: str | None) -> None:
    """Change a seeded sample of the labelled file SPLIT in each way, and compare the results."""
    scanner = Scanner(model=model)
    corpus = read_labelled(split)
    texts = [each.text for each in Random(0).sample(corpus, min(count, len(corpus)))]
    originals = [scanner.scan_text(text) for text in texts]
    for name, change in _CHANGES.items():
        kept, suspected, shifts = 0, 0, []
        for text, before in zip(texts, originals, strict=True):
            changed = change(text)
            after = before if changed == text else scanner.scan_text(changed)
            kept += (after.status, after.verdict) == (before.status, before.verdict)
            suspected += after.tampering.suspected
            shifts.append(abs((after.score or 0) - (before.score or 0)))
        click.echo(
            f"{name}: {kept} of {len(texts)} verdicts kept, {suspected} reported as tampering, "
            f"largest change of score {max(shifts):.5f}"
        )


if __name__ == "__main__":
    main()
