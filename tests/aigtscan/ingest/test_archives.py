import struct
import zipfile

import pytest

ATTEMPT = "Essay 1_j_doe_attempt_2026-03-02-14-05-11"
RECEIPT = (
    "Name: Jane Doe (j_doe)\r\nAssignment: Essay 1\r\nCurrent Grade: Needs Grading\r\n\r\n"
    "Submission Field:\r\n{}\r\n\r\nComments:\r\nSorry it is late.\r\n\r\nFiles:\r\nNone.\r\n"
)
NOTHING = "There is no student submission text data for this assignment."
TYPED = "<html><title>x</title><body><h1>Essay 1: Jane O&#39;Doe</h1><div><p>Mine.</p></div>"
LAYOUTS = {
    "Canvas": ({"doejane_1234_56789_My Essay.txt": "Mine."}, "doejane", "1234"),
    "Canvas, late": ({"doejane_LATE_1234_56789_a_1_2.txt": "Mine."}, "doejane", "1234"),
    "Canvas, typed": ({"doejane_1234_text.html": TYPED}, "Jane O'Doe", "1234"),
    "Moodle": ({"Jane Doe_12_assignsubmission_file/a.txt": "Mine."}, "Jane Doe", "12"),
    "Moodle, trailing": ({"Zoe\u0308_12_assignsubmission_file_/a.txt": "Mine."}, "Zo\xeb", "12"),
    "Moodle, flat": ({"Jane Doe_12_assignsubmission_file_a.txt": "Mine."}, "Jane Doe", "12"),
    "Moodle, typed": (
        {"Jane Doe_12_assignsubmission_onlinetext/onlinetext.html": "<p>Mine.</p>"},
        "Jane Doe",
        "12",
    ),
    "Blackboard": (
        {f"{ATTEMPT}_a.txt": "Mine.", f"{ATTEMPT}.txt": RECEIPT.format(NOTHING)},
        "Jane Doe",
        "j_doe",
    ),
    "Blackboard, typed": ({f"{ATTEMPT}.txt": RECEIPT.format("<p>Mine.</p>")}, "Jane Doe", "j_doe"),
    "Blackboard, no receipt": ({"E_jd_attempt_2026-03-02-14-05-11_a.txt": "Mine."}, None, "jd"),
    "Classroom": ({"Jane Doe - Essay 1.txt": "Mine."}, None, None),
    "a date": ({"essay_2026_03_final.txt": "Mine."}, None, None),
    "a time": ({"scan_20260302_140511_1.txt": "Mine."}, None, None),
    "a draft number": ({"essay_1_2_final.txt": "Mine."}, None, None),
}


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_gives_one_row_a_submission_by_name(read_files, zipped, layout, packed):
    files, author, author_id = LAYOUTS[layout]
    files = files | dict.fromkeys(["__MACOSX/._a.txt", ".DS_Store", "Thumbs.db", "~$a.docx"], "")
    [document] = read_files({"a.ZIP": zipped(files)} if packed else files)
    assert (document.author, document.author_id) == (author, author_id)
    assert document.content.text == "Mine."


def test_a_link_in_place_of_an_essay_is_a_named_row(read_files):
    [document] = read_files({"doejane_1234_link.html": '<a href="x">Click here</a>'})
    assert (document.author, document.status) == ("doejane", "no_text")


def test_a_students_own_archive_is_opened_but_not_one_inside_it(read_files, zipped, tmp_path):
    own = zipped({"roe_111_222_a.txt": "Mine.", "deeper.zip": zipped({"b.txt": ""})})
    deeper, essay = read_files({"all.zip": zipped({"doejane_1234_56789_work.zip": own})})
    assert essay.id == "all.zip/doejane_1234_56789_work.zip/roe_111_222_a.txt"
    assert (essay.path, essay.author, essay.content.text) == ("all.zip", "doejane", "Mine.")
    assert (deeper.author, deeper.status) == ("doejane", "unsupported_format")
    assert [each.name for each in tmp_path.iterdir()] == ["all.zip"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_odd_names_give_readable_and_unique_ids(read_files, zipped):
    names = ["a.txt", "b.txt", "cafXX.txt", "../d\\e.txt", "f.pages/1", "f.pages/2"]
    data = zipped(dict.fromkeys(names, "")).replace(b"b.txt", b"a.txt")
    ids = [each.id for each in read_files({"z.zip": data.replace(b"XX", "\xe9".encode())})]
    assert ids == [
        f"z.zip/{n}" for n in ["a.txt", "a.txt (2)", "caf\xe9.txt", "d/e.txt", "f.pages"]
    ]


def patched(data, offset, value):
    """Changes a field of the first member's entry in the central directory."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize(
    ("offset", "value", "status", "cause"),
    [
        (8, b"\x01", "unreadable", "password"),
        (10, b"\x0c", "unsupported_format", "Unzip it"),
        (16, b"bad!", "unreadable", "damaged"),
        (24, struct.pack("<I", 4 * 10**9), "too_large", "40 MB"),
        (24, struct.pack("<I", 10), "unreadable", "damaged"),
    ],
    ids=["locked", "bzip2", "checksum", "bomb", "bomb that lies"],
)
def test_a_bad_member_costs_only_its_own_row(read_files, zipped, offset, value, status, cause):
    data = patched(zipped({"a.txt": "a" * 1000, "b.txt": "Mine."}), offset, value)
    bad, good = read_files({"z.zip": data})
    assert (bad.status, good.content.text) == (status, "Mine.")
    assert cause in bad.message


def test_a_bomb_in_many_small_parts_is_refused_whole(read_files, zipped):
    part = zipped({"a.txt": bytes(20_000_000)})
    files = {
        "flat.zip": zipped({f"{n}.txt": bytes(20_000_000) for n in range(3)}),
        "many.zip": zipped({f"{n}.txt": "" for n in range(20_001)}, zipfile.ZIP_STORED),
        "nested.zip": zipped({f"{n}.zip": part for n in range(500)}),
    }
    assert [(each.id, each.status) for each in read_files(files)] == [
        (name, "too_large") for name in files
    ]


def test_an_empty_or_cut_off_archive_gets_a_row(read_files, zipped):
    files = {"cut.zip": zipped({"a.txt": "Mine."})[:40], "empty.zip": zipped({})}
    assert [each.status for each in read_files(files)] == ["unreadable", "no_text"]
