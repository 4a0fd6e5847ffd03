"""How often honest texts are suspected of tampering. Needs no model."""

from pathlib import Path

import click
from tqdm import tqdm

from aigtscan.cli.failures import one_line_errors
from aigtscan.content import Content
from aigtscan.evaluation.labelled import read_labelled
from aigtscan.preparation import prepare


@click.command()
@click.argument("splits", type=Path, nargs=-1, required=True)
@one_line_errors()
def main(splits: tuple[Path, ...]) -> None:
    """Count the human texts of the labelled files SPLITS in which tampering is suspected."""
    texts = [text for split in splits for text in read_labelled(split) if not text.is_ai]
    suspected = 0
    for each in tqdm(texts, disable=None):
        tampering = prepare(Content(each.text)).tampering
        if tampering.suspected:
            suspected += 1
            click.echo(f"{each.fields.get('id')}: {tampering.evidence[:2]}")
    click.echo(f"{suspected} of {len(texts):,} suspected ({suspected / len(texts):.3%})")


if __name__ == "__main__":
    main()
