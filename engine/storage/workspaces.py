"""Workspaces in the store, each as named parts, so that an edit reads and writes what changed."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from engine.errors import InputError, check_count
from engine.storage.store import Store, StoreError, used_bytes

UNDO_STEPS = 20
_DEFAULT_LIMIT = 1_000

Parts = Mapping[str, bytes]
"""Each is JSON. The one called `name` holds the name that lists show."""


class Outdated(InputError):
    def __init__(self) -> None:
        super().__init__("The workspace has just been changed elsewhere; look, then try again.")


class Deleted(InputError):
    def __init__(self) -> None:
        super().__init__("No saved workspace has this link; it may have been deleted.")


@dataclass(frozen=True)
class Quota:
    """What all visitors together may keep."""

    workspaces: int
    megabytes: int

    @classmethod
    def from_environment(cls) -> "Quota":
        def limit(variable: str) -> int:
            text = os.environ.get(variable, "").strip() or str(_DEFAULT_LIMIT)
            return check_count(variable, int(text) if text.isdecimal() else text, 0, 10**9)

        return cls(limit("ODDSMITH_MOST_WORKSPACES"), limit("ODDSMITH_MOST_MEGABYTES"))


@dataclass(frozen=True)
class Revision:
    id: str
    number: int = 0
    parts: Parts = field(default_factory=dict)


@dataclass(frozen=True)
class SavedWorkspaces:
    store: Store
    quota: Quota | None = None

    def names(self) -> dict[str, str]:
        """Every workspace's name by its id, the latest saved first."""
        with self.store.reading() as database:
            return dict(database.execute("SELECT id, name FROM workspaces ORDER BY saved_at DESC"))

    def latest(self, known: Revision) -> Revision:
        """`known` itself if it is the latest. Only the parts written since are read."""
        with self.store.reading() as database:
            return _latest(database, known)

    def create(self, parts: Parts) -> Revision:
        blank = Revision(secrets.token_urlsafe(16))
        with self.store.writing() as database:
            (count,) = database.execute("SELECT count(*) FROM workspaces").fetchone()
            if self.quota and count >= self.quota.workspaces:
                raise StoreError(
                    f"has reached this server's limit of {self.quota.workspaces:,} workspaces"
                )
            database.execute("INSERT INTO workspaces VALUES (?, 0, '', '')", (blank.id,))
            created = _write(database, blank, parts)
            self._check_room(database, 0)
        return created

    def save(self, base: Revision, parts: Parts) -> Revision:
        """Follow `base` with these parts, as one step of undo."""
        with self.store.writing() as database:
            _check_current(database, base)
            used = used_bytes(database)
            replaced = [
                (base.id, base.number + 1, part, base.parts.get(part))
                for part in _differing(base.parts, parts)
            ]
            if not replaced:
                return base
            database.executemany("INSERT INTO replaced_parts VALUES (?, ?, ?, ?)", replaced)
            for step in _undo_steps(database, base.id)[UNDO_STEPS:]:
                _drop_step(database, base.id, step)
            saved = _write(database, base, parts)
            self._check_room(database, used)
        return saved

    def can_undo(self, revision: Revision) -> bool:
        with self.store.reading() as database:
            return bool(_undo_steps(database, revision.id))

    def undo(self, base: Revision) -> Revision:
        """Put back what the last change replaced."""
        with self.store.writing() as database:
            _check_current(database, base)
            steps = _undo_steps(database, base.id)
            if not steps:
                return base
            query = "SELECT part, content FROM replaced_parts WHERE workspace = ? AND revision = ?"
            parts = _overlaid(base.parts, database.execute(query, (base.id, steps[0])))
            _drop_step(database, base.id, steps[0])
            return _write(database, base, parts)

    def delete(self, base: Revision) -> None:
        with self.store.writing() as database:
            _check_current(database, base)
            database.execute("DELETE FROM workspaces WHERE id = ?", (base.id,))

    def _check_room(self, database: sqlite3.Connection, used_before: int) -> None:
        if self.quota and used_bytes(database) > max(used_before, self.quota.megabytes * 2**20):
            raise StoreError(f"has reached this server's limit of {self.quota.megabytes:,} MB")


def _number(database: sqlite3.Connection, key: str) -> int:
    row = database.execute("SELECT revision FROM workspaces WHERE id = ?", (key,)).fetchone()
    if row is None:
        raise Deleted
    return int(row[0])


def _check_current(database: sqlite3.Connection, base: Revision) -> None:
    if _number(database, base.id) != base.number:
        raise Outdated


def _latest(database: sqlite3.Connection, known: Revision) -> Revision:
    number = _number(database, known.id)
    if number == known.number:
        return known
    if number < known.number:  # a backup has been put back
        known = Revision(known.id)
    query = "SELECT part, content FROM parts WHERE workspace = ? AND revision > ?"
    written = database.execute(query, (known.id, known.number))
    return Revision(known.id, number, _overlaid(known.parts, written))


def _write(database: sqlite3.Connection, base: Revision, parts: Parts) -> Revision:
    """A part that is gone stays as NULL, so that other readers learn of it."""
    number = base.number + 1
    database.executemany(
        "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)",
        ((base.id, part, number, parts.get(part)) for part in _differing(base.parts, parts)),
    )
    database.execute(
        "UPDATE workspaces SET revision = ?, name = ?, saved_at = ? WHERE id = ?",
        (number, json.loads(parts["name"]), datetime.now(UTC).isoformat(), base.id),
    )
    return Revision(base.id, number, parts)


def _differing(old: Parts, new: Parts) -> list[str]:
    return [part for part in {**old, **new} if old.get(part) != new.get(part)]


def _overlaid(parts: Parts, changes: Iterable[tuple[str, bytes | None]]) -> Parts:
    merged = {**parts, **dict(changes)}
    return {part: content for part, content in merged.items() if content is not None}


def _undo_steps(database: sqlite3.Connection, key: str) -> list[int]:
    """The revisions that can be undone, the latest first."""
    query = "SELECT DISTINCT revision FROM replaced_parts WHERE workspace = ? ORDER BY 1 DESC"
    return [revision for (revision,) in database.execute(query, (key,))]


def _drop_step(database: sqlite3.Connection, key: str, step: int) -> None:
    database.execute("DELETE FROM replaced_parts WHERE workspace = ? AND revision = ?", (key, step))
