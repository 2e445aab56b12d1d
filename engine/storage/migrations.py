"""The store's format, as the steps that build it. `MIGRATIONS[n]` turns version n into n + 1.

A released step never changes, and calls nothing else in the engine, since that may.
"""

import sqlite3
from collections.abc import Iterator

import msgspec


def _one_row_a_workspace(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE workspaces (
            id TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            name TEXT NOT NULL,
            saved_at TEXT NOT NULL,
            document BLOB NOT NULL
        )"""
    )


def _parts_undo_and_memory(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE parts (
            workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
            part TEXT NOT NULL,
            revision INTEGER NOT NULL,
            content BLOB,
            PRIMARY KEY (workspace, part)
        )"""
    )
    database.execute("CREATE INDEX parts_by_revision ON parts (workspace, revision)")
    database.execute(
        """CREATE TABLE replaced_parts (
            workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            part TEXT NOT NULL,
            content BLOB,
            PRIMARY KEY (workspace, revision, part)
        )"""
    )
    database.execute(
        """CREATE TABLE memory (
            owner TEXT NOT NULL,
            topic TEXT NOT NULL,
            content BLOB NOT NULL,
            PRIMARY KEY (owner, topic)
        )"""
    )
    for key, revision, document in database.execute(
        "SELECT id, revision, document FROM workspaces"
    ):
        rows = ((key, part, revision, content) for part, content in _split(document))
        database.executemany("INSERT INTO parts VALUES (?, ?, ?, ?)", rows)
    database.execute("ALTER TABLE workspaces DROP COLUMN document")


def _split(document: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        parts = msgspec.json.decode(document)
        table = parts["table"]
        for grid in ("winrates", "games"):
            parts |= {f"{grid}/{number}": row for number, row in enumerate(table.pop(grid) or ())}
        del parts["kind"], parts["version"]
    except (ValueError, LookupError, TypeError, AttributeError):
        yield "damaged", document  # one that cannot be read must not keep the others shut
    else:
        yield from ((part, msgspec.json.encode(content)) for part, content in parts.items())


MIGRATIONS = [_one_row_a_workspace, _parts_undo_and_memory]
