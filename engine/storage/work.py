"""Work as one author has it open: every change saves itself, and others' changes come in."""

from collections.abc import Sequence
from contextlib import suppress

from engine.errors import InputError
from engine.storage.history import Step, Undoable
from engine.storage.parts import Conflict, Parts, T, difference
from engine.storage.shelf import Missing, Revision, Shelf
from engine.storage.store import StoreError


class Work(Undoable[T]):
    """It begins as `start`, which is saved with the first change, under `key` or a random id."""

    def __init__(self, shelf: Shelf[T], start: T, author: str = "", key: str = "") -> None:
        super().__init__(shelf.kind, start, author)
        self.shelf = shelf
        self.revision = Revision(key)
        self.unsaved_because: StoreError | None = None
        """While the store cannot be written to, changes are made here alone."""
        self.split_from = ""
        """The id of the work of which this is a copy, made since two authors' changes clashed."""
        if key:
            with suppress(Missing):
                self.open(key)

    @property
    def id(self) -> str:
        """Empty until it has been saved."""
        return self.revision.id if self.revision.number else ""

    @property
    def stamp(self) -> int:
        """It changes when another author changes the work, and never when this one does."""
        revision = self.revision
        return revision.since if revision.author == self.author else revision.number

    def open(self, key: str) -> None:
        """Turn to saved work, with the steps that this author has taken in it."""
        self._show(self.shelf.latest(Revision(key)))
        self._steps, self.unsaved_because = self.shelf.steps(key, self.author), None
        self.split_from = ""
        self.shelf.hold(key)

    def start(self, value: T) -> None:
        """Turn to new work, which is saved with its first change."""
        self.value, self._parts, self._steps = value, self.kind.to_parts(value), ()
        self.revision, self.unsaved_because, self.split_from = Revision(""), None, ""

    def save(self) -> None:
        """For new work that has had no change, or changes that could not be saved."""
        while not self._keep(self.value, self._parts, self._steps):
            self.catch_up()

    def resume(self, author: str) -> None:
        self.author = author
        with suppress(StoreError):
            self._steps = self.shelf.steps(self.revision.id, author) or self._steps

    def is_behind(self) -> bool:
        """This changes nothing, so any thread may ask."""
        known = self.revision
        try:
            return bool(known.id) and self.shelf.latest(known) is not known
        except (Missing, StoreError) as error:
            return isinstance(error, Missing) and bool(known.number)

    def catch_up(self) -> None:
        """Raises `Missing` if it has been deleted."""
        known = self.revision
        try:
            latest = self.shelf.latest(known) if known.id else known
        except StoreError:
            return  # the next save reports it
        except Missing:
            if known.number:
                raise
            return
        if latest is known:
            return
        if self.unsaved_because:
            self._join(latest)
        else:
            self._show(latest)
            if latest.author == self.author:  # this tab's earlier session finished a change
                self.resume(self.author)

    def _keep(self, value: T, parts: Parts, steps: Sequence[Step]) -> bool:
        try:
            saved = self.shelf.save(self.revision, parts, self.author, steps)
        except StoreError as error:
            self.unsaved_because = error
        else:
            if saved is None:
                return False
            self.revision, self.unsaved_because = saved, None
        self.value, self._parts, self._steps = value, parts, steps
        return True

    def _join(self, latest: Revision) -> None:
        """Move the unsaved changes onto `latest`, or else into work of their own."""
        try:
            unsaved = difference(self.revision.parts, self._parts)
            self.value, self._parts = self._read(self.kind.replayed(*unsaved, latest.parts))
            self.revision = latest
        except (Conflict, InputError):
            self.split_from = self.id
            self._split_off()
        self.save()

    def _split_off(self) -> None:
        self.revision = Revision("")

    def _show(self, revision: Revision) -> None:
        self.value, self._parts = self._read(revision.parts)
        self.revision = revision
