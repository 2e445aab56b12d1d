"""Saved workspaces, in one SQLite file.

Each save is one transaction, so a kill in mid-write leaves the save before it. Each row counts its
revisions, so a stale tab cannot overwrite a newer one. Reading creates nothing, and a file that
is damaged, newer or not ours is never written to.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from engine.errors import InputError
from engine.matches.workspace.document import from_json, to_json
from engine.matches.workspace.model import Workspace

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Odds")
_SCHEMA = """
CREATE TABLE workspaces (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    name TEXT NOT NULL,
    saved_at TEXT NOT NULL,
    document BLOB NOT NULL
)"""
_FAULTS = {
    sqlite3.SQLITE_BUSY: "is in use by another program",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened or is read-only",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_IOERR: "is on a disk that reports an error",
    sqlite3.SQLITE_READONLY: "is read-only",
}


class StoreError(InputError):
    """The store cannot be used. Nothing in it was changed."""

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"The file of saved workspaces {fault}, and was left untouched. The tools still work; "
            "use Export to keep your changes."
        )


class Conflict(Exception):
    """The workspace was changed or deleted elsewhere since this revision of it was loaded."""


@dataclass(frozen=True)
class Saved:
    """A revision of a stored workspace."""

    id: str
    revision: int


def default_path() -> Path:
    folder = os.environ.get("ODDSMITH_DATA") or user_data_path("oddsmith", appauthor=False)
    return Path(folder) / "workspaces.sqlite3"


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._found_sound = False

    def names(self) -> dict[str, str]:
        """Every workspace's name by its id, the latest saved first."""
        return dict(self._select("SELECT id, name FROM workspaces ORDER BY saved_at DESC"))

    def load(self, workspace_id: str) -> tuple[Workspace, Saved]:
        query = "SELECT document, revision FROM workspaces WHERE id = ?"
        for document, revision in self._select(query, workspace_id):
            return from_json(document), Saved(workspace_id, revision)
        raise InputError("No saved workspace has this link; it may have been deleted.")

    def create(self, workspace: Workspace) -> Saved:
        saved = Saved(secrets.token_urlsafe(16), 1)
        row = (saved.id, saved.revision, workspace.name, _now(), to_json(workspace))
        with self._writing() as database:
            database.execute("INSERT INTO workspaces VALUES (?, ?, ?, ?, ?)", row)
        return saved

    def update(self, saved: Saved, workspace: Workspace) -> Saved:
        values = (workspace.name, _now(), to_json(workspace), saved.id, saved.revision)
        with self._writing() as database:
            changed = database.execute(
                "UPDATE workspaces SET revision = revision + 1, name = ?, saved_at = ?, "
                "document = ? WHERE id = ? AND revision = ?",
                values,
            )
            if not changed.rowcount:
                raise Conflict
        return Saved(saved.id, saved.revision + 1)

    def delete(self, saved: Saved) -> None:
        with self._writing() as database:
            newer = "SELECT 1 FROM workspaces WHERE id = ? AND revision != ?"
            if database.execute(newer, (saved.id, saved.revision)).fetchone():
                raise Conflict
            database.execute("DELETE FROM workspaces WHERE id = ?", (saved.id,))

    def _select(self, query: str, *values: str) -> list[Any]:
        with _translated_errors():
            if not self.path.exists():
                return []
            with closing(self._connect()) as database:
                database.execute("BEGIN")
                return database.execute(query, values).fetchall() if _has_schema(database) else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with _translated_errors():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing without a commit rolls back.
            with closing(self._connect()) as database:
                database.execute("BEGIN IMMEDIATE")
                if not _has_schema(database):
                    database.execute(_SCHEMA)
                    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    database.execute(f"PRAGMA user_version = {VERSION}")
                if not self._found_sound:
                    _check_sound(database)
                    self._found_sound = True
                yield database
                database.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=10, isolation_level=None)


def _has_schema(database: sqlite3.Connection) -> bool:
    """False for an empty database. One that this version must not touch is refused."""
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return False
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise StoreError("belongs to another program")
    if database.execute("PRAGMA user_version").fetchone() != (VERSION,):
        raise StoreError("was written by a newer Oddsmith")
    return True


def _check_sound(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise StoreError("is damaged")


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary code
        raise StoreError(_FAULTS.get(code, "is damaged")) from error
    except OSError as error:
        raise StoreError(_FAULTS[sqlite3.SQLITE_CANTOPEN]) from error


def _now() -> str:
    return datetime.now(UTC).isoformat()
