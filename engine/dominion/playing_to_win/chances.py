"""My chance of winning from a position: exact where it is certain, and otherwise sampled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from engine.dominion.game import Game, Result
from engine.dominion.playing_to_win.plans import plans_against
from engine.dominion.playing_to_win.playouts import NO_GAMES, Tally, play_out
from engine.dominion.playing_to_win.watching_the_score import ScoreWatcher
from engine.dominion.simulated.results import BATCH, Z
from engine.dominion.simulated.strategies import Strategy

MARGIN = 0.01
_FIRST_ROUND = 0.25
"""As a share of the games that an even chance needs. A lopsided one needs no more."""
_SPARE = 1.04
"""A later round plays a few more games than seem enough, so as to be the last."""


@dataclass(frozen=True)
class Chance:
    win: float
    tie: float
    margin: float
    """Of `win`, at 95%. It is 0 only where the result is certain."""
    lead: float
    """At the end, on average."""
    plan: Strategy
    """What I follow for the rest of the game."""


def win_chances(
    games: Sequence[Game], rival: Strategy, margin: float = MARGIN, seed: int = 0
) -> list[Chance]:
    """Before the next hand is drawn, with whichever of my plans does best from each position."""
    plans = plans_against(rival)
    found = chances([(game, plan) for game in games for plan in plans], rival, margin, seed)
    return [
        max(found[first : first + len(plans)], key=lambda chance: (chance.win, chance.lead))
        for first in range(0, len(found), len(plans))
    ]


def chances(
    starts: Sequence[tuple[Game, Strategy]], rival: Strategy, margin: float, seed: int
) -> list[Chance]:
    """Each game is played out with my plan beside it, in rounds, until its margin is met."""
    tallies = [NO_GAMES] * len(starts)
    unsure = [place for place, (game, _) in enumerate(starts) if not game.is_over]
    games = ceil(_FIRST_ROUND * (Z / 2 / margin) ** 2)
    for round_ in count():
        playing = [(starts[place][0], ScoreWatcher(starts[place][1])) for place in unsure]
        played = play_out(playing, ScoreWatcher(rival), min(games, BATCH), (seed, round_))
        for place, tally in zip(unsure, played, strict=True):
            tallies[place] += tally
        unsure = [p for p in unsure if starts[p][0].result is None and tallies[p].margin > margin]
        if not unsure:
            break
        games = max(_games_short(tallies[place], margin) for place in unsure)
    return [_chance(*start, tally) for start, tally in zip(starts, tallies, strict=True)]


def _games_short(tally: Tally, margin: float) -> int:
    return ceil(tally.games * (_SPARE * (tally.margin / margin) ** 2 - 1))


def _chance(game: Game, plan: Strategy, tally: Tally) -> Chance:
    lead = tally.total_lead / tally.games if tally.games else game.lead
    if game.result is None:
        return Chance(tally.win_rate, tally.tie_rate, tally.margin, lead, plan)
    return Chance(
        float(game.result is Result.WIN), float(game.result is Result.TIE), 0.0, lead, plan
    )
