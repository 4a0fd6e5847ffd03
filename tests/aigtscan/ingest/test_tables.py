import csv
import io
import json
import tracemalloc

import pytest

from aigtscan import UsageError
from aigtscan.ingest.submissions import Submissions

QUESTION = "In 500 words, discuss uniforms, fairness, and pride"
HEADER = ["Timestamp", "Name", "Email Address", QUESTION, "Mark"]


@pytest.fixture
def rows(essay):
    return [
        [
            "2026-03-02",
            "Zo\xeb",
            "z@school.example",
            f'"Yes," I say; \u201cyes\u201d. {essay}',
            "3,5",
        ],
        ["2026-03-02", "Bo", "b@school.example", "Too short.", ""],
        ["2026-03-03", "Cy", "c@school.example", " ".join(essay.split()), "4"],
    ]


def delimited(rows, separator=",", end="\r\n"):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator=end).writerows(rows)
    return buffer.getvalue()


def summary(documents):
    return [[each.author, each.author_id, each.content.text] for each in documents]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "above", [[], [["Essays, term 1"], []], [["Class", "9b", "", "", ""], [""] * 5], [["sep=;"]]]
)
def test_a_table_as_people_save_it_gives_the_clean_result(
    read_files, rows, above, separator, encoding
):
    table = delimited([*above, HEADER, rows[0], [], [""] * 5, *rows[1:], []], separator)
    assert summary(read_files({"a.csv": table.encode(encoding)})) == [row[1:4] for row in rows]


def test_workbooks_and_json_lines_give_the_same_documents(read_files, rows, workbook):
    lines = "\n\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in rows)
    book = workbook(Marks=[["Mark"], [4]], Form=[["Term 1"], [], HEADER, *rows])
    documents = read_files({"a.jsonl": lines.encode("utf-8-sig"), "b.XLSX": book})
    assert summary(documents) == [row[1:4] for row in rows] * 2
    assert [each.id for each in documents[2:4]] == ["a.jsonl:5", "b.XLSX/Form:4"]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("header", [[], [["Answer"]]])
def test_one_column_is_not_split_and_needs_no_header(read_files, rows, separator, header):
    texts = [rows[2][3], rows[0][3]]
    documents = read_files({"a.csv": delimited(header + [[each] for each in texts], separator)})
    assert [each.content.text for each in documents] == texts


def test_unquoted_tsv_keeps_its_quotation_marks(read_files, rows):
    text = f'"Yes," I say. {rows[2][3]}'
    assert summary(read_files({"a.tsv": f"Name\tEssay\nBo\t{text}\n"})) == [["Bo", None, text]]


def test_ids_come_from_the_named_column_and_stay_unique(read_files, essay):
    table = delimited([["Code", "Essay"], ["007", essay], ["007", essay], ["", essay]])
    documents = read_files({"a.csv": table}, id_column="code ")
    assert [each.id for each in documents] == ["007", "007 (2)", "a.csv:4"]


def test_where_several_columns_might_hold_the_essays_it_asks(read_files, essay):
    rows = [["Prompt", "Draft", QUESTION], *([essay, f"{n} {essay}", f"{essay}{n}"] for n in "12")]
    [found] = read_files({"a.csv": delimited(rows)})
    assert found.status == "unsupported_format"
    assert '"Draft", "In 500 words' in found.message
    with pytest.raises(UsageError, match="--text-column"):
        Submissions(["a.csv"])
    with pytest.raises(UsageError, match='no one column "Final"'):
        read_files({}, ["a.csv"], text_column="Final")
    for name in (QUESTION.upper(), "In 500 words", "3"):
        assert read_files({}, ["a.csv"], text_column=name)[1].content.text == f"{essay}2"


def test_a_bad_row_costs_only_itself(read_files, essay):
    good, line = f'"{essay}"', json.dumps({"id": 7.50, "text": essay})
    files = {
        "a.csv": f'Name,Essay\na,{good}\nb,One, two\nc,"Un"matched\nd,{good}\ne,"Cut off',
        "b.jsonl": f"{line}\n[1]\n{{\n{line}",
    }
    good_rows = [each.id for each in read_files(files) if each.status == "ok"]
    assert good_rows == ["a.csv:2", "a.csv:5", "7.5", "7.5 (2)"]
    assert [each.status for each in read_files({})].count("unreadable") == 5


@pytest.mark.parametrize("table", ["", "Name,Essay\n", "Name,Mark\nBo,4\n"])
def test_a_table_without_essays_gets_one_row(read_files, table):
    assert [each.status for each in read_files({"a.csv": table})] == ["no_text"]


def test_a_table_streams(tmp_path, essay):
    (tmp_path / "a.csv").write_text(delimited([["Essay"], *[[essay]] * 10_000]))
    tracemalloc.start()
    count = sum(1 for _ in Submissions([tmp_path / "a.csv"]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 10_000
    assert peak < (tmp_path / "a.csv").stat().st_size / 4
