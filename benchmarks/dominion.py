"""The Duke/Duchy planner: its simulator against pyminion, its search, and its exact solvers."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import pyminion_twin
from benchmarks.measure import Figure, duration, peak_megabytes, seconds, side_by_side
from engine import dominion
from engine.dominion import BigMoney, DukePlayer, Outlook, Position
from engine.dominion.buy_orders import named_orders
from engine.dominion.cards import LARGEST_PILE
from engine.dominion.simulated.results import MOST_GAMES, Results, compare

_OUR_GAMES = 200_000
_TWIN_GAMES, _TIMED_TWIN_GAMES = 3_000, 200
_RIVALS: dict[str, BigMoney | DukePlayer] = {
    **{str(rival): rival for rival in BigMoney},
    "a Duke player": DukePlayer(),
}


def run() -> Iterator[Figure]:
    for name, rival in _RIVALS.items():
        yield from _against_pyminion(name, rival)
    players = {name: DukePlayer(order) for name, order in named_orders().items()}
    for name, results in compare(players, BigMoney.ULTIMATE, _OUR_GAMES, seed=0).items():
        yield Figure(f"{name}: wins against {BigMoney.ULTIMATE}", _wins(results))
    for name, rival in _RIVALS.items():
        yield _search(name, rival)
    yield from _limits()


def _against_pyminion(name: str, rival: BigMoney | DukePlayer) -> Iterator[Figure]:
    me = DukePlayer()
    ours = partial(dominion.simulate, me, rival, _OUR_GAMES)
    twin = partial(pyminion_twin.play, me, rival, _TIMED_TWIN_GAMES, seed=0)
    our_time, twin_time = side_by_side(ours, twin)
    our_rate, twin_rate = _OUR_GAMES / our_time, _TIMED_TWIN_GAMES / twin_time
    yield Figure(
        f"Games a second against {name}, over pyminion's with its logging off",
        f"{our_rate / twin_rate:.0f}× ({our_rate:,.0f} against {twin_rate:.0f})",
        "at least 100×",
        our_rate >= 100 * twin_rate,
    )
    errors = pyminion_twin.play(me, rival, _TWIN_GAMES, seed=1).errors_from(ours())
    worst = max(errors, key=errors.__getitem__)
    yield Figure(
        f"Widest gap from {_TWIN_GAMES:,} pyminion games against {name}, of {len(errors)} averages",
        f"{errors[worst]:.1f} standard errors ({worst})",
        "under 3.5",
        errors[worst] < 3.5,
    )


def _search(name: str, rival: BigMoney | DukePlayer) -> Figure:
    start = time.perf_counter()
    found = dominion.search_thresholds(rival)
    taken = time.perf_counter() - start
    standard = dominion.simulate(DukePlayer(), rival, found.results.games)
    return Figure(
        f"Searched thresholds: wins against {name} on fresh games",
        f"{_wins(found.results)}, from {_wins(standard)}; "
        f"{found.games_searched:,} games in {duration(taken)}",
    )


def _limits() -> Iterator[Figure]:
    outlook = Outlook.lasting(20, duchy_chance=0.25, duke_chance=0.25)
    for pile in (8, LARGEST_PILE):
        start = Position(duchies_left=pile, dukes_left=pile, pile=pile)
        solvers: dict[str, Callable[[], object]] = {
            "Advice": partial(dominion.advise, start, outlook),
            "Contest": partial(dominion.solve_contest, start),
            "Puzzle": partial(dominion.plan_purchases, pile, pile),
        }
        for what, work in solvers.items():
            yield Figure(f"{what}, piles of {pile}", duration(seconds(work, repeats=3)))
    most = partial(dominion.simulate, DukePlayer(), BigMoney.ULTIMATE, MOST_GAMES)
    yield Figure(
        f"{MOST_GAMES:,} games",
        f"{duration(seconds(most, repeats=1))}, {peak_megabytes(most):.0f} MB",
    )


def _wins(results: Results) -> str:
    return f"{results.win_rate:.1%} ± {100 * results.margin:.1f}"
