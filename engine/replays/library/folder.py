"""The library itself: adding to it, and selecting from it."""

import hashlib
import io
import os
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
import pandas as pd

from engine.errors import InputError, quoted
from engine.hearthstone.archetypes import DeckLists
from engine.hearthstone.decks import Deck
from engine.hearthstone.list_files import MOST_LISTS, read_lists
from engine.progress import Progress, silent, stage
from engine.replays.archives import File
from engine.replays.formats.recordings import Recording
from engine.replays.games import Replays
from engine.replays.library import imports
from engine.replays.library.disk import Disk
from engine.replays.library.imports import Contents, Import
from engine.replays.library.selection import Selection
from engine.replays.reader import Reading, files_in
from engine.replays.reports import report_of
from engine.replays.rows import FileLog, check_plays
from engine.replays.sides import met_before
from engine.storage.shelf import Quota
from engine.tabular.files import Source

DERIVED = "derived"
"""The folder for what can be worked out again."""

_IMPORTS = "imports"


@dataclass(frozen=True, eq=False)
class Games:
    """Selected games, with the recording of each that has one and its file's name, by `game`."""

    replays: Replays
    recordings: dict[int, Recording] = field(default_factory=dict)
    files: dict[int, str] = field(default_factory=dict)


class Library:
    """Games and deck lists that add up and last. Reading it creates nothing."""

    def __init__(self, folder: str | os.PathLike[str], quota: Quota | None = None) -> None:
        self.disk = Disk(Path(folder), quota)

    def imports(self) -> list[Import]:
        """The earliest first."""
        return [
            imports.read_summary(self.disk.folder / _IMPORTS / key) for key in self.import_ids()
        ]

    def import_ids(self) -> list[str]:
        return sorted(folder.name for folder in self.disk.folder.glob(f"{_IMPORTS}/[0-9]*"))

    def add(
        self,
        source: Source | Sequence[Source],
        progress: Progress = silent,
        *,
        columns: Mapping[str, str] | None = None,
    ) -> Import:
        """Read replays and deck lists as one import, passing over the files that it has.

        If there is nothing else, nothing is stored, and the result has no `id`.
        """
        earlier = self.imports()
        known = {digest for each in earlier for digest in each.digests}
        reading, decks, seen_before = Reading(whole=True), list[Deck](), 0
        digests: dict[FileLog, str] = {}
        for file, file_progress in files_in(source, stage(progress, 0, 0.9)):
            digest = _digest(file)
            if digest in known:
                seen_before += 1
                continue
            named = replace(file, name=imports.without_players(file.name))
            log = reading.read(named, columns or {}, file_progress)
            decks += _lists_in(file, log)
            digests[log] = digest

        contents, summary = Contents(), Import("", "", seen_before=seen_before, lists=len(decks))
        if reading.recordings or reading.assembly.has_games:
            summary = self._with_games(summary, reading, contents, earlier)
        elif decks or seen_before:
            summary = replace(summary, report=report_of(reading.logs, {}, {}, []))
        else:
            raise reading.refusal()
        if decks:
            contents.keep_lists(decks)
            summary = replace(summary, list_formats=dict(Counter(deck.format for deck in decks)))
        if contents.files:
            used = {log: digest for log, digest in digests.items() if not log.refusal}
            summary = self._store(summary, used, contents, earlier)
        progress(1)
        return summary

    def remove(self, import_id: str) -> None:
        """Delete an import, with all that was worked out from it."""
        if import_id not in self.import_ids():
            raise InputError(f"The library has no import {quoted(import_id)}.")
        self.disk.remove(f"{_IMPORTS}/{import_id}")
        self.disk.remove(DERIVED)

    def select(
        self,
        *,
        first_day: date | None = None,
        last_day: date | None = None,
        format: str | Iterable[str] = (),
        mode: str | Iterable[str] = (),
        source: str | Iterable[str] = (),
    ) -> Replays:
        """What `read_replays` would give for all the files, within these filters."""
        wanted = ((each,) if isinstance(each, str) else (*each,) for each in (format, mode, source))
        games = self.games(Selection(first_day, last_day, *wanted))
        if games is None:
            raise InputError("The library holds no games from there; add some replay files.")
        return games.replays

    def games(self, selection: Selection) -> Games | None:
        """None if no import that it takes has any."""
        reading = Reading()
        for each in filter(selection.takes, self.imports()):
            if each.games or not each.lists:
                imports.read_games(self._folder_of(each), each, reading)
        if not reading.logs:
            return None
        replays = reading.finish()
        replays = replays.where(selection.keeps(replays.sides))
        numbers, kept = reading.assembly.recorded_games(), set(replays.sides["game"].tolist())
        logged = {game: reading.recordings[n] for n, game in numbers.items() if game in kept}
        return Games(
            replays,
            recordings={game: recording for game, (recording, _) in logged.items()},
            files={game: log.name for game, (_, log) in logged.items()},
        )

    def lists(self, selection: Selection) -> DeckLists:
        sources = [each for each in self.imports() if each.lists and selection.takes(each)]
        decks = (imports.read_decks(self._folder_of(each), each) for each in sources)
        return DeckLists(
            tuple(deck for some in decks for deck in some if selection.keeps_list(deck))
        )

    def _with_games(
        self, summary: Import, reading: Reading, contents: Contents, earlier: Sequence[Import]
    ) -> Import:
        contents.keep_unmatched(reading)
        replays = reading.finish()
        sides, plays = reading.assembly.tables()
        contents.keep_tables(sides, plays)
        before = [imports.read_fingerprints(self._folder_of(e), e) for e in earlier if e.games]
        every = pd.concat(
            [*before, sides[["game", "fingerprint", "date"]]], keys=range(len(before) + 1)
        )
        every["game"] = every.groupby([every.index.get_level_values(0), "game"]).ngroup()
        is_new = ~met_before(every)[-len(sides) :]
        return replace(
            summary,
            games=replays.game_count,
            new_games=sides["game"][is_new].nunique(),
            report=replays.report,
            settings=imports.settings_of(replays.sides),
        )

    def _store(
        self,
        summary: Import,
        digests: Mapping[FileLog, str],
        contents: Contents,
        earlier: Sequence[Import],
    ) -> Import:
        check_plays(sum(each.report.rows for each in (*earlier, summary)))
        if sum(each.lists for each in (*earlier, summary)) > MOST_LISTS:
            raise InputError(f"A library holds {MOST_LISTS:,} deck lists; remove an import first.")
        first, *others = (log.name for log in digests)
        summary = replace(
            summary,
            id=f"{time.time_ns()}-{secrets.token_hex(2)}",
            name=f"{first} and {len(others):,} more" if others else first,
            added=datetime.now(UTC),
            digests=tuple(digests.values()),
        )
        files = contents.files | {imports.SUMMARY: msgspec.json.encode(summary)}
        if self.disk.quota:
            self.disk.remove(DERIVED)  # it is about to be outdated, and takes room
        self.disk.add_folder(f"{_IMPORTS}/{summary.id}", files)
        return summary

    def _folder_of(self, summary: Import) -> Path:
        return self.disk.folder / _IMPORTS / summary.id


def _digest(file: File) -> str:
    return hashlib.sha256(file.content).hexdigest() if isinstance(file.content, bytes) else ""


def _lists_in(file: File, log: FileLog) -> tuple[Deck, ...]:
    """The deck lists in a file that holds no games. A Decks.log has only one's own."""
    if log.refusal and isinstance(file.content, bytes) and not file.name.lower().endswith(".log"):
        with suppress(InputError):
            lists = read_lists(io.BytesIO(file.content))
            log.refusal, log.lists, log.notes = None, len(lists), list(lists.notes)
            log.skipped.clear()
            log.games_left_out.clear()
            return lists.decks
    return ()
