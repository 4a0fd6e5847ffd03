"""Scores known-human texts with the 8-bit model, by the scanner's own path."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from tqdm import tqdm

from aigtscan.calibration import Band, Calibration
from aigtscan.content import Content
from aigtscan.errors import UsageError
from aigtscan.evaluation.labelled import Text
from aigtscan.model.detector import Detector
from aigtscan.preparation import prepare
from aigtscan.tidy import tidy
from aigtscan.verdict import document_score
from aigtscan.windows import sentence_starts
from aigtscan.words import MIN_WORDS, count_words

BAND_STARTS = (MIN_WORDS, 100, 150, 250, 400, 600)
_FILL_TO = 600
_SMALLEST_BAND = 100
_GROUPS = {"essays": ("domain", "essay"), "learners": ("writer", "learner")}


@dataclass(frozen=True)
class _Scored:
    source: Text
    words: int
    score: float


def calibrate(texts: Sequence[Text], detector: Detector, model_checksum: str) -> Calibration:
    """Ranks the human texts. A thin band is filled with longer texts, cut to its length."""
    human = tqdm([text for text in texts if not text.is_ai], "Calibrating", disable=None)
    scored = [each for text in human if (each := _score(text, text.text, detector))]
    if not scored:
        raise UsageError(f"the calibration split has no English human text of {MIN_WORDS} words")
    by_band: list[list[float]] = [[] for _ in BAND_STARTS]
    for each in scored:
        by_band[bisect_right(BAND_STARTS, each.words) - 1].append(each.score)

    random = Random(0)
    for scores, (low, high) in zip(by_band, pairwise(BAND_STARTS), strict=False):
        longer = [each.source for each in scored if each.words >= high]
        for source in random.sample(longer, min(len(longer), max(0, _FILL_TO - len(scores)))):
            cut = _score(source, _opening(source.text, random.randrange(low, high), high), detector)
            if cut and low <= cut.words < high:
                scores.append(cut.score)

    groups: dict[str, Sequence[float]] = {}
    for name, (key, value) in _GROUPS.items():
        if members := [each.score for each in scored if each.source.fields.get(key) == value]:
            groups[name] = sorted(members)
    everything = sorted(each.score for each in scored)
    bands = [
        Band(start, sorted(scores) if len(scores) >= _SMALLEST_BAND else everything)
        for start, scores in zip(BAND_STARTS, by_band, strict=True)
    ]
    return Calibration(model_checksum, everything, bands, groups)


def _score(source: Text, text: str, detector: Detector) -> _Scored | None:
    prepared = prepare(Content(text))
    if not (windows := prepared.windows(detector.windower)):
        return None
    return _Scored(source, prepared.words, document_score(windows, detector.logits(windows)))


def _opening(text: str, words: int, limit: int) -> str:
    """The first sentences that make up `words`, or just that many words if they reach `limit`."""
    text = tidy(text).text
    ends = [*sentence_starts(text), len(text)]
    opening = next((text[:end] for end in ends if count_words(text[:end]) >= words), text)
    return opening if count_words(opening) < limit else " ".join(text.split()[:words])
