"""Cards and scores in a player's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.dominion.cards import OTHER_CARDS, counted_cards
from engine.dominion.entered.exact_models import NextBuyer
from engine.dominion.entered.followed_game import Step
from engine.dominion.entered.full_games import OWN
from engine.dominion.entered.rivals import CONTESTER
from engine.dominion.playing_to_win.chances import Chance
from engine.dominion.playing_to_win.reasons import named
from pages._ui.text import estimate, percent

_LONGEST_ALTERNATION = 8
_LABELS = {
    "The article's plan": "Four Duchies, then alternate",
    "Greedy": "Most points now",
    OWN: "Your own rules",
    CONTESTER: "Duchy blocker",
    NextBuyer.RIVAL: "They do",
    NextBuyer.ME: "You do",
}


def label(name: str) -> str:
    """An option on the page. Links hold its `name`, so that rewording it breaks none."""
    return _LABELS.get(name, str(name))


def runs(order: Iterable[str]) -> str:
    """`4 Duchies, Duke, Duchy, 2 Dukes`, with any long alternation summed up."""
    lengths = [(card, len(list(run))) for card, run in groupby(order)]
    parts = []
    for single, group in groupby(lengths, lambda run: run[1] == 1):
        names = [card if single else counted_cards(length, card) for card, length in group]
        if single and len(names) > _LONGEST_ALTERNATION:
            names = [f"{names[0]} and {names[1]} in turn for {len(names)} buys"]
        parts += names
    return ", ".join(parts)


def last_buy(steps: Sequence[Step]) -> str:
    """Who took the last of these turns, and what they bought."""
    bought, game = steps[-1]
    if len(steps) == 1:
        return ""
    card = "another card" if bought in OTHER_CARDS else named(bought)
    return f"{'They' if game.my_turn else 'You'} bought {card}."


def sampled(chance: float, margin: float) -> str:
    return f"{estimate(chance)} ± {100 * margin:.1f}"


def chance_to_win(chance: Chance) -> str:
    return (
        sampled(chance.win, chance.margin) if chance.margin else f"{percent(chance.win)} (certain)"
    )


def amount(points: float) -> str:
    """Expected points, which never read as none unless there are none."""
    return "<0.01" if 0 < points < 0.01 else f"{points:.2f}"
