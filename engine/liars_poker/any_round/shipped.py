"""The rounds of a full deck, solved beforehand by `scripts/build_poker_strategies.py`.

Each file is MessagePack, compressed by xz: the bounds, and the arrays of `Strategies` as
little-endian 16-bit numbers. Those that mostly rise are stored as differences, which pack better.
"""

import lzma
from pathlib import Path

import msgspec
import numpy as np

from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.any_round.strategies import Strategies
from engine.liars_poker.rounds import Round
from engine.paths import DATA

FOLDER = DATA / "liars_poker"

_NUMBER = "<i2"


class _File(msgspec.Struct):
    low: float
    high: float
    parts: bytes
    differences: list[bytes]


def path_of(round: Round) -> Path:
    return FOLDER / f"{round.rule}-{round.opener_cards}v{round.other_cards}.xz"


def load(round: Round) -> Equilibrium:
    file = msgspec.msgpack.decode(lzma.decompress(path_of(round).read_bytes()), type=_File)
    parents, bids, nodes, hands = (
        np.frombuffer(each, _NUMBER).cumsum() for each in file.differences
    )
    parts = np.frombuffer(file.parts, _NUMBER).astype(np.intp)
    return Equilibrium(
        file.low, file.high, round, Strategies(round, parents, bids, nodes, hands, parts)
    )


def save(strategies: Strategies, low: float, high: float) -> None:
    rising = strategies.parents, strategies.bids, strategies.nodes, strategies.hands
    differences = [
        np.diff(each, prepend=0).astype(_NUMBER, casting="same_value").tobytes() for each in rising
    ]
    file = _File(low, high, strategies.parts.astype(_NUMBER).tobytes(), differences)
    path_of(strategies.round).write_bytes(lzma.compress(msgspec.msgpack.encode(file)))
