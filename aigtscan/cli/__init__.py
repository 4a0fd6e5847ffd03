"""The `aigtscan` command. Commands import what they need when they run, to keep --help quick."""

import io
import logging
import os
import sys

import click

from aigtscan import __version__
from aigtscan.cli.canonicalize import canonicalize
from aigtscan.cli.evaluate import evaluate
from aigtscan.cli.groups import FirstByDefault
from aigtscan.cli.model import model
from aigtscan.cli.scan import scan


@click.group(
    cls=FirstByDefault,
    commands=[scan, canonicalize, evaluate, model],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="aigtscan")
def main() -> None:
    """Find the AI-written essays in a folder, even after disguise. Essays stay on this machine.

    \b
      aigtscan essays/                 a table of verdicts
      aigtscan essays/ -o report.csv   the same, and a spreadsheet
      aigtscan scan --help             all the options of a scan
    """
    logger = logging.getLogger("aigtscan")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    logging.getLogger("bs4").setLevel(logging.ERROR)  # A row says what could not be decoded.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A redirected Windows console is not UTF-8.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
