"""`aigtscan canonicalize`."""

import os
import sys

import click

from aigtscan.cli.failures import Failure, one_line_errors
from aigtscan.cli.options import encoding_option
from aigtscan.errors import UsageError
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
    from aigtscan.ingest.document import MAX_CHARACTERS, too_large
    from aigtscan.ingest.files import STDIN, list_inputs, read_input
    from aigtscan.ingest.plain import check_encoding

    check_encoding(encoding)
    if path != STDIN and os.path.isdir(path):
        raise UsageError(f"{path} is a folder: name one file")
    document = read_input(list_inputs([path])[0], encoding)
    if document.text is None or len(document.text) > MAX_CHARACTERS:
        raise _Unread(printable(f"{document.id}: {document.message or too_large()}"))
    sys.stdout.buffer.write(f"{canonicalise(document.text).text}\n".encode())
