"""A workspace as JSON: one document in an exported file, and its parts in the store.

docs/workspaces.md has both formats.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from engine.errors import InputError
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.legal import Limits
from engine.matches.matchups import Matchups
from engine.matches.rules import Move, Rules
from engine.matches.workspace.model import Workspace
from engine.storage.workspaces import Parts
from engine.tabular.files import decode

KIND = "oddsmith-workspace"
VERSION = 1
MOST_MEGABYTES = 60

_GRIDS = ("winrates", "games")
_Grid = list[list[float | None]]


class _Header(Struct):
    kind: object = None
    version: object = None


class _Table(Struct):
    mine: Lineup
    theirs: Lineup
    winrates: _Grid
    games: _Grid | None
    notes: tuple[str, ...]


class _FieldEntry(Struct):
    decks: Lineup
    weight: float


class _Field(Struct):
    entries: list[_FieldEntry]
    notes: tuple[str, ...]
    players: dict[str, Lineup] = msgspec.field(default_factory=dict)


class _Settings(Struct, kw_only=True):
    """All of a workspace but its table, which is far larger and seldom changes."""

    name: str
    mine: Lineup
    theirs: Lineup
    rules: Rules
    moves: tuple[Move, ...]
    field: _Field | None
    limits: Limits
    skill: dict[str, float]
    confidence: int
    shrink: bool
    made_up: bool
    answers: dict[str, str] = msgspec.field(default_factory=dict)


class _Document(_Settings, kw_only=True):
    table: _Table


def to_json(workspace: Workspace) -> bytes:
    table = _table_data(workspace.table)
    return msgspec.json.encode(
        {"kind": KIND, "version": VERSION, **_settings_data(workspace), "table": table}
    )


def from_json(content: bytes) -> Workspace:
    text = decode(content)[0]
    try:
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError) as error:
        if KIND in text:
            raise InputError("The workspace is damaged or cut short; export it again.") from error
        header = _Header()
    if header.kind != KIND:
        raise InputError("This is not an Oddsmith workspace; choose a file made by Export.")
    if isinstance(header.version, int) and header.version > VERSION:
        raise InputError(
            f"The workspace has format version {header.version}, and this Oddsmith reads up to "
            f"version {VERSION}; update Oddsmith to open it."
        )
    with _naming_damage():
        if header.version != VERSION:
            raise InputError("It has no valid version number.")
        document = msgspec.json.decode(text, type=_Document)
        return _workspace(document, _matchups(document.table))


def to_parts(workspace: Workspace, before: tuple[Workspace, Parts] | None = None) -> Parts:
    """A part for each key of the document, and for each row of the table.

    A table that is still the one from `before` is not encoded again.
    """
    parts = {key: msgspec.json.encode(data) for key, data in _settings_data(workspace).items()}
    if before and before[0].table is workspace.table:
        return {**before[1], **parts}
    table = _table_data(workspace.table)
    for grid in _GRIDS:
        for number, row in enumerate(table.pop(grid) or ()):
            parts[f"{grid}/{number}"] = msgspec.json.encode(row)
    return parts | {"table": msgspec.json.encode(table)}


def from_parts(parts: Parts, before: tuple[Workspace, Parts] | None = None) -> Workspace:
    with _naming_damage():
        keys = _Settings.__struct_fields__
        data = {key: msgspec.json.decode(parts[key]) for key in keys if key in parts}
        settings = msgspec.convert(data, _Settings)
        if before and _table_parts(before[1]) == _table_parts(parts):
            return _workspace(settings, before[0].table)
        table = msgspec.json.decode(parts["table"])
        for grid in _GRIDS:
            rows = [f"{grid}/{number}" for number in range(len(table["mine"]))]
            table[grid] = [msgspec.json.decode(parts[row]) for row in rows if row in parts] or None
        return _workspace(settings, _matchups(msgspec.convert(table, _Table)))


def _table_parts(parts: Parts) -> Parts:
    return {key: part for key, part in parts.items() if key not in _Settings.__struct_fields__}


def _settings_data(workspace: Workspace) -> dict[str, object]:
    data = {key: getattr(workspace, key) for key in _Settings.__struct_fields__}
    if field := workspace.field:
        entries = [_FieldEntry(decks, float(weight)) for decks, weight in field.weights.items()]
        data["field"] = _Field(entries, field.notes, dict(field.players))
    return data


def _table_data(table: Matchups) -> dict[str, Any]:
    return {
        "mine": table.mine,
        "theirs": table.theirs,
        "winrates": np.where(table.missing, np.nan, table.winrates).tolist(),  # NaN becomes null
        "games": None if table.games is None else table.games.tolist(),
        "notes": table.notes,
    }


def _workspace(settings: _Settings, table: Matchups) -> Workspace:
    data: dict[str, Any] = msgspec.structs.asdict(settings) | {"table": table}
    if field := settings.field:
        weights = {entry.decks: entry.weight for entry in field.entries}
        data["field"] = Field(weights, field.notes, field.players)
    return Workspace(**data)


def _matchups(table: _Table) -> Matchups:
    winrates = np.array(table.winrates, dtype=np.float64)
    games = None if table.games is None else np.array(table.games, dtype=np.float64)
    missing = np.isnan(winrates)
    rates = np.where(missing, 0.5, winrates)
    return Matchups(table.mine, table.theirs, rates, games, table.notes, missing)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, RecursionError) as error:
        raise InputError(f"The workspace is damaged. {error}") from error
