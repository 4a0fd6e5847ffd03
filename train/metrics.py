"""How well a scanner's results separate labelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve

_RESAMPLES = 2000


@dataclass(frozen=True)
class Rate:
    """A share, with a 95% interval from resampling whole groups of related texts."""

    count: int
    total: int
    low: float
    high: float

    def __str__(self) -> str:
        share = self.count / self.total
        return f"{share:.2%} ({self.count:,} of {self.total:,}; {self.low:.1%} to {self.high:.1%})"


def rate(hits: Sequence[bool], groups: Sequence[str]) -> Rate:
    """The share of hits. Texts of one group are alike, so they are resampled together."""
    _, members = np.unique(groups, return_inverse=True)
    counts, sizes = np.bincount(members, hits), np.bincount(members)
    draws = np.random.default_rng(0).integers(len(sizes), size=(_RESAMPLES, len(sizes)))
    shares = counts[draws].sum(axis=1) / sizes[draws].sum(axis=1)
    low, high = np.quantile(shares, [0.025, 0.975])
    return Rate(sum(hits), len(hits), float(low), float(high))


def separation(
    human: Sequence[float], ai: Sequence[float], fpr: float = 0.01
) -> tuple[float, float]:
    """AUROC, and the best true-positive rate at a false-positive rate of at most `fpr`."""
    labels, scores = [0] * len(human) + [1] * len(ai), [*human, *ai]
    false_rates, true_rates, _ = roc_curve(labels, scores, drop_intermediate=False)
    return float(roc_auc_score(labels, scores)), float(true_rates[false_rates <= fpr].max())
