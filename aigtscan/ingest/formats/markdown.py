"""Markdown. Its marks are layout, which `tidy` folds away in any text."""

import re

from markdown_it import MarkdownIt

from aigtscan.content import Content
from aigtscan.ingest.formats import html, plain

_MAY_HIDE = re.compile(r"(?m)<[a-zA-Z!]|^ {0,3}\[[^\]^\n]{1,200}\]:")


def read(data: bytes, encoding: str | None = None) -> Content:
    """The file as it stands, unless it has markup that a preview would not show."""
    text = plain.decode(data, encoding)
    if not _MAY_HIDE.search(text):
        return Content(text)
    return html.read_markup(MarkdownIt("commonmark").enable("table").render(text))
