import sys
from contextlib import closing

import pytest

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.ingest.worker import Worker


@pytest.mark.parametrize(
    ("parser", "status"),
    [
        (b"import os; os.kill(os.getpid(), 9)", "unreadable"),
        (b"import re; re.match('(a*)*b', 'a' * 99)", "unreadable"),  # Never lets go of the lock.
        pytest.param(
            b"bytearray(10**10)",
            "too_large",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the cap."),
        ),
    ],
    ids=["crash", "hang", "memory"],
)
def test_a_parser_that_fails_costs_only_its_own_file(monkeypatch, parser, status):
    monkeypatch.setattr(limits, "PARSER_SECONDS", 1)
    with closing(Worker()) as worker:
        with pytest.raises(RefusalError) as caught:
            worker.call(exec, parser, {})
        assert caught.value.status == status
        assert worker.call(eval, b"print('noise') or 42", {}) == 42


def test_a_stream_left_unfinished_does_not_spill_into_the_next_job():
    with closing(Worker()) as worker:
        with closing(worker.stream(iter, b"abc")) as stream:
            assert next(stream) == ord("a")
        assert worker.call(len, b"abc") == 3
