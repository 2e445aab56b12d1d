"""The rivals on offer, by the names that links hold."""

from typing import Literal

from engine.dominion.simulated.strategies import BigMoney, Contester, DukePlayer, Strategy

RivalName = Literal[
    "Big Money Ultimate",
    "Smithy Big Money",
    "Smithy Ultimate",
    "Duchy contester",
    "Another Duke player",
]
CONTESTER: RivalName = "Duchy contester"
DUKE_RIVAL: RivalName = "Another Duke player"


def rival_named(name: RivalName, duke_player: DukePlayer) -> Strategy:
    if name == DUKE_RIVAL:
        return duke_player
    return Contester() if name == CONTESTER else BigMoney(name)
