"""A real game, as the record of what has happened in it.

The record has a letter for each turn, in order: the card bought, or `-` for none. A digit is any
other card, by the coins that it is worth. Two kinds of entry do not pass the turn: a card after
`a` or `b` is one more that I or the rival gained, and after `x` or `y` one that was trashed; `p`
is a pile of other cards running out.
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple, Self

from engine.dominion.cards import OTHER_CARDS, Card
from engine.dominion.entered.rivals import CONTESTER, RivalName, rival_named
from engine.dominion.game import Game
from engine.dominion.playing_to_win.plans import STRONG_DUKE_PLAYER
from engine.dominion.simulated.strategies import Strategy
from engine.errors import InputError, quoted
from engine.storage.links import LinkForm
from engine.storage.parts import Whole

Coins = Literal[0, 1, 2, 3, 4, 5, 6, 7, 8]
"""No card costs more."""
LONGEST_RECORD = 400

_CARDS: dict[str, str] = {
    "C": Card.COPPER,
    "S": Card.SILVER,
    "G": Card.GOLD,
    "E": Card.ESTATE,
    "D": Card.DUCHY,
    "P": Card.PROVINCE,
    "K": Card.DUKE,
    "M": Card.SMITHY,
    "U": Card.CURSE,
} | {str(coins): card for card, coins in OTHER_CARDS.items()}
_LETTERS = {card: letter for letter, card in _CARDS.items()}
_NOTHING, _PILE_EMPTIED = "-", "p"
_ENTRY = re.compile("[abxy]?.", re.DOTALL)


class Change(StrEnum):
    """To a deck, other than by the turn's one buy."""

    I_GAIN = "a"
    RIVAL_GAINS = "b"
    I_TRASH = "x"
    RIVAL_TRASHES = "y"

    def made(self, game: Game, card: str) -> Game:
        by_me = self in (Change.I_GAIN, Change.I_TRASH)
        gaining = self in _GAINS
        return game.after_gaining(card, by_me) if gaining else game.after_trashing(card, by_me)


_GAINS = (Change.I_GAIN, Change.RIVAL_GAINS)


class Step(NamedTuple):
    """A turn, and the game when the next begins. The first step is the deal."""

    bought: str | None
    game: Game


@dataclass(frozen=True)
class FollowedGame:
    record: str = ""
    went_first: bool = True
    coins: Coins | None = None
    """For my next buy. I hold that hand during the rival's turn, so it can be entered early."""
    against: RivalName = CONTESTER

    @cached_property
    def steps(self) -> list[Step]:
        if len(self.record) > LONGEST_RECORD:
            raise InputError(f"A game's record holds {LONGEST_RECORD} letters: start a new game.")
        steps = [Step(None, Game.opening(self.went_first))]
        for entry in _ENTRY.findall(self.record):
            bought, game = steps[-1]
            change, card = entry[:-1], _CARDS.get(entry[-1])
            if entry == _PILE_EMPTIED:
                steps[-1] = Step(
                    bought, replace(game, other_empty_piles=game.other_empty_piles + 1)
                )
            elif not card and entry != _NOTHING:
                raise InputError(f"The link's game has {quoted(entry)}, which stands for no card.")
            elif change and card:
                steps[-1] = Step(bought, Change(change).made(game, card))
            elif game.is_over:
                raise InputError(f"{card or 'A turn'} cannot be recorded: the game is over.")
            else:
                steps.append(Step(card, game.after_buying(card)))
        return steps

    def game(self) -> Game:
        return replace(self.steps[-1].game, coins=self.coins or 0)

    @property
    def turn(self) -> int | None:
        """Its number, which is unknown in a game that was joined under way."""
        from_the_deal = self.steps[0].game == Game.opening(self.went_first)
        return (len(self.steps) + 1) // 2 if from_the_deal else None

    @property
    def is_made_up(self) -> bool:
        """Whether it is the example, or was played on from there."""
        return self.record.startswith(EXAMPLE.record)

    @property
    def is_begun(self) -> bool:
        """Whether the player has recorded anything."""
        return self.record not in ("", EXAMPLE.record)

    @property
    def last_entry(self) -> str:
        """In a word or two."""
        entry = _ENTRY.findall(self.record)[-1]
        if entry == _PILE_EMPTIED:
            return "empty pile"
        card = entry_name(_CARDS.get(entry[-1]))
        return f"{'gained' if entry[0] in _GAINS else 'trashed'} {card}" if entry[1:] else card

    def with_coins(self, coins: Coins) -> Self:
        return replace(self, coins=coins)

    def assumed_rival(self) -> Strategy:
        return rival_named(self.against, STRONG_DUKE_PLAYER)

    def after_turn(self, card: str | None) -> Self:
        """Whoever's turn it is buys `card`, or nothing."""
        coins = None if self.game().my_turn else self.coins
        return replace(self, coins=coins)._recording(_LETTERS[card] if card else _NOTHING)

    def with_copies(self, card: str, copies: int, mine: bool) -> Self:
        """More are gained and fewer are trashed, unless that only corrects this turn's entries."""
        game = self.game()
        more = copies - (game.mine if mine else game.theirs)[card]
        changes = (
            (Change.I_GAIN, Change.I_TRASH) if mine else (Change.RIVAL_GAINS, Change.RIVAL_TRASHES)
        )
        wanted, opposite = (change + _LETTERS[card] for change in changes[:: 1 if more > 0 else -1])
        entries, correctable = _ENTRY.findall(self.record), self._since_the_last_buy()
        corrections = min(abs(more), correctable.count(opposite))
        kept = replace(self, record=_without_last(entries, opposite, corrections))
        return kept._recording(wanted * (abs(more) - corrections))

    def with_other_empty_piles(self, piles: int) -> Self:
        more = piles - self.game().other_empty_piles
        kept = _without_last(_ENTRY.findall(self.record), _PILE_EMPTIED, -more)
        return replace(self, record=kept)._recording(_PILE_EMPTIED * more)

    def with_turn(self, mine: bool) -> Self:
        """For a game that was joined under way."""
        return self if self.game().my_turn == mine else self._recording(_NOTHING)

    def with_first_player(self, mine: bool) -> Self:
        """Before any buy, since the record does not say whose each one was."""
        return self if len(self.steps) > 1 else replace(self, went_first=mine)

    def taken_back(self) -> Self:
        """Without the last entry. Unlike Undo, this serves whichever device made it."""
        return replace(self, record="".join(_ENTRY.findall(self.record)[:-1]))

    def new_game(self, went_first: bool = True) -> Self:
        return replace(self, record="", went_first=went_first, coins=None)

    def _since_the_last_buy(self) -> list[str]:
        latest_first = reversed(_ENTRY.findall(self.record))
        return list(takewhile(lambda entry: entry[1:] or entry == _PILE_EMPTIED, latest_first))

    def _recording(self, entries: str) -> Self:
        longer = replace(self, record=self.record + entries)
        longer.game()  # refuses what cannot have happened
        return longer


FOLLOWED_GAME = Whole("dominion-game", FollowedGame)
GAME_LINK = LinkForm(FollowedGame, "duke_")
EXAMPLE = FollowedGame(record="SSMMGSSGGGDGDPDDSDDP", coins=6)
"""A made-up game."""


def entry_name(card: str | None) -> str:
    return "other card" if card in OTHER_CARDS else str(card or "no buy")


def _without_last(entries: list[str], entry: str, copies: int) -> str:
    latest_first = entries[::-1]
    for _ in range(copies):
        latest_first.remove(entry)
    return "".join(reversed(latest_first))
