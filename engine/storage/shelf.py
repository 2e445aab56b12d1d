"""The store's work of one kind. A save writes the parts that changed, as the next revision."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Generic

import msgspec

from engine.errors import InputError, check_count
from engine.storage.history import Step
from engine.storage.parts import Kind, Parts, T, difference, patched
from engine.storage.store import Store, StoreError, used_bytes

UNDO_DAYS = 7
"""How long steps and deleted work are kept."""
_DEFAULT_LIMIT = 1_000
_IS_HELD = "(:owner = '' OR id IN (SELECT work FROM holders WHERE owner = :owner))"


class Missing(InputError):
    def __init__(self) -> None:
        super().__init__("Nothing is saved under this link; it may have been deleted.")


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
    author: str = ""
    since: int = 0
    """`author` wrote every revision after this one."""


@dataclass(frozen=True)
class Shelf(Generic[T]):
    store: Store
    kind: Kind[T]
    owner: str = ""
    """A visitor to a shared server, who is shown only the work whose link they have opened."""
    quota: Quota | None = None

    @property
    def own_key(self) -> str:
        """The id for a kind of which each owner has only one."""
        return sha256(f"{self.kind.name}/{self.owner}".encode()).hexdigest()[:32]

    def names(self, *, deleted: bool = False) -> dict[str, str]:
        """By id, the one that this owner changed last first. Only workspaces have names."""
        query = f"""SELECT id, name FROM works WHERE kind = :kind AND deleted = :deleted
            AND {_IS_HELD} ORDER BY
            (SELECT changed FROM holders WHERE owner = :owner AND work = id) DESC, saved_at DESC"""
        wanted = {"kind": self.kind.name, "deleted": deleted, "owner": self.owner}
        with self.store.reading() as database:
            return dict(database.execute(query, wanted))

    def read(self, key: str) -> T:
        return self.kind.from_parts(self.latest(Revision(key)).parts)

    def readable(self) -> Iterator[tuple[str, T]]:
        """Each id with its work, in that order. What is damaged is passed over."""
        for key in self.names():
            with suppress(InputError):
                yield key, self.read(key)

    def latest(self, known: Revision) -> Revision:
        """`known` itself if it is the latest. Only the parts written since are read."""
        with self.store.reading() as database:
            head = self._head(database, known.id)
            if head.number == known.number:
                return known
            if head.number < known.number:  # a backup has been put back
                known = Revision(known.id)
            query = "SELECT part, content FROM parts WHERE work = ? AND revision > ?"
            parts = patched(known.parts, dict(database.execute(query, (known.id, known.number))))
            return Revision(known.id, head.number, parts, head.author, head.since)

    def steps(self, key: str, author: str | None = None) -> list[Step]:
        """The earliest first. With no `author`, everyone's."""
        query = """SELECT content FROM steps WHERE work = ? AND author = coalesce(?, author)
            ORDER BY made_at, rowid"""
        with suppress(msgspec.DecodeError), self.store.reading() as database:
            rows = database.execute(query, (key, author))
            return [msgspec.msgpack.decode(content, type=Step) for (content,) in rows]
        return []

    def removed_parts(self, key: str) -> list[str]:
        query = "SELECT part FROM parts WHERE work = ? AND content IS NULL"
        with self.store.reading() as database:
            return [part for (part,) in database.execute(query, (key,))]

    def save(
        self, base: Revision, parts: Parts, author: str, steps: Sequence[Step]
    ) -> Revision | None:
        """The revision after `base`, or None if there is one already. Revision 0 is new work."""
        with self.store.writing() as database:
            used, key = used_bytes(database), base.id or secrets.token_urlsafe(16)
            if not base.number:
                self._create(database, key)
            if self._head(database, key).number != base.number:
                return None
            since = base.since if base.author == author else base.number
            saved = Revision(key, base.number + 1, parts, author, since)
            _write(database, base, saved)
            _write_steps(database, key, author, steps)
            self._hold(database, key, changed=_now())
            _forget(database, datetime.now(UTC) - timedelta(UNDO_DAYS))
            self._check_room(database, used, is_new_name=not base.number and "name" in parts)
        return saved

    def hold(self, key: str) -> None:
        """List this work for the visitor from now on."""
        with suppress(StoreError):
            if self.owner and key not in self.names():
                with self.store.writing() as database:
                    used = used_bytes(database)
                    self._hold(database, key)
                    self._check_room(database, used)

    def set_deleted(self, key: str, deleted: bool) -> None:
        query = "UPDATE works SET deleted = ?, saved_at = ? WHERE id = ? AND kind = ?"
        with self.store.writing() as database:
            if not database.execute(query, (deleted, _now(), key, self.kind.name)).rowcount:
                raise Missing

    def forget_steps(self) -> None:
        """Everyone's, to make room."""
        with self.store.writing() as database:
            _forget(database, datetime.now(UTC))

    def _head(self, database: sqlite3.Connection, key: str) -> Revision:
        """The latest revision, without its parts."""
        query = "SELECT revision, author, since FROM works WHERE id=? AND kind=? AND NOT deleted"
        if row := database.execute(query, (key, self.kind.name)).fetchone():
            return Revision(key, row[0], {}, *row[1:])
        raise Missing

    def _create(self, database: sqlite3.Connection, key: str) -> None:
        database.execute(
            "INSERT OR IGNORE INTO works (id, revision, name, saved_at, kind) "
            "VALUES (?, 0, '', '', ?)",
            (key, self.kind.name),
        )

    def _hold(self, database: sqlite3.Connection, key: str, changed: str = "") -> None:
        if self.owner:
            database.execute("REPLACE INTO holders VALUES (?, ?, ?)", (self.owner, key, changed))

    def _check_room(
        self, database: sqlite3.Connection, used_before: int, is_new_name: bool = False
    ) -> None:
        """On a full server, what is kept only for Undo makes room."""
        if not (quota := self.quota):
            return

        def limit_passed() -> str:
            named = "SELECT count(*) FROM works WHERE name != ''"
            if is_new_name and database.execute(named).fetchone()[0] > quota.workspaces:
                return f"{quota.workspaces:,} workspaces"
            is_full = used_bytes(database) > max(used_before, quota.megabytes * 2**20)
            return f"{quota.megabytes:,} MB" if is_full else ""

        if limit_passed():
            _forget(database, datetime.now(UTC))
        if limit := limit_passed():
            raise StoreError(f"has reached this server's limit of {limit}")


