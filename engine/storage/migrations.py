"""The store's format, as the steps that build it. `MIGRATIONS[n]` turns version n into n + 1.

A released step never changes, and calls nothing else in the engine, since that may.
"""

import sqlite3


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
    # The workspace's own reader upgrades a whole document, as it does a file.
    database.execute("INSERT INTO parts SELECT id, 'document', revision, document FROM workspaces")
    database.execute(
        """INSERT INTO parts
            SELECT id, 'name', revision, CAST(json_quote(name) AS BLOB) FROM workspaces"""
    )
    database.execute("ALTER TABLE workspaces DROP COLUMN document")


MIGRATIONS = [_one_row_a_workspace, _parts_undo_and_memory]
