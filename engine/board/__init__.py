"""The odds that Hearthstone's random and area damage clears a board, and the best way to play it.

>>> minion = {"hero": 30, "minions": [{"health": 1}]}
>>> missiles = {"op": "split", "n": 3, "pool": "enemies"}
>>> round(board_odds(read_scenario({"enemy": minion, "effects": [missiles]})).clear, 9)
0.875
"""

from engine.board.odds import Odds, board_odds
from engine.board.plays import Play, Ranking, best_plays
from engine.board.reading.schema import read_scenario
from engine.board.scenario import Scenario

__all__ = ["Odds", "Play", "Ranking", "Scenario", "best_plays", "board_odds", "read_scenario"]
