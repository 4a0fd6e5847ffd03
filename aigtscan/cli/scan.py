"""`aigtscan scan`."""

import sys
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import device_option, encoding_option, fpr_option, model_option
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
@fpr_option
@device_option
@model_option
@click.option("--include-text", is_flag=True, help="Add text and canonical_text to JSON.")
@click.option("--fail-on-flag", is_flag=True, help="Exit with status 1 if a document is flagged.")
@click.option(
    "--exclude-text",
    multiple=True,
    metavar="FILE",
    help="The assignment: its wording is left out where students pasted it. May be repeated.",
)
@click.option("--text-column", metavar="NAME", help="The column of a table that holds the essays.")
@click.option("--id-column", metavar="NAME", help="The column of a table that names each row.")
@click.option(
    "--include",
    multiple=True,
    metavar="GLOB",
    help="In folders and archives, scan only what matches. May be repeated.",
)
@click.option(
    "--exclude",
    multiple=True,
    metavar="GLOB",
    help="In folders and archives, skip what matches. May be repeated.",
)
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
    exclude_text: tuple[str, ...],
    text_column: str | None,
    id_column: str | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Scan documents, folders, ZIP archives, tables, or standard input (-).

    This is the default command.

    Exit status: 0 done; 1 flagged, with --fail-on-flag; 2 wrong usage or no usable model;
    3 some input could not be read.
    """
    from tqdm import tqdm

    from aigtscan.ingest.document import STDIN
    from aigtscan.ingest.options import Options
    from aigtscan.ingest.submissions import Submissions
    from aigtscan.report.outputs import check_output, print_report, write_file
    from aigtscan.report.summary import Report
    from aigtscan.scanner import Scanner

    if not paths and sys.stdin.isatty():
        raise UsageError("name the files or folders to scan, or pipe a text in")
    options = Options(
        encoding=encoding,
        text_column=text_column,
        id_column=id_column,
        include=include,
        exclude=exclude,
    )
    for output in outputs:
        check_output(output)
    submissions = Submissions(paths or [STDIN], options, exclude_text, outputs)
    documents = iter(submissions)
    if not (first := next(documents, None)):
        raise UsageError(f"there are no files to scan in {', '.join(paths)}")

    scanner = Scanner(device=device, model=model, fpr=fpr, exclude_text=exclude_text)
    results = []
    with tqdm(desc="Scanning", leave=False, unit="doc", disable=None, delay=1) as bar:
        for result in scanner.scan_documents(chain([first], documents)):
            results.append(
                result if include_text else replace(result, text=None, canonical_text=None)
            )
            bar.total = submissions.expected
            bar.update()
    report = Report(scanner.model_info, results, include_text)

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
