"""Files and folders that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL_PREFIX = ".partial-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a place to build a file or folder, which moves to `path` if no error is raised.

    A file replaces a file, and keeps its permissions. A folder replaces only an empty folder.
    """
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=PARTIAL_PREFIX, dir=path.parent) as scratch:
        partial = Path(scratch, path.name)
        yield partial
        if path.exists():
            shutil.copymode(path, partial)
        if partial.is_dir() and path.is_dir():
            path.rmdir()
        partial.replace(path)
