"""The workspace that one author has open. It is the sample until their first change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count

from engine.errors import InputError
from engine.matches.matchups import LONGEST_NAME, Matchups
from engine.matches.workspace.loading import with_loaded_table
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.seat import Seat
from engine.matches.workspace.starting import sample_workspace
from engine.storage.shelf import Shelf
from engine.storage.store import StoreError
from engine.storage.work import Work


class Editor(Work[Workspace]):
    def __init__(self, shelf: Shelf[Workspace], author: str = "") -> None:
        # Kept, since tabs that reconnect at once after a restart may each be given their own.
        self._sample = sample_workspace()
        super().__init__(shelf, self._sample, author)

    @property
    def workspace(self) -> Workspace:
        return self.value

    @property
    def is_sample(self) -> bool:
        return self.value is self._sample

    def open(self, key: str) -> None:
        """A saved workspace or, with no id, the sample."""
        if key:
            super().open(key)
        else:
            self.start(self._sample)

    def add(self, workspace: Workspace) -> None:
        """Save a workspace beside the others, under a name of its own, and open it."""
        self.start(replace(workspace, name=self._unused(workspace.name)))
        self.save()

    def apply(
        self,
        name: str,
        action: Callable[[Workspace], Workspace],
        subject: str = "",
        *,
        joining: bool = False,
    ) -> None:
        if self.is_sample and action(self.value) is not self.value:
            self.start(replace(self.value, name=self._unused(new_name())))
        super().apply(name, action, subject, joining=joining)

    def move(self, name: str, shown: Seat, step: Callable[[Seat], Workspace]) -> None:
        """A step in the match that was `shown`, which is refused if that has moved on."""
        self.apply(name, lambda workspace: step(as_shown(workspace, shown)), shown.key)

    def _split_off(self) -> None:
        super()._split_off()
        self.value = replace(self.value, name=self._unused(self.value.name))
        self._parts = self.kind.to_parts(self.value)

    def _unused(self, name: str) -> str:
        taken = set[str]()
        with suppress(StoreError):  # saving reports it
            taken.update(self.shelf.names().values())
        endings = (f" ({number})" if number > 1 else "" for number in count(1))
        names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
        return next(each for each in names if each not in taken)


def as_shown(workspace: Workspace, shown: Seat) -> Seat:
    """The same seat in this workspace, if its match still stands as it was shown."""
    seat = Seat(workspace, shown.key)
    if not seat.stands_as(shown):
        raise InputError("The match has moved on; check it, then try again.")
    return seat


def add_layer(editor: Editor, key: str, name: str, table: Matchups, made_up: bool = False) -> str:
    """Put a table into a saved workspace as the layer of this name, and give the workspace's id.

    It replaces a layer of that name and keeps the others. With no id, a workspace is started. What
    cannot be saved raises `InputError`.
    """
    editor.open(key)
    editor.apply(f"loading {name}", lambda each: with_loaded_table(each, table, name, made_up))
    if editor.unsaved_because:
        raise editor.unsaved_because
    return editor.id


def new_name() -> str:
    return f"Prep of {datetime.now():%d %b, %H:%M}"
