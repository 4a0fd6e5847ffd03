"""`aigtscan scan`."""

import os
import sys
from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import device_option, encoding_option, model_option
from aigtscan.errors import UsageError

_EXIT_FLAGGED, _EXIT_UNREAD = 1, 3
_UNREAD = ("unreadable", "too_large", "unsupported_format")


@click.command()
@click.argument("paths", nargs=-1)
@click.option(
    "-f",
    "--format",
    "format_name",
    type=click.Choice(["table", "json", "jsonl", "csv"]),
    default="table",
    show_default=True,
    help="What goes to standard output.",
)
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=Path,
    metavar="FILE",
    help="Also write a .json, .jsonl or .csv report. May be repeated.",
)
@click.option(
    "--fpr",
    type=float,
    default=0.01,
    show_default=True,
    metavar="RATE",
    help="The share of human essays that may be flagged.",
)
@device_option
@model_option
@click.option("--include-text", is_flag=True, help="Add text and canonical_text to JSON.")
@click.option("--fail-on-flag", is_flag=True, help="Exit with status 1 if a document is flagged.")
@encoding_option
@one_line_errors()
def scan(
    *,
    paths: tuple[str, ...],
    format_name: str,
    outputs: tuple[Path, ...],
    fpr: float,
    device: str,
    model: str | None,
    include_text: bool,
    fail_on_flag: bool,
    encoding: str | None,
) -> None:
    """Scan files, folders, or standard input (-). This is the default command.

    Exit status: 0 done; 1 flagged, with --fail-on-flag; 2 wrong usage or no usable model;
    3 some input could not be read.
    """
    from tqdm import tqdm

    from aigtscan.ingest.files import STDIN, list_inputs, read_input
    from aigtscan.ingest.plain import check_encoding
    from aigtscan.report.outputs import check_output, print_report, write_file
    from aigtscan.report.summary import Report
    from aigtscan.scanner import Scanner

    if not paths and sys.stdin.isatty():
        raise UsageError("name the files or folders to scan, or pipe a text in")
    check_encoding(encoding)
    for output in outputs:
        check_output(output)
    inputs = list_inputs(paths or [STDIN])
    reports = {os.path.realpath(output) for output in outputs}
    if clash := [each for each in inputs if each.named and os.path.realpath(each.path) in reports]:
        raise UsageError(f"{clash[0].path} is both an input and an output")
    inputs = [each for each in inputs if os.path.realpath(each.path) not in reports]
    if not inputs:
        raise UsageError(f"there are no files in {', '.join(paths)}")

    scanner = Scanner(device=device, model=model, fpr=fpr)
    results = scanner.scan_documents(read_input(each, encoding) for each in inputs)
    shown = tqdm(results, "Scanning", len(inputs), leave=False, unit="file", disable=None, delay=1)
    report = Report(scanner.model_info, list(shown), include_text)

    try:
        for output in outputs:
            write_file(report, output)
    finally:  # A file that fails at the last moment must not cost the scan.
        print_report(report, format_name)
    if device == "auto" and format_name in ("jsonl", "csv"):  # The others name the device.
        click.echo(f"Ran on the {report.model['device']}.", err=True)
    if fail_on_flag and any(result.flagged for result in report.results):
        sys.exit(_EXIT_FLAGGED)
    if any(result.status in _UNREAD for result in report.results):
        sys.exit(_EXIT_UNREAD)
