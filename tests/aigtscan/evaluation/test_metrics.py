from random import Random

import pytest
from sklearn import metrics

from aigtscan.evaluation.metrics import Outcome, measure
from aigtscan.evaluation.summary import break_down


@pytest.mark.parametrize("digits", [1, 6], ids=["ties", "no ties"])
def test_every_figure_agrees_with_scikit_learn(digits):
    random = Random(digits)
    labels = [random.random() < 0.4 for _ in range(500)]
    scores = [round(random.gauss(2 * label, 1), digits) for label in labels]
    flags = [score > 1.5 for score in scores]
    found = measure(
        [Outcome(*each) for each in zip(labels, scores, flags, range(500), strict=True)]
    )

    false, true, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    expected = {f"tpr_at_{n}_fpr": true[false <= n / 100].max() for n in (5, 3, 1)}
    expected["auroc"] = metrics.roc_auc_score(labels, scores)
    expected["accuracy"] = metrics.accuracy_score(labels, flags)
    by_class = metrics.precision_recall_fscore_support(labels, flags)
    for name, (human, ai) in zip(("precision", "recall", "f1"), by_class, strict=False):
        expected |= {f"human_{name}": human, f"ai_{name}": ai}
    expected |= {"fpr": 1 - expected["human_recall"], "tpr": expected["ai_recall"]}
    assert {name: each.value for name, each in found.items()} == pytest.approx(expected)
    assert all(each.low < each.value < each.high for each in found.values())


def test_related_texts_widen_an_interval():
    apart, grouped = (
        measure([Outcome(False, 0, n < 50, str(n // size)) for n in range(100)])["fpr"]
        for size in (1, 25)
    )
    assert grouped.low < apart.low < 0.5 < apart.high < grouped.high


def test_no_false_flag_among_few_texts_is_not_certainty():
    found = measure([Outcome(False, 0, False, str(n)) for n in range(100)])
    assert found.keys() == {"fpr"}
    assert found["fpr"].high == pytest.approx(0.0362, abs=1e-4)  # Clopper and Pearson's bound.


def test_a_kind_of_one_class_is_ranked_against_all_of_the_other():
    everything = [
        Outcome(False, 0.1, False, "a"),
        Outcome(False, 0.6, False, "b"),
        Outcome(True, 0.5, False, "c", {"family": "x"}),
        Outcome(True, 0.9, True, "d", {"family": "y"}),
    ]
    kinds = break_down(everything, ["family", "domain"])
    found = {name: each.to_dict() for name, each in kinds["family"].items()}
    assert list(kinds) == ["family"]
    assert [(each["human"], each["tpr"], each["auroc"]) for each in found.values()] == [
        (0, 0, 0.5),
        (0, 1, 1),
    ]
