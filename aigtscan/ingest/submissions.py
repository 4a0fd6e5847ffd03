"""From files, archives and tables to one document a submission, whatever became of it."""

import hashlib
import logging
import os
import re
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from aigtscan.content import Content
from aigtscan.errors import UsageError
from aigtscan.ingest import archives, courses, formats, limits, tables
from aigtscan.ingest.courses import Author, Entry, Roster
from aigtscan.ingest.document import Document, RefusalError
from aigtscan.ingest.files import PathLike, list_files
from aigtscan.ingest.options import Options
from aigtscan.ingest.source import Source, matches
from aigtscan.ingest.tables.columns import ColumnError
from aigtscan.ingest.worker import Worker
from aigtscan.printable import printable
from aigtscan.result import Status

_ZIP = ".zip"
_DEEPEST_ARCHIVE = 2
_REPORT_SUFFIXES = (".csv", ".json", ".jsonl")
_REPORT = re.compile(
    rb"\W*(?:schema_version\W+\d+\W+model\W+name\W|id\W+path\W+author\W+author_id\W+sha256\W"
    rb'|id": ".*", "path": ".*", "author": .*, "author_id": .*, "sha256": .*, "model": ".*", "fpr")'
)
_NOT_READ = "Could not be read: {}. Check the file and its permissions."
_TOO_DEEP = "An archive inside a nested archive. Unzip the outer one and scan the folder."

_log = logging.getLogger(__name__)


class Submissions:
    """The documents under some paths, lazily and in order.

    A missing path, or a named table whose essay column is in doubt, raises at once. `skipped`
    files and `outputs` are passed over in folders. `expected` counts the documents known so far.
    """

    def __init__(
        self,
        paths: Iterable[PathLike],
        options: Options | None = None,
        skipped: Collection[PathLike] = (),
        outputs: Collection[PathLike] = (),
    ) -> None:
        self._options = options or Options()
        self._files = _without(list_files(paths), skipped, outputs)
        self.expected = len(self._files)
        self._worker = Worker()
        for source in self._files:
            if source.named and source.suffix in tables.SUFFIXES:
                self._check_columns(source)

    def __iter__(self) -> Generator[Document, None, None]:
        used: Counter[str] = Counter()
        with closing(self._worker):
            for document in self._documents(self._files, None, 0):
                unique = document.id
                while used[unique]:
                    used[document.id] += 1
                    unique = f"{document.id} ({used[document.id]})"
                used[unique] += 1
                yield replace(document, id=unique)

    def _check_columns(self, source: Source) -> None:
        table = Document(id=source.id, path=source.path)
        rows = tables.read_table(source, table, self._options, self._worker)
        with closing(self._worker), closing(rows):
            try:
                next(rows)
            except ColumnError as error:
                raise UsageError(f"{source.id}: {error.message}") from error
            except (RefusalError, OSError):
                return  # It will get a row.

    def _documents(
        self, sources: Sequence[Source], outer: Author | None, depth: int
    ) -> Iterator[Document]:
        roster = Roster(sources, outer)
        for source in sources:
            self.expected -= 1
            if not source.named and not self._is_wanted(source):
                continue
            author = roster.author(source)
            blank = Document(
                id=source.id, path=source.path, author=author.name, author_id=author.id
            )
            try:
                if source.suffix == _ZIP:
                    yield from self._unzipped(source, author, depth + 1)
                else:
                    yield from map(self._counted, self._read(source, blank, author))
            except RefusalError as refusal:
                yield self._counted(blank.refused(refusal))
            except OSError as error:
                fault = RefusalError(Status.UNREADABLE, _NOT_READ.format(error.strerror))
                yield self._counted(blank.refused(fault))

    def _counted(self, document: Document) -> Document:
        self.expected += 1
        return document

    def _is_wanted(self, source: Source) -> bool:
        include, exclude = self._options.include, self._options.exclude
        if exclude and matches(source, exclude):
            return False
        return not include or source.suffix == _ZIP or matches(source, include)

    def _unzipped(self, source: Source, author: Author, depth: int) -> Iterator[Document]:
        if depth > _DEEPEST_ARCHIVE:
            raise RefusalError(Status.UNSUPPORTED_FORMAT, _TOO_DEEP)
        with source.open() as file:
            members = archives.list_members(source, file, _size_limit)
            self.expected += len(members)
            yield from self._documents(members, author, depth)

    def _read(self, source: Source, blank: Document, author: Author) -> Iterator[Document]:
        if not source.named and _is_report(source):
            _log.info("Skipped %s: an earlier report.", printable(source.id))
        elif source.suffix in tables.SUFFIXES:
            yield from tables.read_table(source, blank, self._options, self._worker)
        else:
            data = source.read(formats.size_limit(source.suffix))
            blank = replace(blank, sha256=hashlib.sha256(data).hexdigest())
            whole = Entry(data, source.suffix, author, self._options.encoding)
            try:
                if entry := courses.unwrap(source.parts[-1], whole):
                    blank = replace(blank, author=entry.author.name)
                    yield replace(blank, content=self._parse(entry))
            except RefusalError as refusal:
                yield blank.refused(refusal)

    def _parse(self, entry: Entry) -> Content:
        kind = formats.identify(entry.data, entry.suffix)
        if kind == "text":
            return formats.read(entry.data, kind, entry.encoding)
        return self._worker.call(formats.read, entry.data, kind, entry.encoding)


def read_one(path: PathLike, encoding: str | None = None) -> Document:
    """The document in a file that holds just one."""
    if os.path.isdir(path):
        raise UsageError(f"{path} is a folder: name one file")
    with closing(iter(Submissions([path], Options(encoding=encoding)))) as documents:
        first, second = next(documents, None), next(documents, None)
    if not first or second:
        raise UsageError(f"{path} does not hold exactly one document: name a file that does")
    return first


def _without(
    sources: list[Source], skipped: Collection[PathLike], outputs: Collection[PathLike]
) -> list[Source]:
    """Refuses to go on where a report would replace an input."""
    reports = {os.path.realpath(each) for each in outputs}
    unwanted = reports | {os.path.realpath(each) for each in skipped}
    kept = []
    for source in sources:
        real = os.path.realpath(source.path) if unwanted else None
        holds_rows = real in reports and source.suffix in tables.SUFFIXES and source.size
        if (real in reports and source.named) or (holds_rows and not _is_report(source)):
            raise UsageError(f"{source.id} is both an input and an output")
        if source.named or real not in unwanted:
            kept.append(source)
    return kept


def _size_limit(suffix: str) -> limits.Limit:
    is_container = suffix == _ZIP or suffix in tables.SUFFIXES
    return limits.FILE_BYTES if is_container else formats.size_limit(suffix)


def _is_report(source: Source) -> bool:
    if source.suffix not in _REPORT_SUFFIXES:
        return False
    with source.open() as file:
        return bool(_REPORT.match(file.read(2000)))
