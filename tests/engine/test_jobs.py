from concurrent.futures import CancelledError
from functools import partial

import numpy as np
import pytest

from benchmarks.lineups import random_field, random_table
from engine import InputError
from engine.jobs import Job
from engine.matches import Rules, rank_lineups, solve_match


def test_a_job_returns_its_result_and_reports_progress():
    job = Job(partial(solve_match, np.full((3, 3), 0.6)))
    assert job.result().value == pytest.approx(0.68256)
    assert job.progress > 0.5


def test_a_refusal_comes_back_as_it_was_raised():
    with pytest.raises(InputError, match="from 0 to 1"):
        Job(partial(solve_match, [[2]])).result()


def test_a_fault_comes_back_with_its_traceback():
    with pytest.raises(TypeError):
        Job(partial(solve_match)).result()


def test_cancelling_ends_work_under_way():
    table = random_table(40)
    job = Job(partial(rank_lineups, table, random_field(table, 400), Rules(bans=1)))
    while not job.progress:
        assert not job.wait()
    job.cancel()
    with pytest.raises(CancelledError):
        job.result()
