"""Starting, watching and ending worker processes.

pebble carries results and errors back, notices a worker's death and ends one that is late. loky
starts the workers, because those of `multiprocessing` import `__main__`, which is the page under
Streamlit and may have no guard in a script. Neither reports progress, caps memory or notices a
killed parent, so this module and `inside` add those three.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, current_process
from typing import Any, TypeVar

import loky
import pebble
import psutil

from engine.errors import InputError
from engine.jobs import inside
from engine.progress import Progress, silent

T = TypeVar("T")
Item = TypeVar("Item")

_WATCH_SECONDS = 0.02
_POOL_LOCK = threading.Lock()
_STANDING: dict[bool, pebble.ProcessPool] = {}
_STANDING_WORKERS, _URGENT_WORKERS = 2, 4
"""Several even on one core, so that short work does not queue behind longer."""
_LIFELINE, _HELD_UNTIL_WE_END = Pipe(duplex=False)


class WorkerLost(InputError):
    """A worker ended without an answer. The same work may well succeed another time."""


def run(work: Callable[..., T], progress: Progress, wanted: Callable[[], bool]) -> T:
    """`work(progress=...)` at low priority. Raises `CancelledError` once it is not `wanted`."""

    def watch(worker: psutil.Process) -> None:
        if not wanted():
            raise CancelledError

    return _supervise(work, progress, watch)


def run_capped(work: Callable[[], T], most_bytes: int, most_seconds: float) -> T:
    """`work()` on input that is not trusted.

    Raises `TimeoutError` past the time, and `WorkerLost` past the memory or after a crash.
    """

    def watch(worker: psutil.Process) -> None:
        if worker.memory_info().rss > most_bytes:
            raise MemoryError

    return _supervise(work, silent, watch, most_bytes, most_seconds)


def run_standing(work: Callable[[], T], *, urgent: bool = False) -> T:
    """`work()` in a worker that stays for more, and so pays for its imports only once.

    For work of a second or so, which is never cancelled. `urgent` work has workers of its own,
    at full priority.
    """
    with _reporting_loss():
        result: T = _standing_pool(urgent).schedule(work).result()
        return result


def _standing_pool(urgent: bool) -> pebble.ProcessPool:
    """A pool breaks for good if a worker is killed while it holds the pool's lock."""
    with _POOL_LOCK:
        if urgent not in _STANDING or not _STANDING[urgent].active:
            _STANDING[urgent] = (
                _pool(_URGENT_WORKERS, inside.settle_in)
                if urgent
                else _pool(_STANDING_WORKERS, inside.stand_by)
            )
        return _STANDING[urgent]


def _pool(workers: int, prepare: Callable[..., None]) -> pebble.ProcessPool:
    return pebble.ProcessPool(
        workers, initializer=prepare, initargs=[_LIFELINE], context=_context()
    )


def parallel_map(
    function: Callable[[Item], T], items: Iterable[Item], progress: Progress = silent
) -> list[T]:
    """`[function(item) for item in items]` on every core, raising what that would raise.

    Each worker imports what `function` needs, so this pays only for seconds of work.
    """
    items = list(items)
    count = min(len(items), loky.cpu_count())
    results = []
    with _reporting_loss(), _mapper(count) as mapper:
        for result in mapper(function, items):
            results.append(result)
            progress(len(results) / len(items))
    return results


@contextmanager
def _mapper(workers: int) -> Iterator[Callable[..., Iterable[Any]]]:
    if workers < 2:
        yield map
        return
    pool = _pool(workers, inside.settle_in)
    try:
        # Wrapped, a function travels even if it is a lambda or belongs to a script.
        yield lambda function, items: pool.map(
            loky.wrap_non_picklable_objects(function, keep_wrapper=False), items
        ).result()
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _supervise(
    work: Callable[..., T],
    progress: Progress,
    watch: Callable[[psutil.Process], None],
    most_bytes: int | None = None,
    most_seconds: float | None = None,
) -> T:
    """Hand `work` to a new worker, and call `watch` until it ends. `watch` raises to end it."""
    # pebble's annotations call `context` "mp_context", a name that it silently ignores.
    options: dict[str, Any] = {"context": _context(), "timeout": most_seconds}
    start = pebble.concurrent.process(**options)(inside.serve)
    ours, theirs = Pipe()
    with ours, _reporting_loss(), ExitStack() as cleanup:
        try:
            future = start(_LIFELINE, theirs, most_bytes)
        except OSError as error:  # the system has no room for another process
            raise _lost() from error
        finally:
            theirs.close()
        # The channel closes as the worker ends, which Windows reports as OSError(EINVAL).
        with suppress(EOFError, OSError, psutil.NoSuchProcess):
            worker = psutil.Process(ours.recv())
            cleanup.callback(_kill, worker)
            # As an argument, large work would hang loky if the worker died before reading it.
            ours.send(work)
            while True:
                watch(worker)
                if ours.poll(_WATCH_SECONDS):
                    progress(ours.recv())
        result: T = future.result()
        return result


def _kill(worker: psutil.Process) -> None:
    """At once: pebble's own `cancel` waits for its next poll, and races with the result."""
    with suppress(psutil.NoSuchProcess):
        worker.kill()


def _context() -> Any:
    # A daemon, such as any pool's worker, may have no children for fear of orphans. Ours end with
    # their parent.
    current_process().daemon = False
    return loky.backend.get_context("loky")


@contextmanager
def _reporting_loss() -> Iterator[None]:
    try:
        yield
    except (pebble.ProcessExpired, BrokenExecutor, MemoryError) as error:
        raise _lost() from error


def _lost() -> WorkerLost:
    return WorkerLost(
        "The work stopped early, most likely for lack of memory. Try again, or use less input."
    )
