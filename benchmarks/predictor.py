"""The deck predictor's speed, then its accuracy."""

import gzip
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.measure import Figure, duration, real_file, seconds
from benchmarks.predictor_accuracy import accuracy
from engine import predictor
from engine.paths import ROOT
from engine.predictor.material import Material

_PEAK_MEMORY = """
import sys
from benchmarks.measure import peak_resident_megabytes
from engine import predictor
predictor.fit(predictor.read_replays(sys.argv[1]))
print(peak_resident_megabytes())
"""


def run() -> Iterator[Figure]:
    file = real_file("replays/ranked_games.csv.gz")
    yield from _fitting(file)
    yield from _predicting(file)
    yield from accuracy(file)


def _fitting(file: Path) -> Iterator[Figure]:
    def learn(path: Path) -> float:
        return seconds(lambda: predictor.fit(predictor.read_replays(path)), 1)

    # In turns, so that a busy spell on the machine slows both.
    rounds = [(seconds(lambda: pd.read_csv(file), 1), learn(file)) for _ in range(4)]
    baseline, once = map(min, zip(*rounds, strict=True))
    yield Figure(
        "Read 1.46 million plays and fit, against `pandas.read_csv`",
        f"{once / baseline:.1f}× ({duration(once)})",
        "at most 12×",
        once <= 12 * baseline,
    )
    yield from _memory("Peak memory of that process", file, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        larger = ten_times(file, Path(folder) / "larger.csv.gz")
        tenfold = learn(larger)
        yield Figure(
            "Ten times the games, against once",
            f"{tenfold / once:.1f}× ({duration(tenfold)})",
            "at most 12×",
            tenfold <= 12 * once,
        )
        yield from _memory("Peak memory with ten times the games", larger, 8)


def _memory(what: str, file: Path, most_gigabytes: float) -> Iterator[Figure]:
    if sys.platform == "linux":
        report = subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, file], cwd=ROOT)
        peak = float(report) / 1000
        yield Figure(what, f"{peak:.2f} GB", f"under {most_gigabytes} GB", peak < most_gigabytes)


def ten_times(file: Path, larger: Path) -> Path:
    """Each copy has its own ids and years, or it would be dropped as a duplicate."""
    header, rows = gzip.decompress(file.read_bytes()).split(b"\n", 1)
    with gzip.open(larger, "wb", compresslevel=1) as out:
        out.write(header + b"\n")
        for copy in range(10):
            moved = rows.replace(b",2017-", b",%d-" % (2017 + 4 * copy))
            moved = moved.replace(b",2016-", b",%d-" % (2016 + 4 * copy))
            out.writelines(b"%d-%s" % (copy, line) for line in io.BytesIO(moved))
    return larger


def _predicting(file: Path) -> Iterator[Figure]:
    from streamlit.testing.v1 import AppTest

    seen = ["Doomsayer", "Arcane Intellect"]
    sample, model = Material().fit().model, predictor.fit(predictor.read_replays(file))
    page = AppTest.from_file(str(ROOT / "pages" / "predictor.py"), default_timeout=120).run()
    drawing = seconds(page.run, 10) - seconds(lambda: predictor.forecast(sample, "Mage", seen, 4))
    forecast = seconds(lambda: predictor.forecast(model, "Mage", seen, 4), 20)
    yield Figure(
        "A full forecast, against the Python that draws it",
        f"{forecast / drawing:.2f}× ({duration(forecast)})",
        "under 1×",
        forecast < drawing,
    )
