"""The engine's answers for the open workspace: kept between reruns, and run apart when long."""

from collections.abc import Hashable
from functools import partial

from engine.matches import Position, Solution, solve_match
from engine.matches import certainty as certainties
from engine.matches.certainty import Certainty, Practice
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.metagame import LineupMix, lineup_equilibrium, round_workload
from engine.matches.lineups.pairings import Pairing, pair_against
from engine.matches.lineups.ranking import Ranking, search_lineups, search_workload, with_lineup
from engine.matches.posterior import Posterior
from engine.matches.solver.workload import games_in
from engine.matches.workspace.model import Workspace
from pages._ui.background import compute

# Work below these sizes takes about a fifth of a second, which is less than starting a worker.
_QUICK_GAMES = 600_000
_QUICK_SOLUTION_GAMES = 5_000  # a table full of ties is slow to even out
_QUICK_PAIRINGS = 40
_USUAL_EQUILIBRIUM_ROUNDS = 20

Shares = dict[Lineup, float]


def solution(workspace: Workspace) -> Solution:
    quick = games_in(workspace.match) < _QUICK_SOLUTION_GAMES
    work = partial(solve_match, workspace.pairing.winrates, workspace.rules)
    inputs = workspace.pairing.fingerprint, workspace.rules
    return compute("matches-solution", inputs, work, "Solving the match…", quick=quick)


def certainty_is_quick(workspace: Workspace) -> bool:
    return certainties.match_workload(workspace.match) < _QUICK_GAMES


def match_certainty(workspace: Workspace, position: Position) -> Certainty:
    posterior = workspace.posterior.between(workspace.mine, workspace.theirs)
    return compute(
        f"matches-certainty-{position.phase}",
        (_beliefs(posterior), workspace.rules, position),
        partial(certainties.match_certainty, posterior, workspace.rules, position),
        "Drawing tables that could be the true one…",
        quick=certainty_is_quick(workspace),
    )


def match_practice(workspace: Workspace, position: Position) -> list[Practice]:
    posterior = workspace.posterior.between(workspace.mine, workspace.theirs)
    return compute(
        "matches-practice",
        (_beliefs(posterior), workspace.rules, position),
        partial(certainties.match_practice, posterior, workspace.rules, position),
        "Weighing each matchup…",
        quick=games_in(workspace.match) * posterior.means.size < _QUICK_GAMES,
    )


def field_shares(workspace: Workspace, field: Field) -> Shares:
    inputs = tuple(field.weights.items()), repr(workspace.limits.for_opponent())
    return compute(
        "matches-field", inputs, partial(field.lineups, workspace.limits), "", quick=True
    )


def ranking(workspace: Workspace, field: Shares, chosen: Lineup) -> Ranking:
    question = workspace.adjusted, field, workspace.rules, workspace.limits
    inputs: Hashable = _question(workspace, field), repr(workspace.limits)
    found = compute(
        "matches-ranking",
        inputs,
        partial(search_lineups, *question),
        "Ranking every lineup…",
        quick=search_workload(*question) < _QUICK_GAMES,
    )
    for whose, lineup in (("own", workspace.mine), ("chosen", chosen)):
        if found.screened and lineup:
            inputs = inputs, lineup
            work = partial(with_lineup, found, lineup, *question)
            found = compute(f"matches-ranking-{whose}", inputs, work, "Solving your lineup…")
    return found


def pairings(workspace: Workspace, lineup: Lineup, field: Shares) -> list[Pairing]:
    return compute(
        "matches-pairings",
        (_question(workspace, field), lineup),
        partial(pair_against, workspace.adjusted, lineup, field, workspace.rules),
        "Solving each pairing…",
        quick=len(field) <= _QUICK_PAIRINGS,
    )


def lineup_study(
    workspace: Workspace, lineups: list[Lineup], chosen: int, field: Shares
) -> tuple[Certainty, list[Practice]]:
    return compute(
        "matches-study",
        (_beliefs(workspace.posterior), _question(workspace, field), tuple(lineups), chosen),
        partial(
            certainties.lineup_study, workspace.posterior, lineups, field, workspace.rules, chosen
        ),
        "Drawing tables that could be the true one…",
    )


def lineup_mix(workspace: Workspace) -> LineupMix:
    question = workspace.adjusted, workspace.rules, workspace.limits
    return compute(
        "matches-mix",
        (_question(workspace, {}), repr(workspace.limits)),
        partial(lineup_equilibrium, *question),
        "Trading best responses until none gains…",
        quick=_USUAL_EQUILIBRIUM_ROUNDS * round_workload(*question) < _QUICK_GAMES,
    )


def _question(workspace: Workspace, field: Shares) -> Hashable:
    return workspace.adjusted.fingerprint, workspace.rules, tuple(field.items())


def _beliefs(posterior: Posterior) -> Hashable:
    return posterior.table.fingerprint, posterior.confidence, tuple(posterior.skill.items())
