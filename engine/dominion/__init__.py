"""Dominion's Duke/Duchy strategy: what to buy next, and how a buy order fares in full games.

Exact: `advise` and `expected_points` (an uncertain end, and rivals who take cards by chance),
`solve_contest` (a rival who plays perfectly) and `plan_purchases` (the original puzzle).
Sampled: `simulate` and `search_thresholds`.
"""

from engine.dominion.buy_orders import BuyOrder
from engine.dominion.exact.advisor import advise, expected_points
from engine.dominion.exact.contest import solve_contest
from engine.dominion.exact.puzzle import plan_purchases
from engine.dominion.position import Outlook, Position
from engine.dominion.simulated.results import simulate
from engine.dominion.simulated.strategies import BigMoney, DukePlayer
from engine.dominion.simulated.threshold_search import search_thresholds

__all__ = [
    "BigMoney",
    "BuyOrder",
    "DukePlayer",
    "Outlook",
    "Position",
    "advise",
    "expected_points",
    "plan_purchases",
    "search_thresholds",
    "simulate",
    "solve_contest",
]
