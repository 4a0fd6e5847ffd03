"""A whole scan: the model that ran, each document's result, and their counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aigtscan.result import Result, Status, Verdict


@dataclass(frozen=True)
class Report:
    """`model` is the scanner's `model_info`."""

    model: dict[str, Any]
    results: Sequence[Result]
    include_text: bool = False

    @property
    def summary(self) -> dict[str, Any]:
        """The `summary` object of a JSON report."""
        statuses = Counter(result.status for result in self.results)
        verdicts = Counter(result.verdict for result in self.results)
        return {
            "documents": len(self.results),
            "flagged": sum(bool(result.flagged) for result in self.results),
            "tampering_suspected": sum(result.tampering.suspected for result in self.results),
            "by_status": {status.value: statuses[status] for status in Status},
            "by_verdict": {verdict.value: verdicts[verdict] for verdict in Verdict},
            "expected_false_flags": round(statuses[Status.OK] * self.model["fpr"], 10),
        }
