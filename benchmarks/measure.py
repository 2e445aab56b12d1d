"""What the benchmarks share. Each is a module with `run() -> Iterator[Figure]`."""

import subprocess
import sys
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


def processor_seconds(work: Callable[[], object]) -> float:
    """This process's own time for one run, which other load on the machine hardly changes."""
    return seconds(work, 1, time.process_time)


def side_by_side(
    *works: Callable[[], object], runs: int = 3, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """The best time of each, for a ratio.

    All get as many runs, of which the first is the warm-up. They take turns, so that a busy spell
    on the machine falls on all.
    """
    rounds = [[seconds(work, 1, clock) for work in works] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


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


def peak_gigabytes_of(program: str, *arguments: object) -> float:
    """The most memory that a Python program holds, in a process of its own."""
    if sys.platform != "linux":
        raise Unavailable("needs Linux's account of a process's memory")
    report = "import benchmarks.measure as m; print(m.peak_resident_megabytes())"
    command = [sys.executable, "-c", f"{program}\n{report}", *map(str, arguments)]
    return float(subprocess.check_output(command, cwd=ROOT)) / 1000


def duration(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{1000 * time_taken:.3g} ms"
