"""What is known of each player in each game, and which games are there twice."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.hearthstone.classes import CLASSES
from engine.replays import values
from engine.replays.dates import days_of
from engine.replays.games import ME, OPPONENT
from engine.replays.rows import FEWEST_TELLING_PLAYS, FileLog

_TELLING_TURNS = 50
_TELLING_TURNS_IF_ALTERNATING = 8
_STRAY_TURNS = 0.01
_TURN_SPAN = values.LAST_TURN + 1


def own_turns(
    turn: NDArray[np.int8], side: NDArray[np.int32], game: NDArray[np.int32], log: FileLog
) -> NDArray[np.int8]:
    """The turns, halved if the file counts both players', so that each has only odd or even."""
    taken = pd.unique((side.astype(np.int64) * _TURN_SPAN + turn)[turn > 0])
    taker, number = np.divmod(taken, _TURN_SPAN)
    turns = np.bincount(taker)
    odd = np.bincount(taker, weights=number % 2)
    further_turns = len(taken) - np.count_nonzero(turns)
    if np.minimum(odd, turns - odd).sum() > _STRAY_TURNS * further_turns:
        return turn
    game_of = np.empty(side.max() + 1, np.int32)
    game_of[side] = game
    parities = pd.Series(odd > turns / 2)[turns > 0].groupby(game_of[np.flatnonzero(turns)])
    alternating = (parities.nunique() == 2).all()
    if further_turns < (_TELLING_TURNS_IF_ALTERNATING if alternating else _TELLING_TURNS):
        return turn
    log.notes.append("Turns counted both players', so they were halved to each player's own.")
    return (turn + 1) // 2


def describe_sides(
    rows: pd.DataFrame,
    side: NDArray[np.int32],
    game: NDArray[np.int32],
    hero_class: NDArray[np.int8],
    turn: NDArray[np.int8],
    log: FileLog,
) -> pd.DataFrame:
    """`Replays.sides` for one file. The arrays say what each of its rows belongs to."""
    count = int(side.max()) + 1
    a_row = np.empty(count, dtype=np.int64)
    a_row[side] = np.arange(len(side))
    last_turn = np.zeros(count, dtype=np.int8)
    np.maximum.at(last_turn, side, turn)

    def told(name: str) -> "pd.Series[str]":
        """Each side's cell in a column that need not be filled on every row."""
        texts = np.array(["", *map(values.clean, rows[name].cat.categories.tolist())], dtype=object)
        codes = rows[name].cat.codes.to_numpy(np.int32) + 1
        filled = (texts != "")[codes]
        chosen = np.zeros(count, dtype=np.int32)
        chosen[side[filled]] = codes[filled]
        return pd.Series(texts[chosen], dtype=str)

    classes = pd.Series(np.array(CLASSES, dtype=object)[hero_class[a_row]], dtype=str)
    labels = told("archetype") + "\n" + classes
    dates, days = pd.factorize(told("date"))
    sides = pd.DataFrame(
        {
            "game": pd.factorize(game[a_row])[0],
            "game_id": _meanings(told("game"), values.game_id_of),
            "player": _meanings(told("player"), values.player_of),
            "hero_class": classes,
            "archetype": _meanings(labels, lambda text: values.archetype_of(*text.split("\n"))),
            "won": _meanings(told("result"), values.result_of).astype(float),
            "date": days_of(pd.Series(days), log).to_numpy()[dates],
            "last_turn": last_turn,
        }
    )
    if len(rows["player"].cat.categories) == 1 and len(sides) > sides["game"].nunique():
        log.notes.append(
            "No column tells the players apart, so classes do: a mirror match counts as one deck."
        )
    return _share_between_players(sides)


def find_duplicates(
    sides: pd.DataFrame, plays: pd.DataFrame, hero_class: NDArray[np.int8]
) -> NDArray[np.bool_]:
    """The sides of games met before: the same plays on the same day, whoever recorded them."""
    game, _ = pd.factorize(sides["game"])
    side = plays["side"].to_numpy()
    # Sums of hashes do not depend on the order of the rows, or on which player is "me".
    side_hash = pd.util.hash_array(hero_class.astype(np.int64) - len(CLASSES))
    np.add.at(
        side_hash,
        side,
        pd.util.hash_array(
            plays["card"].to_numpy(np.int64) * _TURN_SPAN + plays["turn"].to_numpy()
        ),
    )
    game_hash = np.zeros(game.max() + 1, dtype=np.uint64)
    np.add.at(game_hash, game, pd.util.hash_array(side_hash))

    games = sides.groupby(game)[["game_id", "date"]].first().assign(plays=game_hash)
    telling = np.bincount(game[side], minlength=len(games)) >= FEWEST_TELLING_PLAYS
    games["game_id"] = games["game_id"].mask(telling, "")
    dated = games["date"].notna()
    also_dated = telling & ~dated & games["plays"].isin(games["plays"][dated])
    repeated: NDArray[np.bool_] = (games.duplicated() | also_dated).to_numpy()[game]
    return repeated


def _meanings(texts: "pd.Series[str]", meaning: Callable[[str], Any]) -> "pd.Series[Any]":
    return texts.map({text: meaning(text) for text in texts.unique()})


def _share_between_players(sides: pd.DataFrame) -> pd.DataFrame:
    """Many files give a game's date and result once, and the result as the uploader saw it."""
    games = sides.groupby("game")
    won, of_two = sides["won"], games["game"].transform("size") == 2
    anyones = games["won"].transform("max")
    mine = won.where(sides["player"] == ME).groupby(sides["game"]).transform("max")
    won = won.mask(of_two & (sides["player"] == OPPONENT) & mine.notna(), 1 - mine)
    won = won.mask(of_two & won.isna(), 1 - anyones)
    date = sides["date"].fillna(games["date"].transform("first"))
    return sides.assign(won=won, date=date, last_turn=games["last_turn"].transform("max"))
