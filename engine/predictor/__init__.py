"""What an opponent's deck holds and will play, learnt from replays and deck lists."""

from engine.hearthstone.list_files import read_lists
from engine.predictor.backtests import backtest
from engine.predictor.forecasts import forecast
from engine.predictor.model import fit
from engine.replays import read_replays

__all__ = ["backtest", "fit", "forecast", "read_lists", "read_replays"]
