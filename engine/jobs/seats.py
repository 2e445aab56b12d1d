"""Whose work runs, and for how long: seats shared between visitors, held on a lease."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import loky

from engine.errors import InputError
from engine.jobs import workers

T = TypeVar("T")

LEASE_SECONDS = 4.0
"""How long work outlives the last wait for it: time for a page to rerun and ask again."""
_SHORT_LEASE_SECONDS = 1.0
"""The same, once its visitor has other work in the queue."""
_QUEUE_SECONDS = 0.1


class Seats:
    """A free seat goes to the visitor who holds fewest, and the last only to one who holds none."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._held: Counter[Hashable] = Counter()
        self._queue: list[Job[Any]] = []
        self._changed = threading.Condition()

    @contextmanager
    def taken(self, job: "Job[Any]") -> Iterator[None]:
        with self._changed:
            self._queue.append(job)
            while (wanted := job.wanted()) and self._next() is not job:
                self._changed.wait(_QUEUE_SECONDS)
            self._queue.remove(job)
            if not wanted:
                raise CancelledError
            self._held += Counter([job.visitor])
        try:
            yield
        finally:
            with self._changed:
                self._held -= Counter([job.visitor])
                self._changed.notify_all()

    def is_awaited_by(self, visitor: Hashable) -> bool:
        with self._changed:
            return any(job.visitor == visitor for job in self._queue)

    def _next(self) -> "Job[Any] | None":
        job = min(self._queue, key=lambda job: self._held[job.visitor])
        spare = 1 if self._held[job.visitor] else 0
        return job if self._held.total() + spare < self._count else None


_SEATS = Seats(max(2, loky.cpu_count() - 1))


class Job(Generic[T]):
    """`work(progress=...)`, started when `visitor` gets a seat, and ended when nobody waits."""

    def __init__(self, work: Callable[..., T], visitor: Hashable = None) -> None:
        self.visitor = visitor
        self.progress = 0.0
        self.queued = True
        self._last_wait = time.monotonic()
        self._cancelled = False
        self._outcome: Future[T] = Future()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def interrupted(self) -> bool:
        """Whether it has ended with neither an answer nor a refusal, and is worth another try."""
        error = self._outcome.exception() if self._outcome.done() else None
        refused = isinstance(error, InputError) and not isinstance(error, workers.WorkerLost)
        return self._cancelled or (error is not None and not refused)

    def wait(self) -> bool:
        """Renew the lease, wait a moment for the end, and say whether it came."""
        self._last_wait = time.monotonic()
        return bool(wait([self._outcome], _QUEUE_SECONDS).done)

    def result(self) -> T:
        """What the work returned. What it raised is raised here, or else `CancelledError`."""
        while not self.wait():
            pass
        if error := self._outcome.exception():
            raise error.with_traceback(None)  # or each rerun would add its frames
        return self._outcome.result()

    def cancel(self) -> None:
        self._cancelled = True

    def wanted(self) -> bool:
        displaced = not self.queued and _SEATS.is_awaited_by(self.visitor)
        lease = _SHORT_LEASE_SECONDS if displaced else LEASE_SECONDS
        return not self._cancelled and time.monotonic() - self._last_wait < lease

    def _run(self, work: Callable[..., T]) -> None:
        try:
            with _SEATS.taken(self):
                self.queued = False
                self._outcome.set_result(workers.run(work, self._report, self.wanted))
        except BaseException as error:
            self._outcome.set_exception(error.with_traceback(None))  # its frames hold the work

    def _report(self, done: float) -> None:
        self.progress = min(max(done, 0.0), 1.0)
