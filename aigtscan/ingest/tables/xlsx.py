"""Excel workbooks: the values that the visible sheets show."""

import io
import warnings
from collections.abc import Iterator

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError, damaged
from aigtscan.ingest.formats import refuse_compound
from aigtscan.ingest.tables.row import Row
from aigtscan.ingest.zips import open_zip, read_member

_OLD_EXCEL = "An old Excel file (.xls). Open it and save it as XLSX or CSV."
_PROLOGUE = 4096


def rows(data: bytes) -> Iterator[Row]:
    """Raises nothing but a refusal or a MemoryError."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    refuse_compound(data, _OLD_EXCEL)
    try:
        _check_package(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs misstate them.
            name = sheet.title if len(sheets) > 1 else ""
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if any(each is not None for each in values):
                    cells = ("" if each is None else unescape(str(each)) for each in values)
                    yield Row(number, tuple(cells), sheet=name)
    except (RefusalError, MemoryError):
        raise
    except Exception as error:  # A damaged file can make openpyxl raise nearly anything.
        raise damaged("Excel") from error


def _check_package(data: bytes) -> None:
    """openpyxl unpacks what it is given, and expands entities."""
    archive = open_zip(io.BytesIO(data), "Excel")
    unpacked = sum(member.file_size for member in archive.filelist)
    limits.check_unpacked(len(archive.filelist), unpacked, len(data))
    for member in archive.filelist:
        limits.check_entities(read_member(archive, member, "Excel", _PROLOGUE))
