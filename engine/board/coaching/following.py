"""The moves that the player has made from the board that they entered, and where those leave it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from engine.board.cards.keywords import REWIND
from engine.board.coaching.results import Question, Result, Seen, question_about, results_of
from engine.board.coaching.wording import line_words, source_of
from engine.board.goals import SAFE, SAFE_CLEAR
from engine.board.reading.typed_board import TypedBoard, whole
from engine.board.scenario import Pool, Scenario
from engine.board.turn import Action
from engine.errors import InputError

_MOST_MOVES = 60
_REWOUND = "rewound"


@dataclass(frozen=True)
class Step:
    """A move and what has been seen of its result, written as in `h0|e1=dies`."""

    action: Action
    seen: Seen = ()
    rewound: bool = False

    @classmethod
    def read(cls, text: str) -> "Step":
        action, *rest = text.split("|")
        seen = tuple(each.partition("=")[::2] for each in rest if each != _REWOUND)
        return cls(Action.read(action), seen, _REWOUND in rest)

    def __str__(self) -> str:
        seen = [f"{key}={look}" for key, look in self.seen]
        return "|".join([str(self.action), *seen, *[_REWOUND] * self.rewound])


@dataclass(frozen=True)
class Made:
    """A step in its place in the line."""

    before: Scenario
    step: Step
    goal: str
    """With a minion named as it stood before the step."""

    @property
    def results(self) -> tuple[Result, ...]:
        return results_of(self.before, self.step.action)

    @cached_property
    def fitting(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.fits(self.step.seen))

    @cached_property
    def question(self) -> Question | None:
        return question_about(self.before, self.fitting)

    @property
    def may_rewind(self) -> bool:
        return len(self.results) > 1 and not self.step.rewound and self.has_rewind

    @property
    def has_rewind(self) -> bool:
        source = self.step.action.source
        if card := source_of(self.before, source):
            return bool(card.keywords & REWIND)
        return source.startswith("h") and self.before.held[int(source[1:])].rewind


@dataclass(frozen=True)
class Course:
    """The turn so far."""

    start: Scenario
    made: tuple[Made, ...]
    now: Scenario
    """While a question is open, this is the scenario before the move that it is about."""
    goal: str
    """With a minion named as it stands now."""

    @property
    def question(self) -> Question | None:
        return self.made[-1].question if self.made else None

    @property
    def has_minions(self) -> bool:
        """Whether there is, or was, anything to clear."""
        return any(each.members(Pool.ENEMY_MINIONS) for each in (self.start, self.now))

    @property
    def guessed(self) -> bool:
        return any(made.results[0].guessed for made in self.made)

    @property
    def words(self) -> str:
        return line_words([(made.before, made.step.action) for made in self.made])


@lru_cache(maxsize=64)
def course_of(typed: TypedBoard) -> Course:
    if len(typed.move) > _MOST_MOVES:
        raise InputError(f"A line holds {_MOST_MOVES} moves at most; tap Take back.")
    start = now = typed.turn()
    goal, line = typed.goal, []
    for text in typed.move:
        line.append(made := Made(now, Step.read(text), goal))
        if not made.fitting:
            raise InputError("A move cannot have had the result in this link; tap Take back.")
        if made.question:
            break
        now, goal = made.fitting[0].scenario, goal_after(made.fitting[0], made.before, goal)
    return Course(start, tuple(line), now, goal)


def goal_after(result: Result, before: Scenario, goal: str) -> str:
    """A minion that is the goal is followed to its new place.

    There is no goal once that minion is gone, or once one that was to be spared is.
    """
    if goal in before.units:
        place = result.renamed.get(goal, "")
        return place if place in result.scenario.members(Pool.ENEMIES) else ""
    mine = before.members(Pool.FRIENDLY_MINIONS) if goal in (SAFE, SAFE_CLEAR) else ()
    return goal if all(name in result.renamed for name in mine) else ""


@lru_cache(maxsize=64)
def as_it_stands(typed: TypedBoard) -> TypedBoard:
    """The board that the moves have left, as if that had been entered.

    If the moves cannot be made, it is the board before them, so that its fault can be mended.
    """
    if not typed.move:
        return typed
    try:
        course = course_of(typed)
        crystals = max(whole("Mana", typed.crystals, 0), course.start.mana)
        written = TypedBoard.of(course.now)
    except InputError:
        return replace(typed, move=())
    return replace(
        written, goal=course.goal, crystals=str(crystals), burst=typed.burst, draws=typed.draws
    )


def making(typed: TypedBoard, *actions: Action) -> TypedBoard:
    """After these moves, as far as the first whose result has to be asked for."""
    for action in actions:
        if course_of(typed).question:
            break
        typed = replace(typed, move=(*typed.move, str(Step(action))))
    course_of(typed)  # to refuse a move that is not legal
    return typed


def seeing(typed: TypedBoard, seen: Seen) -> TypedBoard:
    """With more known of the last move's result."""
    step = course_of(typed).made[-1].step
    return _with_last(typed, replace(step, seen=step.seen + seen))


def rewinding(typed: TypedBoard) -> TypedBoard:
    return _with_last(typed, Step(course_of(typed).made[-1].step.action, rewound=True))


def taking_back(typed: TypedBoard) -> TypedBoard:
    """The board as it was entered."""
    return replace(typed, move=())


def _with_last(typed: TypedBoard, step: Step) -> TypedBoard:
    earlier = typed.move[: len(course_of(typed).made) - 1]
    return replace(typed, move=(*earlier, str(step)))
