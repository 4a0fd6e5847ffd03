import csv
import io
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from aigtscan.cli import main
from aigtscan.model.runtime import choose_device

FIELDS = {
    *("id", "path", "author", "author_id", "sha256", "model", "fpr", "status", "message", "words"),
    *("score", "flagged", "verdict", "human_rate", "ai_fraction", "segments", "tampering"),
    *("discrepancy", "left_out"),
}


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def test_the_table_leads_with_verdicts_and_warns_that_a_flag_is_no_proof(samples):
    done = run(samples)
    assert done.exit_code == 0
    for phrase in ["Likely AI", "about 1 in", "look-alike letters", "Not English", "not proof"]:
        assert phrase in done.stdout
    assert "%" not in done.stdout


def test_every_format_reports_the_same_documents(samples, tmp_path):
    done = run("scan", samples, "-f", "jsonl", "-o", tmp_path / "r.json", "-o", tmp_path / "r.CSV")
    report = json.loads((tmp_path / "r.json").read_text())
    documents = report["documents"]
    assert report["schema_version"] == 1
    assert {"name", "checksum", "threshold", "device"} <= report["model"].keys()
    assert report["summary"]["by_status"]["ok"] == 3
    assert report["summary"]["expected_false_flags"] == 0.03
    assert all(document.keys() == FIELDS for document in documents)
    assert [json.loads(line) for line in done.stdout.splitlines()] == documents
    rows = list(csv.DictReader(io.StringIO((tmp_path / "r.CSV").read_text("utf-8-sig"))))
    assert [row["score"] for row in rows] == [str(each["score"] or "") for each in documents]
    assert [row["tampering_suspected"] for row in rows].count("true") == 1


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_standard_input_scores_as_the_api_does(scanner, essay, arguments):
    done = run(*arguments, "-f", "jsonl", "--include-text", "--device", "cpu", stdin=essay)
    assert json.loads(done.stdout) == scanner.scan_text(essay).to_dict(include_text=True)


def test_a_bad_file_costs_only_its_own_row_and_a_flag_outranks_it(samples, tmp_path):
    shutil.copy(samples / "school-uniforms.txt", tmp_path)
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    (tmp_path / "empty.txt").touch()
    done = run(tmp_path, "-f", "jsonl")
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.exit_code, statuses) == (3, ["unreadable", "no_text", "ok"])
    assert run(tmp_path, "--fail-on-flag").exit_code == 1


def test_a_report_kept_among_the_essays_is_not_scanned(tmp_path):
    (tmp_path / "a.txt").write_text("Short.")
    (tmp_path / "report.json").write_text("old")
    assert run(tmp_path, "-o", tmp_path / "report.json").exit_code == 0
    assert len(json.loads((tmp_path / "report.json").read_text())["documents"]) == 1


def test_earlier_reports_are_not_judged_and_a_table_is_not_replaced(tmp_path, essay):
    (tmp_path / "a.txt").write_text(essay)
    reports = [f"-o{tmp_path}/old.{suffix}" for suffix in ("csv", "json", "jsonl")]
    run(tmp_path, "--include-text", *reports)
    done = run(tmp_path, "-f", "jsonl")
    assert (done.exit_code, len(done.stdout.splitlines())) == (0, 1)
    assert done.stderr.count("an earlier report") == 3
    (tmp_path / "answers.csv").write_text("Essay\nMine.")
    assert run(tmp_path, "-o", tmp_path / "answers.csv").exit_code == 2
    assert (tmp_path / "answers.csv").read_text() == "Essay\nMine."


