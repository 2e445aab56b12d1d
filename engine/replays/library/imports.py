"""One import on disk. docs/library.md describes the format.

An import holds its files as they were read, before any game was matched with another file's. So
imports that overlap come together exactly as one upload does, and any of them can be removed.
"""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from engine.errors import InputError, quoted
from engine.hearthstone.decks import Deck, deck_of
from engine.replays.formats.recordings import Recording
from engine.replays.games import Report
from engine.replays.reader import Reading
from engine.replays.rows import FileLog

VERSION = 1
SUMMARY, SIDES, PLAYS = "import.json", "sides.parquet", "plays.parquet"
RECORDINGS, LISTS = "recordings.jsonl.gz", "lists.parquet"

_DAMAGE = (OSError, EOFError, ValueError, LookupError, zlib.error, pa.ArrowException)
# Deck trackers name a game's file after both players, as in "Ann(Mage) vs Bo(Rogue) 2130".
_PLAYERS = re.compile(r"[^/\\]{1,40}\((\w+)\) vs [^/\\]{1,40}\((\w+)\)")
_LIST_COLUMNS = ["hero_class", "label", "games", "format", "cards", "copies", "sideboards"]
_NO_REPORT = Report(0, 0, {}, ())


@dataclass(frozen=True)
class Setting:
    """How many of an import's games are of one format and mode, and their first and last day."""

    format: str
    mode: str
    games: int
    days: tuple[str, ...]


@dataclass(frozen=True)
class Import:
    """What one call of `Library.add` brought."""

    id: str
    name: str
    added: datetime | None = None
    games: int = 0
    new_games: int = 0
    """Those that no earlier import had when this one was added."""
    lists: int = 0
    report: Report = _NO_REPORT
    seen_before: int = 0
    """Files that were not read, because the library had them."""
    settings: tuple[Setting, ...] = ()
    list_formats: dict[str, int] = field(default_factory=dict)
    digests: tuple[str, ...] = ()
    version: int = VERSION


@dataclass(frozen=True)
class _StoredLog:
    name: str
    skipped: dict[str, int]
    games_left_out: dict[str, int]
    notes: list[str]
    refusal: str


@dataclass(frozen=True)
class _Version:
    version: int


@dataclass
class Contents:
    """The files of an import, as bytes by name."""

    files: dict[str, bytes] = field(default_factory=dict)

    def keep_unmatched(self, reading: Reading) -> None:
        """To be called before `reading.finish`, which changes its logs and recordings."""
        logs = [
            _StoredLog(
                log.name,
                dict(log.skipped),
                dict(log.games_left_out),
                log.notes,
                str(log.refusal or ""),
            )
            for log in reading.logs
        ]
        numbers = {log: number for number, log in enumerate(reading.logs)}
        games = [(numbers[log], game) for game, log in reading.recordings]
        self.files["files.json"] = msgspec.json.encode(logs)
        self.files[RECORDINGS] = gzip.compress(msgspec.json.Encoder().encode_lines(games), 3)

    def keep_tables(self, sides: pd.DataFrame, plays: pd.DataFrame) -> None:
        self.files[SIDES] = sides.to_parquet(index=False, compression="zstd")
        self.files[PLAYS] = plays.to_parquet(index=False, compression="zstd")

    def keep_lists(self, decks: Sequence[Deck]) -> None:
        table = pd.DataFrame(map(_list_row, decks), columns=_LIST_COLUMNS)
        self.files[LISTS] = table.astype({"games": "Int64"}).to_parquet(compression="zstd")


def without_players(file_name: str) -> str:
    name = _PLAYERS.sub(r"\1 vs \2", file_name)
    return name.encode(errors="replace").decode()  # a name on disk need not be text


def settings_of(sides: pd.DataFrame) -> tuple[Setting, ...]:
    settings = []
    for _, games in sides.drop_duplicates("game").groupby(["format", "mode"]):
        days = games["date"].dropna()
        span = (f"{days.min():%Y-%m-%d}", f"{days.max():%Y-%m-%d}") if len(days) else ()
        settings.append(Setting(games["format"].iloc[0], games["mode"].iloc[0], len(games), span))
    return tuple(settings)


def read_summary(folder: Path) -> Import:
    """One that cannot be read is still listed, so that it can be removed."""
    try:
        content = (folder / SUMMARY).read_bytes()
        if msgspec.json.decode(content, type=_Version).version <= VERSION:
            return replace(msgspec.json.decode(content, type=Import), id=folder.name)
    except (OSError, msgspec.DecodeError):
        return Import(folder.name, "A damaged import")
    raise InputError(
        "This library was written by a newer Oddsmith, and was left untouched; update Oddsmith."
    )


def read_fingerprints(folder: Path, summary: Import) -> pd.DataFrame:
    with _naming_damage(summary):
        return pd.read_parquet(folder / SIDES, columns=["game", "fingerprint", "date"])


def read_games(folder: Path, summary: Import, reading: Reading) -> None:
    """Add the import to `reading`, as if its files had just been read."""
    with _naming_damage(summary):
        stored = msgspec.json.decode((folder / "files.json").read_bytes(), type=list[_StoredLog])
        logs = list(map(_log_of, stored))
        lines = gzip.decompress((folder / RECORDINGS).read_bytes())
        games = msgspec.json.Decoder(tuple[int, Recording]).decode_lines(lines)
        reading.recordings += [(game, logs[number]) for number, game in games]
        sides = pd.read_parquet(folder / SIDES).drop(columns="fingerprint")
        plays = pd.read_parquet(folder / PLAYS, columns=["side", "turn", "card", "card_id"])
    # The rows of recordings come last. They are made again, once all their parts are in.
    sides = sides[sides["recording"] < 0]
    if len(sides):
        sides = sides.assign(file=sides["file"] + len(reading.logs))
        reading.assembly.restore(sides, plays.iloc[: np.count_nonzero(plays["side"] < len(sides))])
    reading.logs += logs


def read_decks(folder: Path, summary: Import) -> list[Deck]:
    with _naming_damage(summary):
        table = pd.read_parquet(folder / LISTS, columns=_LIST_COLUMNS).astype(object)
    decks, rows = [], table.where(table.notna(), None).to_numpy()
    for hero_class, label, games, kind, cards, copies, sideboards in rows:
        if deck := deck_of(zip(cards, copies.tolist(), strict=True), hero_class):
            beside = tuple(tuple(entry.tolist()) for entry in sideboards)
            decks.append(replace(deck, label=label, games=games, format=kind, sideboards=beside))
    return decks


def _list_row(deck: Deck) -> tuple[object, ...]:
    """A card that the table lacks has its number for a name."""
    cards = [str(card.wild_id or card.standard_id or card.name) for card, _ in deck.cards]
    copies, sideboards = [n for _, n in deck.cards], [*map(list, deck.sideboards)]
    return deck.hero_class, deck.label, deck.games, deck.format, cards, copies, sideboards


def _log_of(stored: _StoredLog) -> FileLog:
    return FileLog(
        stored.name,
        Counter(stored.skipped),
        Counter(stored.games_left_out),
        notes=stored.notes,
        refusal=InputError(stored.refusal) if stored.refusal else None,
    )


@contextmanager
def _naming_damage(summary: Import) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"The import {quoted(summary.name)} is damaged; remove it, and add its files again."
        ) from error
