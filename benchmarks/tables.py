"""How often a real list that was held out gets its own label back."""

import gzip
import io
import json
from collections.abc import Iterator
from random import Random

from benchmarks.measure import Figure, real_file
from engine.predictor import read_lists

FOLDS = 5
TARGET = 0.95


def held_out_shares(seed: int = 0) -> list[float]:
    """For each fifth of the lists, the share that the other four name rightly. No name is wrong."""
    file = real_file("decks/standard_diamond_2026_06.json.gz")
    entries = json.loads(gzip.decompress(file.read_bytes()))["deckStats"]
    Random(seed).shuffle(entries)
    shares = []
    for fold in range(FOLDS):
        known = [entry for k, entry in enumerate(entries) if k % FOLDS != fold]
        lists = read_lists(io.BytesIO(json.dumps(known).encode()))
        right = [lists.name(e["decklist"]) == e["archetypeName"] for e in entries[fold::FOLDS]]
        shares.append(sum(right) / len(right))
    return shares


def run() -> Iterator[Figure]:
    shares = held_out_shares()
    yield Figure(
        "Held-out lists named rightly, each fifth in turn",
        f"{sum(shares) / FOLDS:.1%} ({min(shares):.1%} to {max(shares):.1%})",
        f"{TARGET:.0%} at least",
        min(shares) >= TARGET,
    )
