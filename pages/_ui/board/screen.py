"""What every part of the page reads and acts on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, ParamSpec

from engine import InputError
from engine.board import Action
from engine.board.coaching.editing import blank, with_deck
from engine.board.coaching.following import Course, as_it_stands, course_of, making
from engine.board.coaching.my_deck import DECK, MyDeck
from engine.board.coaching.results import open_actions
from engine.board.reading.typed_board import EXAMPLE, LINK, TypedBoard
from pages._ui.state import owner
from pages._ui.state.address import Linked, open_position
from pages._ui.state.visit import digest, this_visit

P = ParamSpec("P")

_PICK = "board/pick"
REPLACING = "replacing"
"""The subject of a deck that took another's place, which is all that there is to undo."""


@dataclass(frozen=True)
class Pick:
    """The unit or card under the finger. It is no part of the position, so Undo passes over it."""

    action: Action
    """So far without a target."""
    aiming: bool
    """Whether the next tap on a target makes the move."""
    version: str
    """Of the position that it was made in."""


class Screen:
    def __init__(self) -> None:
        self.typed: Linked[TypedBoard] = open_position("board", LINK, EXAMPLE)
        self.kept_deck = owner.own_work(DECK, MyDeck())
        self._picks = this_visit().keep(_PICK, lambda: [owner.memory().recall(_PICK, Pick)])

    @property
    def deck(self) -> MyDeck:
        return self.kept_deck.value

    @property
    def entry(self) -> TypedBoard:
        """The board as it stands, after any moves."""
        return as_it_stands(self.typed.value)

    @property
    def course(self) -> Course | None:
        """None while something entered cannot be read."""
        try:
            return course_of(self.typed.value)
        except InputError:
            return None

    @property
    def pick(self) -> Pick | None:
        pick = self._picks[0]
        return pick if pick and pick.version == digest(self.typed.value) else None

    @property
    def moves_by_target(self) -> dict[str, Action]:
        """What a tap on each unit would do with the pick that is being aimed."""
        pick, course = self.pick, self.course
        if not (pick and pick.aiming and course) or course.question:
            return {}
        return {
            action.target: action
            for action in open_actions(course.now)
            if action.target and action == replace(pick.action, target=action.target)
        }

    @property
    def looks(self) -> dict[str, str]:
        """The CSS class of each unit or card that can move, can be aimed at, or is picked."""
        course, pick = self.course, self.pick
        looks = {each.source: "ready" for each in open_actions(course.now)} if course else {}
        looks |= dict.fromkeys(self.moves_by_target, "target")
        return looks | ({pick.action.source: "picked"} if pick else {})

    def touch(self, name: str) -> None:
        """Make the move that is being aimed, or else pick this up or put it down."""
        if move := self.moves_by_target.get(name):
            self.take("your move", making, move)
        elif self.pick and self.pick.action.source == name:
            self.set_pick(None)
        else:
            self.set_pick(Action(name), aiming=True)

    def set_pick(self, action: Action | None, aiming: bool = False) -> None:
        self._picks[0] = Pick(action, aiming, digest(self.typed.value)) if action else None
        owner.memory().remember(_PICK, self._picks[0])

    def take(
        self,
        name: str,
        step: Callable[Concatenate[TypedBoard, P], TypedBoard],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> None:
        self.typed.change(name, step(self.typed.value, *arguments, **named))

    def adjust(self, name: str, step: Callable[..., TypedBoard], *arguments: Any) -> None:
        """An edit of what is picked, which stays so."""
        pick = self.pick
        self.take(name, step, *arguments)
        if pick:
            self.set_pick(pick.action, aiming=pick.action.source.startswith("h"))

    def use_deck(self, deck: MyDeck) -> None:
        subject = REPLACING if self.deck.cards else ""
        self.kept_deck.apply(f"replacing {self.deck.title}", lambda _: deck, subject)
        self.take("the cards left", with_deck, deck)

    def reset(self) -> None:
        """A new game, with the deck that was last pasted on any device."""
        self.typed.change("reset", blank(self.deck))

    def key(self, what: str) -> str:
        """For a button that means something only in this position."""
        return f"board_{what}_{digest(self.typed.value)}"
