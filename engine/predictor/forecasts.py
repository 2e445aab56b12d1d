"""All that the model can say about one opponent, and why."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.hearthstone.cards import MOST_MANA
from engine.predictor.deck_guess import DeckGuess, build_deck
from engine.predictor.histories import Floats, Integers
from engine.predictor.model import ClassModel, Model, checked_turn, ranked

_NOTABLE_PULL = 0.01
_DECK_CANDIDATES = 120
_LEAST_CANDIDATE_CHANCE = 1e-3


@dataclass(frozen=True, eq=False)
class Forecast:
    archetypes: pd.DataFrame
    """`archetype` and `chance`, likeliest first."""
    cards: pd.DataFrame
    """A row for each unseen card and each second copy of a card seen once, likeliest first:
    `card`, `copy` (1 or 2), `cost`, `played_later`, `in_deck`, and `because`, the seen card that
    raises its chance most."""
    evidence: pd.DataFrame
    """Each seen `card` and its `pull`: what it adds to the chance of the likeliest archetype."""
    deck: DeckGuess
    ignored: tuple[str, ...]
    """The names given that this class never played from a deck."""
    turn: int

    @property
    def mana_next_turn(self) -> int:
        return min(self.turn + 1, MOST_MANA)

    def affordable(self, mana: int) -> pd.DataFrame:
        """The rows of `cards` that cost no more than this."""
        return self.cards[self.cards["cost"] <= mana]


def forecast(model: Model, hero_class: str, seen: Iterable[str], turn: int) -> Forecast:
    """As `Model.predict`, with archetypes, second copies, reasons and a deck list."""
    own, turn = model.of_class(hero_class), checked_turn(turn)
    copies, ignored = own.tally(seen)
    names = np.array([card.name for card in own.games.cards], dtype=object)
    belief = own.timelines.belief(copies, turn)
    archetypes = (belief @ own.archetypes.of_kind)[0]
    likeliest = int(archetypes.argmax())
    later, in_deck = own.chances(copies, turn, belief)

    shown, shifts = np.flatnonzero(copies), _shifts(own, copies, turn)
    pulls = own.timelines.played_later(shifts, copies, turn)
    pulls[np.arange(len(shown)), shown] = 0  # no card explains its own second copy
    reasons = np.vstack([np.full(len(names), _NOTABLE_PULL), pulls]).argmax(axis=0)
    cards = pd.DataFrame(
        {
            "card": names,
            "copy": copies[0] + 1,
            "cost": pd.array([card.cost for card in own.games.cards], dtype="Int64"),
            "played_later": later[0],
            "in_deck": in_deck[0],
            "because": np.array(["", *names[shown]], dtype=object)[reasons],
        }
    )
    evidence = {"card": names[shown], "pull": shifts @ own.archetypes.of_kind[:, likeliest]}
    chances = {"archetype": own.archetypes.names, "chance": archetypes / archetypes.sum()}
    return Forecast(
        archetypes=ranked(pd.DataFrame(chances), "chance"),
        cards=ranked(cards[later[0] > 0], "played_later"),
        evidence=ranked(pd.DataFrame(evidence), "pull"),
        deck=_likeliest_deck(own, copies, belief[0], likeliest),
        ignored=ignored,
        turn=turn,
    )


def _shifts(own: ClassModel, copies: Integers, turn: int) -> Floats:
    """How each seen card moves the chance of each kind of deck.

    Two cards that say the same thing each add nothing to the other, so a card is credited with
    the mean of what it adds to all the others and what it says alone.
    """
    shown = np.flatnonzero(copies)
    unseen = (copies == 0).astype(np.float32)
    itself = (np.arange(copies.size) == shown[:, None]).astype(np.float32)

    def belief(heeded: Floats) -> Floats:
        return own.timelines.belief(copies, turn, heeded)

    added_last = belief(np.ones_like(unseen)) - belief(1 - itself)
    added_first = belief(unseen + itself) - belief(unseen)
    return (added_last + added_first) / 2


def _likeliest_deck(own: ClassModel, copies: Integers, belief: Floats, archetype: int) -> DeckGuess:
    """The cards seen, then the likeliest others for one archetype: a blend would be no deck."""
    kinds = belief * own.archetypes.of_kind[:, archetype]
    slots = np.array([own.contents.one @ kinds, own.contents.two @ kinds]) / kinds.sum()
    slots += copies > np.arange(2)[:, None]
    order = np.argsort(-slots, axis=None, kind="stable")[:_DECK_CANDIDATES]
    order = order[slots.flat[order] > _LEAST_CANDIDATE_CHANCE]
    wanted = [own.games.cards[slot % copies.size] for slot in order]
    return build_deck(own.hero_class, own.archetypes.names[archetype], wanted)
