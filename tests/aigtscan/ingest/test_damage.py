"""Damaged files give a row. No exception escapes, in the scanner's process or the parsers'."""

import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aigtscan.ingest import formats
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.submissions import Submissions
from aigtscan.ingest.tables import xlsx
from aigtscan.preparation import prepare

WOUNDS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 2, 40, 10**6]), st.binary(max_size=4)),
    min_size=1,
    max_size=4,
)


def wound(data, wounds):
    for share, cut, patch in wounds:
        at = int(share * len(data))
        data = data[:at] + patch + data[at + cut :]
    return data


def variants(data, wounds, zipped):
    """A package is also damaged inside, where its checksums would otherwise stop the reader."""
    yield wound(data, wounds)
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = {name: archive.read(name) for name in archive.namelist()}
        for name in parts:
            if name.endswith(("document.xml", "content.xml", "styles.xml", "sheet1.xml")):
                yield zipped(parts | {name: wound(parts[name], wounds)})


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".rtf", ".html", ".pdf"])
@settings(max_examples=40)
@given(wounds=WOUNDS)
def test_a_damaged_document_is_read_or_refused(saved, zipped, suffix, wounds):
    for data in variants((saved / f"paper{suffix}").read_bytes(), wounds, zipped):
        with suppress(RefusalError):
            content = formats.read(data, formats.identify(data, suffix))
            assert all(0 <= each.at <= len(content.text) for each in content.hidden)
            assert len(prepare(content).prose.text) == len(content.text)


@settings(max_examples=40)
@given(wounds=WOUNDS)
def test_a_damaged_workbook_is_read_or_refused(workbook, zipped, wounds):
    for data in variants(workbook(A=[["Name", "Essay"], ["a", "b"]]), wounds, zipped):
        with suppress(RefusalError):
            assert all(isinstance(cell, str) for row in xlsx.rows(data) for cell in row.cells)


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "jsonl", "zip"])
@settings(max_examples=150)
@given(wounds=WOUNDS)
def test_a_damaged_text_table_or_archive_gives_rows(
    tmp_path_factory, essay, zipped, suffix, wounds
):
    table = f'Name,Essay\na,"{essay}"\nb,"{essay}."\n'
    data = {
        "txt": essay.encode("utf-16"),
        "csv": table.encode(),
        "tsv": table.replace(',"', '\t"').encode("utf-16"),
        "jsonl": f"{json.dumps({'text': essay})}\n".encode() * 2,
        "zip": zipped({"a.txt": "a", "b/c.zip": zipped({"d.txt": "d"})}, zipfile.ZIP_STORED),
    }[suffix]
    folder = tmp_path_factory.mktemp("damaged")
    (folder / f"a.{suffix}").write_bytes(wound(data, wounds))
    documents = list(Submissions([folder]))
    assert documents
    assert all(each.content or each.message for each in documents)
