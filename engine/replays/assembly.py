"""From rows of text to games: what each row means, which to leave out, and which are repeats."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.errors import InputError, quoted
from engine.hearthstone.cards import Card, Extra, spelling_key
from engine.hearthstone.classes import CLASSES, find_class
from engine.replays import values
from engine.replays.games import OPPONENT, Replays
from engine.replays.reports import report_of
from engine.replays.rows import (
    DUPLICATE,
    FIELDS,
    NO_PLAY,
    FileLog,
    OverLimit,
    blank_column,
    check_plays,
)
from engine.replays.sides import describe_sides, find_duplicates, own_turns
from engine.tabular.cells import name_key

MOST_CARDS = 50_000
_MOST_SPELLINGS = 10 * MOST_CARDS
_ONE_CLASS_A_GAME = 1.01  # the mean, allowing for a stray row
_EXAMPLES = 3

# A row's card is a position in `Assembly._cards`, or one of these.
_NOT_A_PLAY, _NO_CARD = -1, -2
_EXTRAS = {extra: -3 - position for position, extra in enumerate(Extra)}


class Assembly:
    """Takes files one at a time, so that only one is ever held as text."""

    def __init__(self) -> None:
        self._cards: list[Card] = []
        self._positions: dict[str, int] = {}
        self._sides: list[pd.DataFrame] = []
        self._plays: list[pd.DataFrame] = []
        self._logs: list[FileLog] = []
        self._side_count = self._row_count = 0

    @property
    def has_games(self) -> bool:
        return bool(self._sides)

    def add(self, rows: pd.DataFrame, logs: Sequence[FileLog]) -> None:
        """Rows of several files come with a `file` column of positions in `logs`, and a `key`
        column that tells their games apart."""
        self._row_count += len(rows)
        check_plays(self._row_count)
        rows = rows.assign(**{name: blank_column(len(rows)) for name in FIELDS if name not in rows})
        file = rows["file"].to_numpy() if "file" in rows else np.zeros(len(rows), np.int8)
        game = rows["key"].to_numpy() if "key" in rows else _codes(rows["game"], values.game_id_of)
        player = _codes(rows["player"], lambda name: values.player_of(name) or name_key(name))
        hero_class = _each(rows["class"], _class_number, np.int8)
        if "opponent_class" in rows and _is_told_from_my_side(game, player, hero_class):
            rows = _from_each_side(rows)
            hero_class = _each(rows["class"], _class_number, np.int8)
        turn = _each(rows["turn"], values.turn_of, np.int8)
        card = self._card_numbers(rows["card"], rows["card_id"])

        usable = (game >= 0) | (hero_class >= 0) | (card != _NO_CARD)  # blank rows go unsaid
        is_play = card != _NOT_A_PLAY
        for reason, faulty in (
            ("No game id", game < 0),
            ("Unknown class", hero_class < 0),
            ("Unreadable turn", (turn == 0) & is_play),
        ):
            _skip(logs, file[usable & faulty & is_play], reason)
            usable &= ~faulty
        if not (usable & is_play & (card != _NO_CARD)).any():
            raise _nothing_usable(rows, logs[0])
        rows, file, game, player = rows[usable], file[usable], game[usable], player[usable]
        hero_class, turn, card = hero_class[usable], turn[usable], card[usable]

        seat = (game.astype(np.int64) * (player.max() + 2) + player + 1) * len(CLASSES) + hero_class
        side = pd.factorize(seat)[0].astype(np.int32)
        turn = own_turns(turn, side, game, logs[0])
        sides = describe_sides(rows, side, game, hero_class, turn, logs[0])
        file_of_side = np.empty(len(sides), np.int32)
        file_of_side[side] = file
        sides["file"] = file_of_side + len(self._logs)
        sides["game"] += self._side_count  # never the number of an earlier file's game
        plays = pd.DataFrame({"side": side + self._side_count, "turn": turn, "card": card})
        self._sides.append(sides)
        self._plays.append(plays[card != _NOT_A_PLAY])
        self._side_count += len(sides)
        self._logs += logs

    def finish(self, logs: Sequence[FileLog]) -> Replays:
        """`logs` has every file in order, those that gave no rows too."""
        sides = pd.concat(self._sides, ignore_index=True)
        sides["archetype"] = _one_spelling(sides["archetype"])
        plays = pd.concat(self._plays, ignore_index=True)
        side, card = plays["side"].to_numpy(), plays["card"].to_numpy()
        hero_class = pd.Index(CLASSES).get_indexer(pd.Index(sides["hero_class"])).astype(np.int8)
        fits = np.array(
            [[each.fits(name) for name in CLASSES] for each in [*self._cards, Card("")]]
        )
        off_class = ~fits[np.maximum(card, -1), hero_class[side]]
        repeated = find_duplicates(sides, plays[card >= 0], hero_class)

        file = sides.pop("file").to_numpy()
        kept = np.ones(len(plays), dtype=bool)
        for reason, left_out in (
            (DUPLICATE, repeated[side]),
            ("No card", card == _NO_CARD),
            *((str(extra), card == number) for extra, number in _EXTRAS.items()),
            ("Card of another class", off_class),
        ):
            _skip(self._logs, file[side[kept & left_out]], reason)
            kept &= ~left_out
        stands_for_game = ~sides["game"].duplicated().to_numpy()
        for log, count in _counts(self._logs, file[stands_for_game & repeated]).items():
            log.duplicates += count
        report = report_of(
            logs,
            games=_counts(self._logs, file[stands_for_game & ~repeated]),
            plays=_counts(self._logs, file[side[kept]]),
            notes=self._new_cards(card[kept]),
        )
        return Replays(sides, plays[kept], tuple(self._cards), report).where(~repeated)

    def _card_numbers(self, names: "pd.Series[str]", ids: "pd.Series[str]") -> NDArray[np.int32]:
        id_count = max(len(ids.cat.categories), 1)
        pair = names.cat.codes.to_numpy(np.int64) * id_count + ids.cat.codes.to_numpy()
        codes, pairs = pd.factorize(pair)
        if len(pairs) > _MOST_SPELLINGS:
            raise _too_many_cards()
        name_list, id_list = names.cat.categories.tolist(), ids.cat.categories.tolist()
        numbers = [self._number(name_list[p // id_count], id_list[p % id_count]) for p in pairs]
        return np.array(numbers, dtype=np.int32)[codes]

    def _number(self, name: str, card_id: str) -> int:
        if name == NO_PLAY:
            return _NOT_A_PLAY
        card = values.card_of(values.clean(name), values.clean(card_id))
        if not isinstance(card, Card):
            return _NO_CARD if card is None else _EXTRAS[card]
        key = spelling_key(card.name) if card.cost is None else card.name
        if self._positions.setdefault(key, len(self._cards)) == len(self._cards):
            self._cards.append(card)
            if len(self._cards) > MOST_CARDS:
                raise _too_many_cards()
        return self._positions[key]

    def _new_cards(self, played: NDArray[np.int32]) -> list[str]:
        used = np.flatnonzero(np.bincount(played))
        new = [self._cards[number].name for number in used if self._cards[number].cost is None]
        examples = ", ".join(map(quoted, new[:_EXAMPLES]))
        note = f"Cards not in the card table, kept as written: {len(new):,}, such as {examples}."
        return [note] if new else []


def _counts(logs: Sequence[FileLog], files: NDArray[Any]) -> dict[FileLog, int]:
    return dict(zip(logs, np.bincount(files, minlength=len(logs)).tolist(), strict=True))


def _skip(logs: Sequence[FileLog], files: NDArray[Any], reason: str) -> None:
    for log, count in _counts(logs, files).items():
        log.skipped[reason] += count


def _each(column: "pd.Series[str]", meaning: Callable[[str], Any], dtype: Any) -> NDArray[Any]:
    """What each cell means, worked out once for each different text."""
    meanings = [meaning(values.clean(text)) for text in column.cat.categories.tolist()]
    return np.array(meanings, dtype=dtype)[column.cat.codes.to_numpy()]


def _codes(column: "pd.Series[str]", key: Callable[[str], str]) -> NDArray[np.int32]:
    """One number for the cells that have the same key, and -1 for empty ones."""
    numbers = {"": -1}
    return _each(column, lambda text: numbers.setdefault(key(text), len(numbers) - 1), np.int32)


def _class_number(name: str) -> int:
    hero_class = find_class(name)
    return CLASSES.index(hero_class) if hero_class else -1


def _is_told_from_my_side(
    game: NDArray[Any], player: NDArray[Any], hero_class: NDArray[Any]
) -> bool:
    """Whether `class` is the uploader's even on the opponent's rows, as in a flattened history."""
    games = pd.DataFrame({"player": player, "class": hero_class}).groupby(game).nunique()
    return bool(games["player"].max() > 1 and games["class"].mean() < _ONE_CLASS_A_GAME)


def _from_each_side(rows: pd.DataFrame) -> pd.DataFrame:
    theirs = _each(rows["player"], lambda name: values.player_of(name) == OPPONENT, bool)
    for name in ("class", "archetype"):
        other = rows[f"opponent_{name}"].astype(str) if f"opponent_{name}" in rows else ""
        rows = rows.assign(**{name: rows[name].astype(str).mask(theirs, other).astype("category")})
    return rows


def _one_spelling(labels: "pd.Series[str]") -> "pd.Series[str]":
    commonest: dict[str, str] = {}
    spellings = map(str, labels.value_counts().index)
    return labels.map({s: commonest.setdefault(spelling_key(s), s) for s in spellings})


def _nothing_usable(rows: pd.DataFrame, log: FileLog) -> InputError:
    reason, count = max(log.skipped.items(), key=lambda item: item[1])
    cures = {
        "No game id": ("game", "a game id", "give all the plays of a game the same one"),
        "Unknown class": ("class", "a Hearthstone class", "write classes as Mage or Demon Hunter"),
        "Unreadable turn": ("turn", "a turn", "write turns as whole numbers from 1"),
    }
    if not count or reason not in cures:
        return InputError("No cards are played in this file; use an export that lists the plays.")
    column, wanted, cure = cures[reason]
    example = quoted(rows[column].iloc[0])
    return InputError(f"No row can be used: {example} in column {column} is not {wanted}; {cure}.")


def _too_many_cards() -> InputError:
    return OverLimit(f"There are over {MOST_CARDS:,} different cards; check the card column.")
