"""A tool's position, with the ones before it for Undo, remembered for its owner."""

from collections import deque
from typing import Generic

import msgspec

from engine.storage.links import LinkForm, T
from engine.storage.memory import LARGEST_MEMORY, Memory
from engine.storage.workspaces import UNDO_STEPS


def is_remembered(tool: str, memory: Memory) -> bool:
    """Whether the owner has ever changed this tool's position."""
    return bool(memory.recall(_topic(tool), list[object]))


def _topic(tool: str) -> str:
    return f"position/{tool}"


class PositionHistory(Generic[T]):
    """Positions are remembered as links, so whatever opens old links opens old memories too."""

    def __init__(self, tool: str, form: LinkForm[T], example: T, memory: Memory) -> None:
        self.form = form
        self._topic, self._memory = _topic(tool), memory
        links = memory.recall(self._topic, list[dict[str, list[str]]]) or []
        recalled = [form.read(link)[0] for link in links]
        self._positions = deque(recalled or [example], maxlen=UNDO_STEPS + 1)
        self._typing_in: str | None = None

    @property
    def value(self) -> T:
        return self._positions[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._positions) > 1

    def change(self, position: T, typing_in: str | None = None) -> None:
        """Move on. Changes in a row with the same `typing_in` are one step of Undo."""
        if position != self.value:
            if typing_in and typing_in == self._typing_in:
                self._positions.pop()
            self._positions.append(position)
            self._remember(typing_in)

    def undo(self) -> None:
        if self.can_undo:
            self._positions.pop()
            self._remember()

    def go_back_to(self, position: T) -> None:
        """Follow the browser's Back or Forward, so that Undo goes on from there."""
        if self.can_undo and position == self._positions[-2]:
            self.undo()
        else:
            self.change(position)

    def _remember(self, typing_in: str | None = None) -> None:
        self._typing_in = typing_in
        links = [self.form.write(position) for position in self._positions]
        while len(links) > 1 and len(msgspec.json.encode(links)) > LARGEST_MEMORY:
            del links[0]
        self._memory.remember(self._topic, links)
