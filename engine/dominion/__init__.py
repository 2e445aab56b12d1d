"""Dominion's Duke/Duchy strategy: what to buy next, and how a buy order fares in full games.

In a real game: `best_buy`, for a `Game`.
Exact: `advise` and `expected_points` (an uncertain end, and rivals who take cards by chance),
`solve_contest` (a rival who plays perfectly) and `plan_purchases` (the original puzzle).
Sampled: `simulate` and `search_thresholds`.
"""

from engine.dominion.buy_orders import BuyOrder
from engine.dominion.exact.advisor import advise, expected_points
from engine.dominion.exact.contest import solve_contest
from engine.dominion.exact.puzzle import plan_purchases
from engine.dominion.game import Game
from engine.dominion.playing_to_win.advice import best_buy
from engine.dominion.position import Outlook, Position
from engine.dominion.simulated.results import simulate
from engine.dominion.simulated.strategies import BigMoney, Contester, DukePlayer
from engine.dominion.simulated.threshold_search import search_thresholds

__all__ = [
    "BigMoney",
    "BuyOrder",
    "Contester",
    "DukePlayer",
    "Game",
    "Outlook",
    "Position",
    "advise",
    "best_buy",
    "expected_points",
    "plan_purchases",
    "search_thresholds",
    "simulate",
    "solve_contest",
]