def test_a_course_export_is_reported_by_student_with_what_was_left_out(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.write(saved / "paper.docx", "=Zo\xeb\x1b[2J_12_assignsubmission_file/a.docx")
        archive.write(saved / "essay.doc", "Bo_13_assignsubmission_file/a.doc")
    done = run(tmp_path / "class.zip", "-o", tmp_path / "r.csv")
    assert done.exit_code == 3
    for phrase in ["Student", "Zo\xeb\\x1b[2J ", "hidden text (3)", "references 26", "old Word"]:
        assert phrase in done.stdout
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    row, _ = csv.DictReader(io.StringIO((tmp_path / "r.csv").read_text("utf-8-sig")))
    assert (row["author"], row["left_out_words"]) == ("'=Zo\xeb\\x1b[2J", "73")


def test_the_assignment_is_left_out_and_is_not_a_submission(scanner, essay, tmp_path):
    question = "Write an essay on whether schools should require uniforms."
    (tmp_path / "task.txt").write_text(question)
    (tmp_path / "answers.csv").write_text(f'Login,Answer\nbo,"{question}\n{essay}"')
    options = ["--exclude-text", tmp_path / "task.txt", "--id-column", "Login", "--device", "cpu"]
    row = json.loads(run(tmp_path, *options, "-f", "jsonl").stdout)
    assert (row["id"], row["score"]) == ("bo", scanner.scan_text(essay).score)
    assert [(each["reason"], each["words"]) for each in row["left_out"]] == [("assignment", 9)]


def test_file_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["=1+1.txt", "[bold]:smile:.txt", "a\x1b[2J.txt", "caf\udce9.txt"]:
        (tmp_path / name).touch()
    table = run(".").stdout
    assert "[bold]:smile:.txt" in table
    assert "a\\x1b[2J.txt" in table
    assert "caf\\xe9.txt" in table
    assert run(".", "-f", "csv").stdout.splitlines()[1].startswith("'=1+1.txt,'=1+1.txt,")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.txt"], "no such file"),
        (["empty"], "no files"),
        (["a.txt", "-o", "gone/r.json"], "cannot write"),
        (["a.txt", "-o", "a.txt"], "cannot tell a format"),
        (["r.csv", "-o", "r.csv"], "both an input and an output"),
        (["a.txt", "--fpr", "5"], "between 0 and 1"),
        (["a.txt", "--fpr", "0.00001"], "too small"),
        (["a.txt", "--encoding", "rot13"], "unknown encoding"),
        (["a.txt", "--exclude-text", "gone.txt"], "no such file"),
        (["r.csv", "--text-column", "Essay"], "no one column"),
        ([".", "--include", "*.pdf"], "no files"),
        (["a.txt", "--model", "empty"], "not a model folder"),
        (["evaluate", "r.csv"], 'no one column "text"'),
        (["evaluate", "one.csv"], "one class only"),
        (["evaluate", "a.txt"], "not a table"),
        (["canonicalize", "empty"], "is a folder"),
    ],
)
def test_wrong_usage_gets_one_line(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Short.")
    (tmp_path / "r.csv").write_text("kept")
    (tmp_path / "one.csv").write_text("text,label\nMine.,human")
    (tmp_path / "empty").mkdir()
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1


def test_cuda_runs_on_a_gpu_or_fails_clearly(essay):
    done = run("--device", "cuda", "-f", "json", stdin=essay)
    if choose_device("auto") == "cuda":
        assert json.loads(done.stdout)["model"]["device"] == "cuda"
    else:
        assert (done.exit_code, done.stdout) == (2, "")
        assert "cannot run on cuda" in done.stderr


def test_evaluate_reports_what_the_scanner_made_of_labelled_texts(scanner, essay, saved, tmp_path):
    texts = {"ai": essay, "human": (saved / "essay.txt").read_text("utf-8"), "0": "Too short."}
    rows = [{"text": text, "label": label, "Class": "9|b"} for label, text in texts.items()]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    ai, human, _ = scanner.scan_texts(texts.values())
    found = json.loads(run("evaluate", tmp_path / "a.jsonl", "--format", "json").stdout)
    assert (found["human"], found["ai"], found["not_judged"]) == (1, 1, 1)
    assert (found["tpr"], found["fpr"]) == (ai.flagged, human.flagged)
    assert found["auroc"] == (ai.score > human.score)
    assert "| 9\\|b " in run("evaluate", tmp_path / "a.jsonl", "--by", "class").stdout


def test_canonicalize_prints_the_canonical_form():
    assert (
        run("canonicalize", stdin="**Th\u0435**  w\u200bord\nis wierd").stdout
        == "The word is weird\n"
    )


def test_model_info_names_the_model_and_the_device(scanner):
    shown = run("model", "info", "--device", "cpu").stdout
    assert scanner.model_info["checksum"] in shown
    assert "Prepared:    yes" in shown


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "onnxruntime", "rich"}),
        (["-"], {"torch", "transformers", "onnx", "train", "export", "huggingface_hub"}),
    ],
)
def test_a_command_loads_only_what_it_needs(scanner, essay, samples, arguments, unwanted):
    program = f"import sys, aigtscan.cli as c; c.main({arguments}, standalone_mode=False)"
    program += "; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program],
        input=essay,
        capture_output=True,
        text=True,
        check=True,
        cwd=samples.parent,
    )
    assert not unwanted & set(done.stdout.splitlines()[-1].split())
