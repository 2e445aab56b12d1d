"""How one lineup fares against each lineup of the field, and over a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from engine.matches.lineups.field import Lineup
from engine.matches.matchups import Matchups
from engine.matches.rules import Decks, Move, Rules
from engine.matches.solver.matrix_games import MIX_DIGITS, TIE
from engine.matches.solver.solution import Decision, solve_match
from engine.progress import Progress, silent

Mix = dict[Lineup, float]
"""How often to choose each set of decks, likeliest first."""


@dataclass(frozen=True)
class Pairing:
    opponent: Lineup
    share: float
    win_rate: float
    shield: Mix
    bans: dict[Lineup, Mix]
    """The ban for each shield of theirs, likeliest first, given my likeliest shield."""

    @property
    def ban(self) -> Mix:
        return next(iter(self.bans.values()), {})


def pair_against(
    table: Matchups,
    lineup: Lineup,
    field: Mapping[Lineup, float],
    rules: Rules,
    progress: Progress = silent,
) -> list[Pairing]:
    """The result, shield and ban against each opposing lineup, in the field's order."""
    pairings = []
    for done, (opponent, share) in enumerate(field.items()):
        progress(done / len(field))
        solution = solve_match(table.between(lineup, opponent).winrates, rules)
        first = solution.decision()
        shield: Mix = {}
        bans: dict[Lineup, Mix] = {}
        if first.position.phase == "ban":
            bans[()] = _my_mix(first, opponent)
        elif first.position.phase == "shield":
            shield = _my_mix(first, lineup)
            for option in (-first.their_mix.round(MIX_DIGITS)).argsort(kind="stable"):
                theirs = first.their_options[option]
                position = solution.match.after(first.position, Move(first.my_likeliest, theirs))
                bans[named(theirs, opponent)] = _my_mix(solution.decision(position), opponent)
        pairings.append(Pairing(opponent, share, solution.value, shield, bans))
    return pairings


def record_chances(win_rate: float, rounds: int) -> list[float]:
    """The chance of exactly k match wins, if each round's opponent is drawn anew from the field."""
    return [
        comb(rounds, k) * win_rate**k * (1 - win_rate) ** (rounds - k) for k in range(rounds + 1)
    ]


def named(decks: Decks, lineup: Lineup) -> Lineup:
    return tuple(lineup[deck] for deck in decks)


def _my_mix(decision: Decision, lineup: Lineup) -> Mix:
    return {
        named(decision.my_options[option], lineup): float(decision.my_mix[option])
        for option in (-decision.my_mix.round(MIX_DIGITS)).argsort(kind="stable")
        if decision.my_mix[option] > TIE
    }
