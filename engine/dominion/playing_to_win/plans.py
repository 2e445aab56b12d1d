"""The buy lists that I may follow in playouts: one for Dukes and one for Provinces."""

from functools import partial

from engine.dominion.buy_orders import BuyOrder
from engine.dominion.simulated.strategies import BigMoney, Contester, DukePlayer, Strategy

_dukes = partial(DukePlayer, smithies=1, coppers=False)
# What `search_thresholds` finds against each rival.
_DUKES_AGAINST: dict[Strategy, DukePlayer] = {
    BigMoney.ULTIMATE: _dukes(BuyOrder(), coins=22, provinces_below=4, estates_at=6),
    BigMoney.SMITHY: _dukes(BuyOrder(7, lead=3), coins=20, provinces_below=4, estates_at=3),
    BigMoney.SMITHY_ULTIMATE: _dukes(BuyOrder(7), coins=20, provinces_below=5, estates_at=5),
    Contester(): _dukes(BuyOrder(lead=6), coins=17, coppers=True),
}
STRONG_DUKE_PLAYER = _dukes(BuyOrder(7, lead=5), coins=16, coppers=True)
"""The best found against the standard Duke player."""


def thresholds_against(rival: Strategy) -> DukePlayer:
    return _DUKES_AGAINST.get(rival, STRONG_DUKE_PLAYER)


def plans_against(rival: Strategy) -> tuple[Strategy, ...]:
    """A deck of Provinces gains little from Dukes, so it needs a plan of its own."""
    return thresholds_against(rival), Contester()
