"""Turns the errors that a user can act on into one line and exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from aigtscan.errors import AigtscanError
from aigtscan.printable import printable


class Failure(click.ClickException):
    """Click prints it as "Error: ..." on standard error."""

    exit_code = 2


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Decorates a command."""
    try:
        yield
    except BrokenPipeError:
        raise  # Click ends quietly when a reader such as `head` has had enough.
    except AigtscanError as error:
        raise Failure(printable(" ".join(str(error).split()))) from error
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise Failure(printable(f"{place}{error.strerror or error}")) from error
