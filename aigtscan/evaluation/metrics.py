"""How well scores and flags separate AI texts from human ones, with 95% intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 1000
_TAIL = 0.025
_RATES = {"tpr_at_5_fpr": 0.05, "tpr_at_3_fpr": 0.03, "tpr_at_1_fpr": 0.01}

_Weights = NDArray[np.int64]


@dataclass(frozen=True)
class Outcome:
    """What a detector made of one text. Texts of one `group` are alike, such as by their prompt."""

    is_ai: bool
    score: float
    flagged: bool
    group: str
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval."""

    value: float
    low: float
    high: float


def measure(outcomes: Sequence[Outcome]) -> dict[str, Estimate]:
    """The figures that these texts can give. Intervals come from resampling whole groups."""
    sample = _Sample(outcomes)
    _, members = np.unique([each.group for each in outcomes], return_inverse=True)
    groups = int(members.max()) + 1
    random = np.random.default_rng(0)
    draws = [
        sample.figures(np.bincount(random.integers(groups, size=groups), minlength=groups)[members])
        for _ in range(_RESAMPLES)
    ]
    sizes = {"fpr": sum(not each.is_ai for each in outcomes)}
    sizes["tpr"] = len(outcomes) - sizes["fpr"]
    estimates = {}
    for name, value in sample.figures(np.ones_like(members)).items():
        values = [each[name] for each in draws if name in each]
        low, high = map(float, np.quantile(values, [_TAIL, 1 - _TAIL]))
        if name in sizes and value in (0, 1):
            # Resampling cannot vary a rate of none or all, so it gets the exact binomial bound.
            bound = _TAIL ** (1 / sizes[name])
            low, high = (bound, 1) if value else (0, 1 - bound)
        estimates[name] = Estimate(value, low, high)
    return estimates


class _Sample:
    """A resample is the same texts under other weights, so they are ranked only once."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self._is_ai = np.array([each.is_ai for each in outcomes])
        self._flagged = np.array([each.flagged for each in outcomes])
        _, self._ranks = np.unique([-each.score for each in outcomes], return_inverse=True)

    def figures(self, weights: _Weights) -> dict[str, float]:
        ai, human = weights * self._is_ai, weights * ~self._is_ai
        caught, accused = ai[self._flagged].sum(), human[self._flagged].sum()
        missed, cleared = ai.sum() - caught, human.sum() - accused
        shares = {"fpr": (accused, accused + cleared), "tpr": (caught, caught + missed)}
        found = {}
        if ai.any() and human.any():
            found = self._separation(ai, human)
            shares["accuracy"] = (caught + cleared, weights.sum())
            for name, right, others, lost in (
                ("human", cleared, missed, accused),
                ("ai", caught, accused, missed),
            ):
                shares[f"{name}_precision"] = (right, right + others)
                shares[f"{name}_recall"] = (right, right + lost)
                shares[f"{name}_f1"] = (2 * right, 2 * right + others + lost)
        return found | {
            name: float(part / whole) for name, (part, whole) in shares.items() if whole
        }

    def _separation(self, ai: _Weights, human: _Weights) -> dict[str, float]:
        true, false = (
            np.append(0, np.bincount(self._ranks, each).cumsum()) / each.sum()
            for each in (ai, human)
        )
        best = {name: float(true[false <= rate].max()) for name, rate in _RATES.items()}
        return {"auroc": float(np.trapezoid(true, false)), **best}
