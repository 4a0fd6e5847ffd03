"""From the windows' logits to a document's score, flag and passages."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from aigtscan.calibration import Calibration
from aigtscan.discrepancy import average
from aigtscan.result import Result, Segment, Verdict
from aigtscan.windows import Window

UNCERTAIN_RATE = 0.05
_WHOLLY_AI = 0.7


def to_score(logit: float) -> float:
    """The logistic function."""
    return 1 / (1 + math.exp(min(-logit, 700)))


def document_score(windows: Sequence[Window], logits: Sequence[float]) -> float:
    """The one statistic that decides a flag: the mean logit, weighted by words, as a score."""
    return to_score(fmean(logits, [window.words for window in windows]))


def judge(
    result: Result, windows: Sequence[Window], logits: Sequence[float], calibration: Calibration
) -> Result:
    """Completes a result with its judgement."""
    score = document_score(windows, logits)
    human_rate = calibration.human_rate(score, result.words)
    flagged = human_rate <= result.fpr

    # Passages only explain a flag. Flagging them on their own would be a second way to accuse.
    segments, ai_words = [], 0
    for window, logit in zip(windows, logits, strict=True):
        own = to_score(logit)
        unusual = calibration.human_rate(own, window.words) <= max(result.fpr, UNCERTAIN_RATE)
        like_ai = flagged and (unusual or logit == max(logits))
        segments.append(Segment(window.start, window.end, own, like_ai))
        ai_words += window.words if like_ai else 0
    words = [window.words for window in windows]
    ai_fraction = ai_words / sum(words)

    if flagged:
        verdict = Verdict.LIKELY_AI if ai_fraction >= _WHOLLY_AI else Verdict.MIXED
    else:
        verdict = Verdict.UNCERTAIN if human_rate <= UNCERTAIN_RATE else Verdict.LIKELY_HUMAN
    return replace(
        result,
        score=score,
        flagged=flagged,
        verdict=verdict,
        human_rate=human_rate,
        ai_fraction=ai_fraction,
        segments=tuple(segments),
        discrepancy=average([window.discrepancy for window in windows], words),
    )
