import os

import pytest

from aigtscan import UsageError
from aigtscan.ingest.submissions import Submissions

NOISE = [".DS_Store", "._b.txt", "__MACOSX/x.txt", "~$b.docx", "Thumbs.db"]


def test_folders_are_walked_in_order_once_and_without_noise(read_files, tmp_path):
    (tmp_path / "A").mkdir()
    (tmp_path / "A" / "loop").symlink_to(tmp_path)
    files = dict.fromkeys(["b.TXT", "A/z.txt", "A/deep/y.txt", "c.pages/Index.zip", *NOISE], "")
    found = [each.id for each in read_files(files, [".", "b.TXT"])]
    assert found == ["A/deep/y.txt", "A/z.txt", "b.TXT", "c.pages"]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ({"include": ["*.txt"]}, ["a.TXT", "drafts/b.txt", "z.zip/drafts/d.txt"]),
        ({"include": ["drafts/*"]}, ["drafts/b.txt", "z.zip/drafts/d.txt"]),
        ({"include": ["**/a.txt", "c*"]}, ["a.TXT", "c.text"]),
        ({"exclude": ["drafts/"]}, ["a.TXT", "c.text", "z.zip/e.text"]),
        ({"include": ["*.txt"], "exclude": ["*.zip", "b.*"]}, ["a.TXT"]),
    ],
)
def test_globs_choose_in_folders_and_archives(read_files, zipped, options, found):
    files = dict.fromkeys(["a.TXT", "drafts/b.txt", "c.text"], "")
    files["z.zip"] = zipped({"drafts/d.txt": "", "e.text": ""})
    assert [each.id for each in read_files(files, **options)] == found


def test_a_named_file_is_scanned_whatever_the_globs(read_files):
    assert len(read_files({"a.txt": ""}, ["a.txt"], exclude=["*"])) == 1


def test_a_broken_link_and_a_pipe_get_rows_and_block_nothing(read_files, tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe.csv")
    assert [each.status for each in read_files({})] == ["unreadable"] * 2


def test_a_huge_text_is_refused_unread(read_files, tmp_path):
    with open(tmp_path / "a.txt", "wb") as file:
        file.truncate(2 * 10**9)
    [huge, wordy] = read_files({"b.txt": "a " * 1_000_001})
    assert (huge.status, huge.sha256, wordy.status) == ("too_large", None, "too_large")
    assert "1,000,000 words" in wordy.message


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(UsageError, match="no such file"):
        Submissions([tmp_path / "gone"])
