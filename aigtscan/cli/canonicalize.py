"""`aigtscan canonicalize`."""

import sys

import click

from aigtscan.cli.failures import Failure, one_line_errors
from aigtscan.cli.options import encoding_option
from aigtscan.printable import printable


class _Unread(Failure):
    exit_code = 3


@click.command()
@click.argument("path", default="-")
@encoding_option
@one_line_errors()
def canonicalize(path: str, encoding: str | None) -> None:
    """Print a text with its layout, disguises and misspellings undone."""
    from aigtscan.canonicalise import canonicalise
    from aigtscan.ingest.submissions import read_one

    document = read_one(path, encoding)
    if document.content is None:
        raise _Unread(printable(f"{document.id}: {document.message}"))
    sys.stdout.buffer.write(f"{canonicalise(document.content.text).text}\n".encode())
