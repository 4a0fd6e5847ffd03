"""Sends a report to standard output and to files."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rich.console import Console

from aigtscan.atomic import replacing
from aigtscan.errors import UsageError
from aigtscan.report.data import to_csv, to_json, to_jsonl
from aigtscan.report.summary import Report
from aigtscan.report.table import to_table

_RENDERERS: dict[str, Callable[[Report], str]] = {"json": to_json, "jsonl": to_jsonl, "csv": to_csv}
_PIPED_WIDTH = 200


def check_output(path: Path) -> None:
    """Refuses a file that could not be written, before any long work."""
    if _format_of(path) not in _RENDERERS:
        raise UsageError(f"cannot tell a format from {path}: end it in .json, .jsonl or .csv")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise UsageError(f"cannot write {path}: it is not a file that may be replaced")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def write_file(report: Report, path: Path) -> None:
    """Replaces the file atomically, in the format that its extension names."""
    name = _format_of(path)
    encoding = "utf-8-sig" if name == "csv" else "utf-8"  # Excel needs the mark to read UTF-8.
    try:
        with replacing(path) as partial:
            partial.write_bytes(_RENDERERS[name](report).encode(encoding))
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def print_report(report: Report, name: str) -> None:
    """Prints the report in the named format."""
    if name == "table":
        Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH).print(to_table(report))
    else:
        sys.stdout.buffer.write(_RENDERERS[name](report).encode())
    sys.stdout.flush()


def _format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
