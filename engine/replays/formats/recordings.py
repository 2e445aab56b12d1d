"""Games as a client recorded them, put together across files.

A client that reconnects starts its record afresh, in a new file if it was restarted, and each
player's client knows cards that the other's does not. Both number a game's entities alike.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.hearthstone.cards import Extra, find_card
from engine.replays.games import ME, OPPONENT
from engine.replays.rows import DUPLICATE, FEWEST_TELLING_PLAYS, FileLog, Side, rows_of

_WIDEST_TIME_ZONE = timedelta(hours=14)
_SHARE_SEEN_ALIKE = 0.8  # of the cards played; one changed in hand can look different to each


class Play(NamedTuple):
    player: int
    turn_of_both: int
    entity: int


@dataclass(eq=False)
class Recording:
    """Players and cards go by the numbers that the client gives them."""

    game_id: str
    date: str
    accounts: Hashable
    recorder: int | None
    classes: dict[int, str]
    results: dict[int, str]
    dealt_to: dict[int, int]
    cards: dict[int, str]
    plays: list[Play]
    resumed_on: int | None
    """The turn on which it begins, if that is after the game did."""
    last_turn: int

    def is_continued_by(self, rest: "Recording") -> bool:
        follows = rest.resumed_on is not None and rest.resumed_on >= self.last_turn
        return follows and rest is not self and not self.results

    def is_restarted_by(self, again: "Recording") -> bool:
        """A reconnect during the mulligan tells the whole game again."""
        is_blank = not self.plays and not self.results
        return is_blank and again.resumed_on is None and again.classes == self.classes

    def continue_with(self, rest: "Recording") -> None:
        self.plays += rest.plays
        self.cards = rest.cards | self.cards
        self.results, self.last_turn = rest.results, rest.last_turn
        self.recorder = self.recorder or rest.recorder

    def sides(self, log: FileLog) -> Iterator[Side]:
        plays, used = defaultdict(list), set()
        for player, turn_of_both, entity in self.plays:
            card_id = self.cards.get(entity, "")
            play = str((turn_of_both + 1) // 2), "", card_id
            if not card_id:
                log.skipped["Card never revealed"] += 1
            elif isinstance(find_card("", card_id), Extra):
                plays[player].append(play)  # it marks a turn taken
            elif self.dealt_to.get(entity) != player:
                log.skipped["Card made or stolen during the game"] += 1
            elif entity in used:
                log.skipped["Card used again"] += 1
            else:
                plays[player].append(play)
                used.add(entity)
        for player, hero_class in self.classes.items():
            seat = ME if player == self.recorder else OPPONENT
            yield Side(
                self.game_id,
                seat if self.recorder else f"player {player}",
                hero_class,
                plays[player],
                result=self.results.get(player, ""),
                date=self.date,
            )


Logged = tuple[Recording, FileLog]


def rows_of_recordings(recordings: Sequence[Logged]) -> tuple[pd.DataFrame, list[FileLog]]:
    """The rows of each game, once, and the logs that their `file` column points to."""
    logs = list(dict.fromkeys(log for _, log in recordings))
    files = {log: number for number, log in enumerate(logs)}
    sides, origins = [], []
    for key, (game, log) in enumerate(_without_repeats(_rejoined(recordings))):
        if game.resumed_on is not None:
            log.notes.append("A game was recorded from its middle, so its first plays are missing.")
        for side in game.sides(log):
            sides.append(side)
            origins += [(files[log], key)] * (len(side.plays) or 1)
    file, game_key = np.array(origins, np.int32).reshape(-1, 2).T
    return rows_of(sides).assign(file=file, key=game_key), logs


def _rejoined(recordings: Sequence[Logged]) -> list[Logged]:
    games = dict(recordings)
    latest: dict[Hashable, Recording] = {}

    def rejoin(part: Recording) -> None:
        earlier = latest.get(part.accounts)
        if earlier and earlier.is_continued_by(part):
            earlier.continue_with(part)
            games.pop(part).rejoined += 1
        elif earlier and earlier.is_restarted_by(part):
            games.pop(earlier).rejoined += 1
            latest[part.accounts] = part
        elif not earlier or part.resumed_on is None:
            latest[part.accounts] = part

    for part in list(games):
        rejoin(part)
    # Files come in any order, so a game's start may have been met after its later parts.
    for part in sorted((g for g in games if g.resumed_on), key=lambda g: g.resumed_on or 0):
        rejoin(part)
    return list(games.items())


def _without_repeats(recordings: Sequence[Logged]) -> list[Logged]:
    games: list[Logged] = []
    latest: dict[Hashable, Recording] = {}
    for game, log in recordings:
        short_games_id = game.game_id if len(game.plays) < FEWEST_TELLING_PLAYS else ""
        key = (short_games_id, *game.plays, *sorted(game.classes.items()))
        first = latest.get(key)
        if first and game.plays and _agree(first, game):
            first.cards, first.date = game.cards | first.cards, first.date or game.date
            log.duplicates += 1
            log.skipped[DUPLICATE] += len(game.plays)
        else:
            latest[key] = game
            games.append((game, log))
    return games


def _agree(first: Recording, second: Recording) -> bool:
    """Whether both could be of one game, by their cards and their clocks."""
    with suppress(ValueError, OverflowError):
        if abs(_moment(first.date) - _moment(second.date)) > _WIDEST_TIME_ZONE:
            return False
    shared = first.cards.keys() & second.cards.keys() & {play.entity for play in first.plays}
    alike = sum(first.cards[entity] == second.cards[entity] for entity in shared)
    return alike >= _SHARE_SEEN_ALIKE * len(shared)


def _moment(date: str) -> datetime:
    moment = datetime.fromisoformat(date)
    return moment.replace(tzinfo=moment.tzinfo or UTC)
