"""Conquest and Last Hero Standing matches: what to bring, shield, ban and queue."""

from engine.matches.events.odds import event_odds
from engine.matches.lineups.field import popularity_by_games
from engine.matches.lineups.ranking import rank_lineups
from engine.matches.matchups import Matchups
from engine.matches.reading.field_files import read_field
from engine.matches.reading.table_files import read_matchups
from engine.matches.rules import Move, Position, Rules
from engine.matches.solver.solution import Decision, Solution, solve_match

__all__ = [
    "Decision",
    "Matchups",
    "Move",
    "Position",
    "Rules",
    "Solution",
    "event_odds",
    "popularity_by_games",
    "rank_lineups",
    "read_field",
    "read_matchups",
    "solve_match",
]
