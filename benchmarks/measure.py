"""What the benchmarks share. Each is a module with `run() -> Iterator[Figure]`."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine.paths import ROOT

REAL_FILES = ROOT.parent / "shared" / "real"
"""Players' own files. Most carry no licence, so they lie beside the project, never in it."""


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool = True


class Unavailable(Exception):
    """Something that a benchmark needs is not on this machine."""


def real_file(name: str) -> Path:
    if not (REAL_FILES / name).exists():
        raise Unavailable(f"needs the real file {name}, which is not part of the project")
    return REAL_FILES / name


def seconds(
    work: Callable[[], object], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The best of several runs: other load on the machine only ever adds time."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def processor_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """This process's own time, which other load on the machine hardly changes."""
    return seconds(work, repeats, time.process_time)


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most that Python and NumPy hold at once during the work."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def peak_resident_megabytes() -> float:
    """The most memory that this process has ever held. Linux only."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def duration(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{1000 * time_taken:.3g} ms"
