"""The one way that anything entered is changed, and that a change is undone and redone."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from engine.errors import InputError
from engine.storage.parts import Conflict, Kind, Parts, Patch, T, difference, patched

UNDO_STEPS = 20
_MOST_BYTES = 50_000_000  # a step that loads a large table holds it, and the one that it replaced


class Overtaken(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This was changed on another device, so your change was not made. "
            "Check what is shown now, then try again."
        )


@dataclass(frozen=True)
class Step:
    name: str
    """It follows "Undo" on a button."""
    subject: str
    """The share of the value that it concerns, such as one player, or empty for all of it."""
    before: Patch
    after: Patch
    made_at: int
    """In nanoseconds. No two of an author's are the same, however coarse the clock."""
    undone: bool = False

    @property
    def size(self) -> int:
        return sum(len(each or b"") for each in (*self.before.values(), *self.after.values()))


class Undoable(ABC, Generic[T]):
    """A value as one author has it, with that author's own changes. An author is a browser tab."""

    def __init__(self, kind: Kind[T], value: T, author: str) -> None:
        self.kind, self.author = kind, author
        self.value, self._parts = value, kind.to_parts(value)
        self._steps: Sequence[Step] = ()

    def apply(
        self, name: str, action: Callable[[T], T], subject: str = "", *, joining: bool = False
    ) -> None:
        """Take `action` from the latest value, unless that would write over a change not yet seen.

        With `joining`, changes in a row that have the same name are one step.
        """
        seen = self._parts
        while True:
            self.catch_up()
            value = action(self.value)
            parts = self.kind.to_parts(value, (self.value, self._parts))
            before, after = difference(self._parts, parts)
            if not after:
                return
            if seen is not self._parts:
                try:
                    self.kind.replayed(before, after, seen)
                except Conflict:
                    raise Overtaken from None
            steps = [step for step in self._steps if not step.undone]
            if joining and steps and (steps[-1].name, steps[-1].subject) == (name, subject):
                before, after = difference(patched(self._parts, steps.pop().before), parts)
            made_at = max([time.time_ns(), *(step.made_at + 1 for step in self._steps)])
            steps.append(Step(name, subject, before, after, made_at))
            if self._keep(value, parts, _latest(steps)):
                return

    def to_undo(self, *subjects: str) -> Step | None:
        """This author's last change to one of these subjects, or with none given, to anything."""
        return next((step for step in reversed(self._about(subjects)) if not step.undone), None)

    def to_redo(self, *subjects: str) -> Step | None:
        return next((step for step in self._about(subjects) if step.undone), None)

    def undo(self, *subjects: str) -> None:
        """What others have changed since then stays."""
        if step := self.to_undo(*subjects):
            self._replay(step, step.after, step.before)

    def redo(self, *subjects: str) -> None:
        if step := self.to_redo(*subjects):
            self._replay(step, step.before, step.after)

    @abstractmethod
    def resume(self, author: str) -> None:
        """Go on as an author who has been here before, such as a tab that has been reloaded."""

    @abstractmethod
    def catch_up(self) -> None:
        """Take in what other authors have changed."""

    @abstractmethod
    def _keep(self, value: T, parts: Parts, steps: Sequence[Step]) -> bool:
        """Make these the present ones, or answer False if another author has changed it first."""

    def _replay(self, step: Step, start: Patch, end: Patch) -> None:
        flipped = replace(step, undone=not step.undone)
        while True:
            self.catch_up()
            try:
                value, parts = self._read(self.kind.replayed(start, end, self._parts))
            except (Conflict, InputError):
                raise self._giving_up(step) from None
            if self._keep(value, parts, [flipped if s == step else s for s in self._steps]):
                return

    def _read(self, parts: Parts) -> tuple[T, Parts]:
        """With its parts written anew, or the next step would hold more than its own change."""
        value = self.kind.from_parts(parts, (self.value, self._parts))
        return value, self.kind.to_parts(value, (value, parts))

    def _about(self, subjects: Sequence[str]) -> list[Step]:
        return [step for step in self._steps if not subjects or step.subject in subjects]

    def _giving_up(self, step: Step) -> InputError:
        """If steps that touch other things wait behind it, it makes way for them."""
        waiting = [each for each in self._steps if each.undone == step.undone]
        stuck = [each for each in waiting if each.after.keys() & step.after.keys()]
        if len(stuck) < len(waiting):
            self._keep(self.value, self._parts, [s for s in self._steps if s not in stuck])
        return InputError(
            f"That change ({step.name}) cannot be {'redone' if step.undone else 'undone'}, "
            "because the same thing has been changed elsewhere since."
        )


def _latest(steps: list[Step]) -> list[Step]:
    steps = steps[-UNDO_STEPS:]
    while len(steps) > 1 and sum(step.size for step in steps) > _MOST_BYTES:
        del steps[0]
    return steps
