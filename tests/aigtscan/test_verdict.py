import pytest

from aigtscan import Result, Status
from aigtscan.calibration import Band, Calibration
from aigtscan.discrepancy import Discrepancy
from aigtscan.verdict import judge, to_score
from aigtscan.windows import Window

SCORES = [to_score(n / 100 - 9) for n in range(999)]  # Logits from -9 to just under 1.
CALIBRATION = Calibration("abc", SCORES, [Band(50, SCORES)], {})


@pytest.mark.parametrize(
    ("logits", "verdict", "passages"),
    [
        ([6, 5], "likely_ai", [True, True]),
        ([9, -3], "mixed", [True, False]),
        ([0.7, 0.7], "uncertain", [False, False]),
        ([4, -8], "likely_human", [False, False]),
    ],
)
def test_one_statistic_decides_the_flag_and_passages_explain_it(logits, verdict, passages):
    windows = [Window(n * 500, n * 500 + 500, 100, (), Discrepancy()) for n in range(2)]
    blank = Result(id="a", path="a", sha256=None, model="m", fpr=0.01, status=Status.OK, words=200)
    result = judge(blank, windows, logits, CALIBRATION)
    assert result.verdict == verdict
    assert result.flagged == (result.human_rate <= 0.01) == any(passages)
    assert [segment.flagged for segment in result.segments] == passages
    assert result.ai_fraction == sum(passages) / 2
