import json
import math
from random import Random

import pytest

from aigtscan import ModelError, UsageError
from aigtscan.calibration import Band, Calibration, read_calibration


def spread(count, top):
    return [top * (n + 1) / count for n in range(count)]


CALIBRATION = Calibration(
    "abc",
    scores=spread(999, 0.9),
    bands=[Band(50, spread(199, 0.9)), Band(200, spread(499, 0.4))],
    groups={"learners": spread(49, 0.6)},
)


def test_a_text_is_ranked_among_those_of_its_length():
    assert CALIBRATION.human_rate(0.81, words=199) == 21 / 200
    assert CALIBRATION.human_rate(0.81, words=200) == 1 / 500


def test_the_least_accusing_group_decides():
    assert CALIBRATION.human_rate(0.399, words=300) == 18 / 50


def test_larger_groups_decide_where_a_small_one_is_outscored():
    assert CALIBRATION.human_rate(0.6, words=300) == 2 / 50
    assert CALIBRATION.human_rate(0.95, words=300) == 1 / 1000


@pytest.mark.parametrize("words", [50, 200, 5000])
def test_a_higher_score_is_never_less_rare(words):
    rates = [CALIBRATION.human_rate(score, words) for score in spread(2000, 1)]
    assert rates == sorted(rates, reverse=True)


@pytest.mark.parametrize("fpr", [0.001, 0.01, 0.05, 0.5])
@pytest.mark.parametrize("words", [60, 300])
def test_the_threshold_is_exactly_where_flags_begin(fpr, words):
    threshold = CALIBRATION.threshold(fpr, words)
    assert CALIBRATION.human_rate(threshold, words) > fpr
    assert CALIBRATION.human_rate(math.nextafter(threshold, 2), words) <= fpr


def test_new_human_texts_are_flagged_at_the_rate_asked_for():
    random, flags = Random(0), 0
    for _ in range(200):
        scores = sorted(random.random() for _ in range(99))
        calibration = Calibration("abc", scores, [Band(50, scores)], {})
        flags += sum(calibration.human_rate(random.random(), 100) <= 0.05 for _ in range(100))
    assert flags / 20_000 == pytest.approx(0.05, abs=0.006)


@pytest.mark.parametrize("fpr", [0, 1, 5, -0.1, math.nan, 0.0009])
def test_an_impossible_rate_is_refused(fpr):
    with pytest.raises(UsageError, match="fpr"):
        CALIBRATION.check_rate(fpr)


def test_a_file_opens_whole_and_only_for_its_own_model(tmp_path):
    CALIBRATION.write(tmp_path / "c.json")
    assert read_calibration(tmp_path / "c.json", "abc") == CALIBRATION
    with pytest.raises(ModelError, match="another model"):
        read_calibration(tmp_path / "c.json", "xyz")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "newer"),
        ({"scores": [math.nan]}, "not a valid"),
        ({"bands": []}, "not a valid"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, change, cause):
    path = tmp_path / "c.json"
    CALIBRATION.write(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ModelError, match=cause):
        read_calibration(path, "abc")
