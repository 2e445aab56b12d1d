"""The game of Dominion that was followed last."""

from collections.abc import Iterator
from contextlib import suppress

from engine import InputError
from engine.dominion.cards import COST, Card
from engine.dominion.entered.planner import EXAMPLE, LINK
from engine.storage.memory import Memory
from engine.storage.positions import PositionHistory
from pages._ui import cards
from pages._ui.home.tiles import Work


def works(memory: Memory) -> Iterator[Work]:
    entered = PositionHistory("dominion", LINK, EXAMPLE, memory).value
    if entered.record in ("", EXAMPLE.record):
        return
    with suppress(InputError):  # its own page says what is wrong with it
        game = entered.game()
        piles = (
            cards.card(card, COST[card], f"{game.left[card]} left", currency="coins")
            for card in (Card.DUCHY, Card.DUKE, Card.PROVINCE)
        )
        title = "Points: yours {}, theirs {}".format(*game.scores)
        yield Work("duke-duchy", title, cards.row(piles, "The supply"))
