import hashlib
import os
from pathlib import Path
from random import Random

import pytest

from aigtscan import UsageError
from aigtscan.ingest.files import Input, list_inputs, read_input

TEXT = "It\u2019s a caf\u00e9 \u2013 \u201cna\u00efve\u201d, they said.\r\nThe end."


def read(tmp_path, data, name="essay.txt", encoding=None):
    (tmp_path / name).write_bytes(data)
    return read_input(Input(str(tmp_path / name)), encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_usual_encodings_give_the_same_text(tmp_path, encoding):
    document = read(tmp_path, TEXT.encode(encoding))
    assert document.text == TEXT
    assert document.sha256 == hashlib.sha256(TEXT.encode(encoding)).hexdigest()


@pytest.mark.parametrize("hidden", ["\u200b", "\u180e", "\u00ad", "\u202e", "\b"])
@pytest.mark.parametrize("every", [2, 100])
def test_disguised_utf8_is_not_mistaken_for_another_encoding(tmp_path, essay, hidden, every):
    text = hidden.join(essay[at : at + every] for at in range(0, len(essay), every))
    assert read(tmp_path, text.encode()).text == text


@pytest.mark.parametrize("encoding", ["mac_roman", "utf-16-le"])
def test_a_named_encoding_is_obeyed(tmp_path, encoding):
    assert read(tmp_path, TEXT.encode(encoding), encoding=encoding).text == TEXT


@pytest.mark.parametrize(
    ("name", "data", "encoding", "status", "cause"),
    [
        ("a.txt", Random(0).randbytes(2000), None, "unreadable", "Binary"),
        ("a.txt", bytes(2000), None, "unreadable", "Binary"),
        ("a.txt", TEXT.encode("utf-16-le"), None, "unreadable", "--encoding"),
        ("a.txt", TEXT.encode("cp1252"), "utf-8", "unreadable", "Not utf-8"),
        ("a.txt", b"{\\rtf1 Hello}", None, "unsupported_format", "RTF"),
        ("a.png", b"\x89PNG", None, "unsupported_format", ".txt"),
        ("a.txt", b"a" * 4_000_001, None, "too_large", "Split"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gives_its_cause(tmp_path, name, data, encoding, status, cause):
    document = read(tmp_path, data, name, encoding)
    assert (document.status, document.text) == (status, None)
    assert cause in document.message


def test_folders_are_walked_in_order_once_and_without_noise(tmp_path):
    names = [
        "b.TXT",
        "A/z.md",
        "A/deep/y.txt",
        ".DS_Store",
        "._b.txt",
        "__MACOSX/x.txt",
        "~$b.docx",
        "Thumbs.db",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "A" / "loop").symlink_to(tmp_path)
    found = [
        Path(each.path).relative_to(tmp_path).as_posix()
        for each in list_inputs([tmp_path, tmp_path / "b.TXT"])
    ]
    assert found == ["A/deep/y.txt", "A/z.md", "b.TXT"]


def test_a_broken_link_and_a_pipe_get_rows_and_block_nothing(tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe.txt")
    assert [read_input(each).status for each in list_inputs([tmp_path])] == ["unreadable"] * 2


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(UsageError, match="no such file"):
        list_inputs([tmp_path / "gone"])
