"""The turn solver against real decks and against turns that the game client logged."""

import gzip
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import (
    Figure,
    duration,
    peak_megabytes,
    processor_seconds,
    real_file,
)
from benchmarks.real_turns import FILE, LoggedTurn, judge, read_turns
from engine.board import solve_turn
from engine.board.cards.library import entries, find, related, table
from engine.hearthstone.decks import read_code
from engine.matches import Rules, solve_match

DECKS = "decks/standard_diamond_2026_06.json.gz"

_TIMED_EVERY = 12
"""Of the logged turns, one in this many is timed."""


def run() -> Iterator[Figure]:
    yield from _cards()
    yield from _reproduced()
    yield from _lethals(turn for turn in read_turns(real_file(FILE)) if turn.lethal)
    yield from _speed(read_turns(real_file(FILE), _TIMED_EVERY))


def slots(path: Path) -> Counter[str]:
    """The copies of each card in the lists, weighted by games."""
    played: Counter[str] = Counter()
    for stats in json.loads(gzip.decompress(path.read_bytes()))["deckStats"]:
        if deck := read_code(stats["decklist"]):
            played.update({card.name: n * stats["totalGames"] for card, n in deck.cards})
    return played


def is_modelled(name: str) -> bool:
    """In hand and in play, along with every card that it makes."""
    card = find(name)
    return card.modelled_in_hand and all(each.modelled_in_play for each in related(card))


def _cards() -> Iterator[Figure]:
    played = slots(real_file(DECKS))

    def share(names: Iterable[str]) -> float:
        return sum(played[name] for name in names) / played.total()

    modelled = set(filter(is_modelled, played))
    yield _share("Slots of Standard decks that are modelled (in-sample)", share(modelled), 0.9)
    for what, words in (
        ("get or Discover an unknown card, which is a blank", {"discover", "get_unknown"}),
        ("may summon a random minion, which has no text", {"random_minion"}),
    ):
        names = (name for name in modelled if any(c.words & words for c in related(find(name))))
        yield _share(f"Of all slots, modelled ones that {what}", share(names))
    collectible = [name for name, row in table().items() if "collectible" in row.tags]
    standard = [name for name in collectible if "standard" in table()[name].tags]
    counts = (
        f"{sum(map(is_modelled, names)):,} of {len(names):,}" for names in (standard, collectible)
    )
    yield Figure("Collectible cards modelled: Standard; all", "; ".join(counts))
    yield Figure("Definitions written card by card", f"{len(entries()):,}")


def _reproduced() -> Iterator[Figure]:
    untouched, killing, chances = judge(read_turns(real_file(FILE)))
    yield _share(
        f"Of {len(untouched):,} attacks that no text touched, reproduced", np.mean(untouched), 0.995
    )
    yield _share(
        f"Of {len(killing):,} killing turns, reproduced whole (in-sample)", np.mean(killing), 0.8
    )
    yield _share(
        f"Mean chance given to what happened, over their {len(chances):,} actions (in-sample)",
        np.mean(chances),
    )


def _lethals(turns: Iterable[LoggedTurn]) -> Iterator[Figure]:
    chances = np.array([solve_turn(turn.start(), "lethal").chance for turn in turns])
    yield Figure(
        f"Of {len(chances)} lethal turns, a lethal is found; a certain one (in-sample)",
        f"{np.mean(chances > 0):.1%}; {np.mean(chances == 1):.1%}",
    )


def _speed(turns: Iterable[LoggedTurn]) -> Iterator[Figure]:
    starts = [turn.start() for turn in turns if turn.hand_is_shown]
    winrates = np.random.default_rng(0).uniform(0.3, 0.7, (5, 5))
    solve_a_match = partial(solve_match, winrates, Rules(bans=1))
    slowest = (0.0, partial(solve_turn, starts[0]))
    for goal in ("lethal", "clear"):
        times, matches, proved = [], [], []
        for start in starts:  # one run each, in turns
            matches.append(processor_seconds(solve_a_match))
            solve, began = partial(solve_turn, start, goal), time.process_time()
            proved.append(solve().exact)
            times.append(time.process_time() - began)
            slowest = max(slowest, (times[-1], solve), key=lambda timed: timed[0])
        match = float(np.median(matches))
        yield _share(f"`{goal}` on {len(starts)} real turns: proved best", np.mean(proved), 0.95)
        for what, share, most in (("median", 50, 10), ("95th percentile", 95, 150)):
            taken = float(np.percentile(times, share))
            measured = f"{taken / match:.1f} matches ({duration(taken)})"
            yield Figure(f"`{goal}`: {what}", measured, f"{most} matches", taken <= most * match)
    megabytes = peak_megabytes(slowest[1])
    measured = f"{duration(slowest[0])}, {megabytes:.0f} MB"
    yield Figure("The slowest of those turns", measured, "500 MB", megabytes < 500)


def _share(what: str, share: float | np.floating, least: float = 0.0) -> Figure:
    target = f"{100 * least:g}%" if least else ""
    return Figure(
        what, f"{share:.2%}" if least > 0.99 else f"{share:.1%}", target, bool(share >= least)
    )
