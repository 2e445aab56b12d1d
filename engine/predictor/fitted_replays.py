"""Replays together with the model fitted to them: one visitor's upload, or the sample."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.paths import DATA
from engine.predictor.model import Model, fit
from engine.progress import Progress, silent, stage
from engine.replays import Replays, read_replays

SAMPLE_FILE = DATA / "simulated_replays.csv.gz"


@dataclass(frozen=True, eq=False)
class FittedReplays:
    replays: Replays
    model: Model


class _Upload(io.BytesIO):
    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self.name = name


def learn(
    files: Sequence[tuple[str, bytes]], columns: Mapping[str, str], progress: Progress = silent
) -> FittedReplays:
    """Read the named files and fit the default model."""
    uploads = [_Upload(name, content) for name, content in files]
    replays = read_replays(uploads, stage(progress, 0, 0.4), columns=columns)
    return FittedReplays(replays, fit(replays, stage(progress, 0.4, 1)))


def learn_sample() -> FittedReplays:
    return learn([(SAMPLE_FILE.name, SAMPLE_FILE.read_bytes())], {})
