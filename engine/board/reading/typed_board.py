"""Everything that the player has entered, as typed, and its form in a URL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from engine.board.goals import goals_for
from engine.board.reading.fields import about
from engine.board.reading.held_cards import TARGET, UNPLAYED, HeldCard
from engine.board.reading.notation import read_side
from engine.board.scenario import MOST_CARDS, Card, Scenario
from engine.errors import InputError, quoted

LINES = ("enemy", "hero", "mine", "me", "spell", "mana", "goal")
"""The typed fields of an entry, which are also its names in a URL."""

FULL_MANA = 10
LONGEST_LINE = 300


@dataclass(frozen=True)
class Entry:
    """Any text makes an entry. Only `board` and `scenario` refuse, so nothing typed is lost."""

    enemy: str = ""
    hero: str = ""
    mine: str = ""
    me: str = ""
    spell: str = ""
    mana: str = ""
    goal: str = ""
    hand: tuple[HeldCard, ...] = ()

    @classmethod
    def from_query(cls, query: Mapping[str, Sequence[str]]) -> "Entry | None":
        """The entry in a URL's parameters, or None if they hold none."""
        if not any(query.get(name) for name in (*LINES, "card")):
            return None
        lines = {name: query[name][-1][:LONGEST_LINE] for name in LINES if query.get(name)}
        cards = query.get("card", ())[: MOST_CARDS + 1]  # one too many is enough to say so
        return cls(**lines, hand=tuple(map(HeldCard.read, cards)))

    def to_query(self) -> dict[str, list[str]]:
        """`enemy` is always there, to tell an empty board from a link that names no board."""
        query = {
            name: [getattr(self, name)] for name in LINES if getattr(self, name) or name == "enemy"
        }
        return query | ({"card": list(map(str, self.hand))} if self.hand else {})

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

    def following(self, cards: Sequence[Card]) -> "Entry":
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

    def holding(self, hand: Sequence[HeldCard]) -> "Entry":
        return replace(self, hand=tuple(hand))


def _whole(what: str, text: str, default: int) -> int:
    digits = text.strip().removeprefix("+")
    if digits and not digits.isdecimal():
        raise InputError(f"{what} must be a whole number, not {quoted(text)}.")
    return int(digits or default)


EXAMPLE = Entry(enemy="2 2 1", hero="21", hand=(HeldCard("Cinderstorm"),))
"""The original article's board."""
