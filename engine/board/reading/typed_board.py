"""Everything that the player has entered, as typed, and its form in a URL."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from engine.board.goals import goals_for
from engine.board.reading.fields import about
from engine.board.reading.held_cards import TARGET, UNPLAYED, HeldCard
from engine.board.reading.notation import read_side
from engine.board.scenario import MOST_CARDS, Card, Scenario
from engine.errors import InputError, quoted
from engine.storage.links import LinkForm

FULL_MANA = 10


@dataclass(frozen=True)
class TypedBoard:
    """Any text will do. Only `board` and `scenario` refuse, so nothing typed is lost."""

    enemy: str = ""
    hero: str = ""
    mine: str = ""
    me: str = ""
    spell: str = ""
    mana: str = ""
    goal: str = ""
    card: tuple[str, ...] = ()
    """The hand, as `HeldCard` writes it."""

    @cached_property
    def hand(self) -> tuple[HeldCard, ...]:
        return tuple(map(HeldCard.read, self.card[: MOST_CARDS + 1]))  # one more says "too many"

    def board(self) -> Scenario:
        """The two sides and Spell Damage, without the cards."""
        with about("Enemy side"):
            enemy = read_side(self.hero, self.enemy)
        with about("My side"):
            friendly = read_side(self.me, self.mine)
        return Scenario(enemy, friendly, spell_damage=_whole("Spell Damage", self.spell, 0))

    def scenario(self) -> Scenario:
        """The board and the cards that are played, in order."""
        whole = self._with_every_card()
        return whole.playing(*compress(whole.cards, (held.played for held in self.hand)))

    def search(self) -> tuple[Scenario, int, str]:
        """The arguments of `best_plays`, which stay the same when the hand is only rearranged."""
        whole = self._with_every_card()
        hand = sorted((card.at(None) for card in whole.cards), key=lambda c: (c.name, repr(c)))
        return whole.playing(*hand), _whole("Mana", self.mana, FULL_MANA), self.chosen_goal()

    def chosen_goal(self) -> str:
        """The goal, or the first on offer if the board has changed under it."""
        offered = goals_for(self.board())
        return self.goal if self.goal in offered else offered[0]

    def following(self, cards: Sequence[Card]) -> "TypedBoard":
        """With these cards of the hand played as given, and the rest left unplayed."""
        board, rest, played = self.board(), list(self.hand), []
        for card in cards:
            held = next(held for held in rest if held.card(board).at(card.target) == card)
            rest.remove(held)
            played.append(held.edited(UNPLAYED, None).edited(TARGET, card.target))
        return self.holding([*played, *(held.edited(UNPLAYED, "1") for held in rest)])

    def _with_every_card(self) -> Scenario:
        board = self.board()
        return board.playing(*(held.card(board) for held in self.hand))

    def holding(self, hand: Sequence[HeldCard]) -> "TypedBoard":
        return replace(self, card=tuple(map(str, hand)))

    def with_card(self, name: str) -> "TypedBoard":
        return self.holding([*self.hand, HeldCard(name)])

    def without_card(self, place: int) -> "TypedBoard":
        return self.holding(self.hand[:place] + self.hand[place + 1 :])

    def with_card_earlier(self, place: int) -> "TypedBoard":
        hand = list(self.hand)
        hand[place - 1 : place + 1] = hand[place - 1 : place + 1][::-1]
        return self.holding(hand)

    def with_card_edited(self, place: int, setting: str, value: str | None) -> "TypedBoard":
        return self.holding(
            [
                held.edited(setting, value) if k == place else held
                for k, held in enumerate(self.hand)
            ]
        )


def _whole(what: str, text: str, default: int) -> int:
    digits = text.strip().removeprefix("+")
    if digits and not digits.isdecimal():
        raise InputError(f"{what} must be a whole number, not {quoted(text)}.")
    return int(digits or default)


LINK = LinkForm(TypedBoard)
EXAMPLE = TypedBoard(enemy="2 2 1", hero="21", card=("Cinderstorm",))
"""The original article's board."""
