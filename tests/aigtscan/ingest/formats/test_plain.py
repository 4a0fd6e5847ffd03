import hashlib
from random import Random

import pytest

TEXT = "It\u2019s a caf\u00e9 \u2013 \u201cna\u00efve\u201d, they said.\r\nThe end."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_usual_encodings_give_the_same_text(read_files, encoding):
    [document] = read_files({"a.txt": TEXT.encode(encoding)})
    assert document.content.text == TEXT
    assert document.sha256 == hashlib.sha256(TEXT.encode(encoding)).hexdigest()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_an_empty_text(read_files, encoding):
    documents = read_files({f"a.{suffix}": "".encode(encoding) for suffix in ("txt", "md", "html")})
    assert [each.content.text for each in documents] == [""] * 3


@pytest.mark.parametrize("hidden", ["\u200b", "\u180e", "\u00ad", "\u202e", "\b"])
@pytest.mark.parametrize("every", [2, 100])
def test_disguised_utf8_is_not_mistaken_for_another_encoding(read_files, essay, hidden, every):
    text = hidden.join(essay[at : at + every] for at in range(0, len(essay), every))
    assert read_files({"a.txt": text})[0].content.text == text


@pytest.mark.parametrize("encoding", ["mac_roman", "utf-16-le"])
def test_a_named_encoding_is_obeyed(read_files, encoding):
    assert read_files({"a.txt": TEXT.encode(encoding)}, encoding=encoding)[0].content.text == TEXT


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (Random(0).randbytes(2000), None, "Binary"),
        (bytes(2000), None, "Binary"),
        (TEXT.encode("utf-16-le"), None, "--encoding"),
        (TEXT.encode("cp1252"), "utf-8", "Not utf-8"),
    ],
    ids=["noise", "zeros", "unmarked", "misnamed"],
)
def test_what_is_not_text_gives_its_cause(read_files, data, encoding, cause):
    [document] = read_files({"a.txt": data}, encoding=encoding)
    assert (document.status, document.content) == ("unreadable", None)
    assert cause in document.message
