"""What a player has entered about one opponent, and its form in a link."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from engine.hearthstone.cards import MOST_MANA
from engine.hearthstone.classes import find_class
from engine.predictor.forecasts import Forecast, forecast
from engine.predictor.model import ClassModel, Model
from engine.replays.formats.card_lists import on_curve
from engine.storage.links import LinkForm

MOST_TURNS = 45
MOST_MANA_TO_SPEND = 2 * MOST_MANA
SECOND_COPY = " (2nd)"

_MOST_CARDS = 60


@dataclass(frozen=True)
class Opponent:
    """Any value will do, with any model. What is `None` follows from the rest."""

    hero_class: str = ""
    card: tuple[str, ...] = ()
    """In the order played, a second copy as a second entry."""
    turn: Annotated[int, Meta(ge=0, le=MOST_TURNS)] | None = None
    mana: Annotated[int, Meta(ge=0, le=MOST_MANA_TO_SPEND)] | None = None

    @property
    def seen(self) -> tuple[str, ...]:
        return self.card[:_MOST_CARDS]

    @property
    def turns_taken(self) -> int:
        """The turn as set, or else the first by which the cards would usually have been paid."""
        if self.turn is not None or not self.card:
            return self.turn or 0
        return int(on_curve([("", name, "") for name in self.seen], MOST_TURNS)[-1][0])

    def class_in(self, model: Model) -> ClassModel:
        """The class as chosen or, if the model lacks it, the commonest."""
        commonest = max(model.by_class.values(), key=lambda own: len(own.games))
        return model.by_class.get(find_class(self.hero_class) or "", commonest)

    def forecast(self, model: Model) -> Forecast:
        return forecast(model, self.class_in(model).hero_class, self.seen, self.turns_taken)

    def labels(self) -> list[str]:
        """The cards seen as a list box shows them, in which no two entries may be alike."""
        labels = (
            name + SECOND_COPY if name in self.seen[:place] else name
            for place, name in enumerate(self.seen)
        )
        return list(dict.fromkeys(labels))

    def choices(self, own: ClassModel) -> list[str]:
        """The `labels` that can be entered."""
        cards = own.games.cards
        seconds = (c.name + SECOND_COPY for c in cards if c.name in self.seen and c.most_copies > 1)
        return list(dict.fromkeys([*(card.name for card in cards), *seconds, *self.labels()]))

    def with_labels(self, labels: Sequence[str], hero_class: str) -> "Opponent":
        """The class is fixed with the cards, since the commonest may change."""
        cards = tuple(label.removesuffix(SECOND_COPY) for label in labels)
        return replace(self, hero_class=hero_class, card=cards, mana=None)

    def with_turn(self, turn: int | None) -> "Opponent":
        return replace(self, turn=turn, mana=None)

    def with_mana(self, mana: int | None) -> "Opponent":
        return replace(self, mana=mana)

    def next_game(self, hero_class: str) -> "Opponent":
        return Opponent(hero_class)


LINK = LinkForm(Opponent)
EXAMPLE = Opponent("Mage", ("Doomsayer", "Arcane Intellect", "Frost Nova"))
