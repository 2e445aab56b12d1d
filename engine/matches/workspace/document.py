"""A workspace as one JSON document: the export file, and what the store keeps."""

import json
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.lineups.field import Field
from engine.matches.lineups.legal import Limits
from engine.matches.matchups import Matchups
from engine.matches.rules import Move, Rules
from engine.matches.workspace.model import Workspace
from engine.tabular.files import parse_json

T = TypeVar("T")

KIND = "oddsmith-workspace"
VERSION = 1
MOST_MEGABYTES = 60


def to_json(workspace: Workspace) -> bytes:
    table, games, field = workspace.table, workspace.table.games, workspace.field
    document = {
        "kind": KIND,
        "version": VERSION,
        "name": workspace.name,
        "table": {
            "mine": table.mine,
            "theirs": table.theirs,
            "winrates": _with_nulls(table.winrates, table.missing),
            "games": None if games is None else _with_nulls(games, np.isnan(games)),
            "notes": table.notes,
        },
        "mine": workspace.mine,
        "theirs": workspace.theirs,
        "rules": asdict(workspace.rules),
        "moves": [asdict(move) for move in workspace.moves],
        "field": None if field is None else _field_part(field),
        "limits": asdict(workspace.limits),
        "skill": workspace.skill,
        "confidence": workspace.confidence,
        "shrink": workspace.shrink,
        "made_up": workspace.made_up,
    }
    return json.dumps(document, ensure_ascii=False, allow_nan=False).encode()


def from_json(content: bytes) -> Workspace:
    document = parse_json(content)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError("This is not an Oddsmith workspace; choose a file made by Export.")
    if not isinstance(version := document.get("version"), int):
        raise InputError("The workspace is damaged: it has no version number.")
    if version != VERSION:
        raise InputError(
            f"The workspace has format version {quoted(version)}, and this Oddsmith reads version "
            f"{VERSION}; update Oddsmith to open it."
        )
    try:
        return _workspace(document)
    except KeyError as error:
        raise InputError(f"The workspace is damaged: it has no {quoted(error.args[0])}.") from error
    except InputError as error:
        raise InputError(f"The workspace is damaged. {error}") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("The workspace is damaged: a part of it has the wrong form.") from error


def _workspace(document: Any) -> Workspace:
    table, rules, limits, field = (document[part] for part in ("table", "rules", "limits", "field"))
    winrates = np.array(table["winrates"], dtype=np.float64)  # null becomes NaN
    missing = np.isnan(winrates)
    return Workspace(
        name=_one(str, document["name"]),
        table=Matchups(
            _all(str, table["mine"]),
            _all(str, table["theirs"]),
            np.where(missing, 0.5, winrates),
            table["games"],
            _all(str, table["notes"]),
            missing,
        ),
        mine=_all(str, document["mine"]),
        theirs=_all(str, document["theirs"]),
        rules=Rules(rules["format"], rules["bans"], rules["shields"], rules["wins_needed"]),
        moves=tuple(map(_move, _all(dict, document["moves"]))),
        field=None if field is None else _field(field),
        limits=Limits(
            limits["size"],
            _one(bool, limits["one_per_class"]),
            _all(str, limits["required"]),
            _all(str, limits["excluded"]),
            {
                _one(str, deck): _one(str, hero)
                for deck, hero in _one(dict, limits["classes"]).items()
            },
        ),
        skill={
            _one(str, deck): float(bonus) for deck, bonus in _one(dict, document["skill"]).items()
        },
        confidence=document["confidence"],
        shrink=_one(bool, document["shrink"]),
        made_up=_one(bool, document["made_up"]),
    )


def _move(move: Any) -> Move:
    won = None if move["won"] is None else _one(bool, move["won"])
    return Move(_all(int, move["mine"]), _all(int, move["theirs"]), won)


def _field(field: Any) -> Field:
    weights = {_all(str, entry["decks"]): entry["weight"] for entry in _all(dict, field["entries"])}
    return Field(weights, _all(str, field["notes"]))


def _one(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a surrogate pair, which no page can show
    return value


def _all(kind: type[T], values: object) -> tuple[T, ...]:
    return tuple(_one(kind, value) for value in _one(list, values))


def _field_part(field: Field) -> dict[str, object]:
    entries = [{"decks": decks, "weight": weight} for decks, weight in field.weights.items()]
    return {"entries": entries, "notes": field.notes}


def _with_nulls(grid: Any, empty: Any) -> object:
    cells = grid.astype(object)
    cells[empty] = None
    return cells.tolist()