def kinds_of_work(store: Store, owner: str) -> set[str]:
    """The names of the kinds that this owner has any of."""
    query = f"SELECT DISTINCT kind FROM works WHERE NOT deleted AND {_IS_HELD}"
    with store.reading() as database:
        return {kind for (kind,) in database.execute(query, {"owner": owner})}


def _write(database: sqlite3.Connection, base: Revision, saved: Revision) -> None:
    """A part that is gone stays as NULL, so that other readers learn of it."""
    _, changed = difference(base.parts, saved.parts)
    database.executemany(
        "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)",
        ((saved.id, part, saved.number, content) for part, content in changed.items()),
    )
    name = json.loads(saved.parts.get("name", b'""'))
    database.execute(
        "UPDATE works SET revision = ?, name = ?, saved_at = ?, author = ?, since = ? WHERE id = ?",
        (saved.number, name, _now(), saved.author, saved.since, saved.id),
    )


def _write_steps(
    database: sqlite3.Connection, key: str, author: str, steps: Sequence[Step]
) -> None:
    """Only those that are new or have been reversed, since a step can be large."""
    query = "SELECT made_at, undone, rowid FROM steps WHERE work = ? AND author = ?"
    stored = {row[:2]: row[2] for row in database.execute(query, (key, author))}
    for step in steps:
        if not stored.pop((step.made_at, step.undone), None):
            row = key, author, step.made_at, step.undone, msgspec.msgpack.encode(step)
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", row)
    database.executemany("DELETE FROM steps WHERE rowid = ?", zip(stored.values()))


def _forget(database: sqlite3.Connection, until: datetime) -> None:
    database.execute("DELETE FROM steps WHERE made_at < ?", (int(until.timestamp() * 10**9),))
    database.execute("DELETE FROM works WHERE deleted AND saved_at < ?", (until.isoformat(),))


def _now() -> str:
    return datetime.now(UTC).isoformat()
