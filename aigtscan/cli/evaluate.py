"""`aigtscan evaluate`."""

from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import device_option, encoding_option, fpr_option, model_option
from aigtscan.errors import UsageError


@click.command()
@click.argument("table", type=Path)
@click.option(
    "-f",
    "--format",
    "format_name",
    type=click.Choice(["table", "json"]),
    default="table",
    show_default=True,
    help="What goes to standard output. The table is Markdown.",
)
@click.option("--text-column", default="text", show_default=True, metavar="NAME")
@click.option("--label-column", default="label", show_default=True, metavar="NAME")
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Give the figures for each value of this column too. May be repeated.",
)
@fpr_option
@device_option
@model_option
@encoding_option
@one_line_errors()
def evaluate(
    *,
    table: Path,
    format_name: str,
    text_column: str,
    label_column: str,
    by: tuple[str, ...],
    fpr: float,
    device: str,
    model: str | None,
    encoding: str | None,
) -> None:
    """Measure the scanner on a TABLE of texts, each labelled human or ai."""
    from tqdm import tqdm

    from aigtscan.evaluation import render, summary
    from aigtscan.evaluation.labelled import read_labelled
    from aigtscan.scanner import Scanner

    texts = read_labelled(table, text_column, label_column, encoding)
    if len({each.is_ai for each in texts}) < 2:
        raise UsageError(f"{table} has texts of one class only: it needs both human and ai")
    columns = [each.lower() for each in by]
    if unknown := set(columns).difference(["length"], *(each.fields for each in texts)):
        raise UsageError(f"{table} has no column {min(unknown)!r}")

    scanner = Scanner(device=device, model=model, fpr=fpr)
    results = scanner.scan_texts(each.text for each in texts)
    shown = tqdm(results, "Scanning", len(texts), leave=False, unit="doc", disable=None, delay=1)
    judged = summary.outcomes(texts, shown)
    if len({each.is_ai for each in judged}) < 2:
        raise UsageError("each class needs a text that can be judged: English, of 50 words or more")
    evaluation = render.Evaluation(
        scanner.model_info,
        len(texts) - len(judged),
        summary.figures(judged),
        summary.break_down(judged, dict.fromkeys([*columns, *summary.BREAKDOWNS])),
    )
    click.echo((render.to_json if format_name == "json" else render.to_markdown)(evaluation))
