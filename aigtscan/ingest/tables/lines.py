"""A text file as a stream of lines, in bounded memory."""

import io
from collections.abc import Iterator
from typing import IO

from bs4.dammit import EncodingDetector

from aigtscan.ingest import limits
from aigtscan.ingest.formats import plain


class Lines:
    """Where the encoding is not known, lines keep their bytes, one a character, until `text`.

    A stream cannot be decoded whole, and its first accent may come a gigabyte in.
    """

    def __init__(self, file: IO[bytes], encoding: str | None) -> None:
        head = file.read(4)
        rest, marked = EncodingDetector.strip_byte_order_mark(head)
        file.seek(len(head) - len(rest))
        self._named = encoding
        self._encoding = marked or encoding
        self._stream = io.TextIOWrapper(file, self._encoding or "latin-1", newline="")

    def __iter__(self) -> Iterator[str]:
        try:
            while line := self._stream.readline(limits.TEXT_BYTES.most + 1):
                limits.TEXT_BYTES.check(len(line))
                if plain.is_binary(line):
                    raise plain.not_text(self._named)
                yield line
        except UnicodeError as error:
            raise plain.not_text(self._named) from error

    def text(self, piece: str) -> str:
        """A piece of a line as the text that it stands for."""
        return piece if self._encoding or piece.isascii() else plain.decode(piece.encode("latin-1"))
