import io
import zipfile

import pytest

from aigtscan.ingest.options import Options
from aigtscan.ingest.submissions import Submissions


@pytest.fixture
def read_files(tmp_path, monkeypatch):
    """Writes files into a folder, and returns the folder's documents."""
    monkeypatch.chdir(tmp_path)

    def read(files, paths=(".",), **options):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(Submissions(paths, Options(**options)))

    return read


@pytest.fixture(scope="session")
def zipped():
    def make(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return buffer.getvalue()

    return make


@pytest.fixture(scope="session")
def workbook():
    def make(**sheets):
        import openpyxl

        book, buffer = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(buffer)
        return buffer.getvalue()

    return make
