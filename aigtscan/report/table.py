"""The terminal table."""

import re
from collections import Counter

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from aigtscan.content import Reason
from aigtscan.printable import printable
from aigtscan.report.summary import Report
from aigtscan.result import Result, Status, Verdict

_VERDICTS = {
    Verdict.LIKELY_AI: Text("Likely AI", "bold red"),
    Verdict.MIXED: Text("Partly AI", "bold red"),
    Verdict.UNCERTAIN: Text("Uncertain", "yellow"),
    Verdict.LIKELY_HUMAN: Text("Likely human", "green"),
}
_DISGUISES = {
    "homoglyph": "look-alike letters",
    "invisible": "invisible characters",
    "bidi": "direction controls",
    "styled": "styled letters",
    "combining": "stray accents",
    "case": "scrambled capitals",
    "hidden_text": "hidden text",
}
_LEFT_OUT = {
    Reason.ASSIGNMENT: "assignment",
    Reason.HEADING: "heading",
    Reason.REFERENCES: "references",
    Reason.FOOTNOTE: "footnotes",
    Reason.CODE: "code",
    Reason.QUOTATION: "quotations",
}
_CAUTION = "A flag is a reason to talk with the writer, not proof."


def to_table(report: Report) -> Group:
    """The table and, beneath it, the counts and how to read them."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    named = any(result.author or result.author_id for result in report.results)
    if named:
        table.add_column("Student", overflow="fold")
    table.add_column("Document", overflow="fold")
    table.add_column("Verdict", no_wrap=True)
    table.add_column("Words", justify="right", no_wrap=True)
    table.add_column("Why", overflow="fold")
    for result in report.results:
        student = Text(printable(result.author or result.author_id or ""))
        table.add_row(
            *([student] if named else []),
            Text(printable(_name(result))),
            _VERDICTS[result.verdict] if result.verdict else Text("Not judged", "dim"),
            f"{result.words:,}" if result.status is Status.OK else "",
            _reasons(result),
        )
    return Group(table, Text(), *_footer(report))


def _name(result: Result) -> str:
    """Beside a student's name, the folders of an export say nothing more."""
    if result.author or result.author_id:
        return re.split(r"[/\\]", result.id)[-1]
    return "(standard input)" if result.id == "-" else result.id


def _reasons(result: Result) -> Text:
    lines = [Text(printable(result.message or ""))]
    if result.human_rate is not None:
        lines = [Text(_rarity(result.human_rate))]
    if result.verdict is Verdict.MIXED:
        flagged = sum(segment.flagged for segment in result.segments)
        lines.append(Text(f"{flagged} of {len(result.segments)} passages read as AI"))
    if result.tampering.suspected:
        kinds = Counter(each.kind for each in result.tampering.evidence).most_common()
        found = ", ".join(f"{_DISGUISES[kind]} ({count:,})" for kind, count in kinds)
        lines.append(Text(f"Tampering suspected: {found}", "magenta"))
    if words := result.left_out_words:
        parts = ", ".join(f"{_LEFT_OUT[reason]} {count:,}" for reason, count in words.items())
        lines.append(Text(f"Words left out: {parts}", "dim"))
    return Text("\n").join(lines)


def _rarity(human_rate: float) -> str:
    one_in = int(float(f"{1 / human_rate:.2g}"))
    if one_in < 2:
        return "most human essays score this high"
    return f"about 1 in {one_in:,} human essays score this high"


def _footer(report: Report) -> list[Text]:
    summary, model = report.summary, report.model
    judged = summary["by_status"][Status.OK]
    counts = f"{summary['flagged']:,} flagged of {judged:,} judged"
    if skipped := summary["documents"] - judged:
        counts += f"; {skipped:,} not judged"
    chance = (
        f"If every writer were honest, chance alone would flag about "
        f"{summary['expected_false_flags']:,g} of these (rate {model['fpr']:g})."
    )
    return [
        Text(f"{counts}.", "bold"),
        *([Text(chance)] if judged else []),
        Text(_CAUTION, "bold"),
        Text(printable(f"Model {model['name']}, run on the {model['device']}."), "dim"),
    ]
