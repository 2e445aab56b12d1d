from concurrent.futures import CancelledError
from functools import partial

import numpy as np
import pytest

from engine import InputError
from engine.jobs import Job, WorkerLost, seats
from engine.matches import solve_match
from tests.engine.jobs import work
from tests.engine.jobs.work import eventually, is_running, signed_in


@pytest.fixture
def hold(monkeypatch, tmp_path):
    """Start endless work for a visitor, on two seats and long leases."""
    monkeypatch.setattr(seats, "_SEATS", seats.Seats(2))
    monkeypatch.setattr(seats, "LEASE_SECONDS", 60)
    monkeypatch.setattr(seats, "_SHORT_LEASE_SECONDS", 60)
    started = []

    def start(visitor):
        started.append(Job(partial(work.hold, tmp_path), visitor))
        started[-1].wait()
        return started[-1]

    yield start
    for job in started:
        job.cancel()
    eventually(lambda: all(job.wait() for job in started))


def test_a_job_returns_its_result_and_reports_progress():
    job = Job(partial(solve_match, np.full((3, 3), 0.6)))
    assert job.result().value == pytest.approx(0.68256)
    assert job.progress > 0.5
    assert not job.interrupted


def test_a_refusal_comes_back_as_it_was_raised_and_is_final():
    job = Job(partial(solve_match, [[2]]))
    with pytest.raises(InputError, match="from 0 to 1"):
        job.result()
    assert not job.interrupted


def test_a_fault_comes_back_with_its_traceback():
    with pytest.raises(TypeError) as fault:
        Job(partial(work.hold, None)).result()
    assert "in hold" in fault.value.__notes__[0]


def test_a_killed_worker_is_worth_another_try():
    job = Job(work.die)
    with pytest.raises(WorkerLost, match="Try again"):
        job.result()
    assert job.interrupted


def test_cancelling_ends_work_under_way(hold, tmp_path):
    job = hold("Ann")
    [pid] = eventually(lambda: signed_in(tmp_path))
    job.cancel()
    with pytest.raises(CancelledError):
        job.result()
    eventually(lambda: not is_running(pid))


def test_work_lives_only_while_somebody_waits(hold, tmp_path, monkeypatch):
    job = hold("Ann")
    [pid] = eventually(lambda: not job.wait() and signed_in(tmp_path))
    monkeypatch.setattr(seats, "LEASE_SECONDS", 0.8)
    assert not any(job.wait() for _ in range(12))
    eventually(lambda: not is_running(pid))
    eventually(lambda: job.interrupted)


def test_one_visitor_cannot_take_the_last_seat(hold):
    first, second, other = hold("Ann"), hold("Ann"), hold("Bo")
    eventually(lambda: not other.queued)
    assert (first.queued, second.queued) == (False, True)


def test_a_free_seat_goes_to_the_visitor_who_holds_fewest(hold):
    _, bo, second, cy = hold("Ann"), hold("Bo"), hold("Ann"), hold("Cy")
    assert cy.queued
    bo.cancel()
    eventually(lambda: not cy.queued)
    assert second.queued


def test_work_cancelled_in_the_queue_never_starts(hold):
    _, second = hold("Ann"), hold("Ann")
    second.cancel()
    with pytest.raises(CancelledError):
        second.result()
    assert second.queued


def test_a_visitors_new_work_soon_displaces_what_they_left(hold, monkeypatch):
    left, others = hold("Ann"), hold("Bo")
    monkeypatch.setattr(seats, "_SHORT_LEASE_SECONDS", 0.1)
    new = hold("Ann")
    eventually(lambda: not new.queued)
    eventually(lambda: left.interrupted)
    assert not others.interrupted
