"""What the cells of a replay mean: turns, players, results, archetypes and dates."""

import math
import re
import warnings

import pandas as pd

from engine.hearthstone.cards import Card, Extra, find_card, spelling_key
from engine.replays.games import ME, OPPONENT
from engine.replays.rows import Log
from engine.tabular.cells import is_empty, name_key, parse_count, parse_result
from engine.tabular.downloads import unguard

LAST_TURN = 90  # the game ends in a draw before both players together reach it
_LONGEST_NAME = 80

_PLAYERS = dict.fromkeys(["me", "self", "i", "you", "hero", "friendly", "player", "us"], ME)
_PLAYERS |= dict.fromkeys(["opponent", "opp", "oppo", "opposing", "enemy", "them"], OPPONENT)
_YEAR_LAST = r"^(\d{1,2})[./-](\d{1,2})[./-](\d{4}|\d{2})\b"


def clean(cell: str) -> str:
    """A cell without padding, or the quotes that a space after the separator leaves on it."""
    if cell.isalnum():
        return cell
    text = " ".join(cell.split()).strip("\ufeff\u200b")
    return unguard(text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text)


def turn_of(cell: str) -> int:
    """The turn in `3`, `3.0` or `Turn 3`, or 0 if there is none. The mulligan counts as turn 1."""
    turn = parse_count(cell.lower().removeprefix("turn").removeprefix("t"))
    return 0 if turn is None or turn > LAST_TURN else max(turn, 1)


def card_of(name: str, card_id: str) -> Card | Extra | None:
    """The card in the table, or else one that goes by what the file calls it."""
    label = next((text for text in (name, card_id) if not is_empty(text)), "")
    if not spelling_key(label):
        return None
    return find_card(name, card_id) or Card(label[:_LONGEST_NAME])


def player_of(cell: str) -> str:
    return _PLAYERS.get(spelling_key(cell), "")


def result_of(cell: str) -> float:
    """1 or 0. A draw counts as unknown."""
    points = parse_result(cell)
    return math.nan if points is None or points == 0.5 else points


def archetype_of(label: str, hero_class: str) -> str:
    """`Pirate Warrior`, whether or not the label names the class; empty if it names no deck."""
    spelt = hero_class.replace(" ", " ?")
    style = " ".join(re.sub(rf"\b{spelt}\b", " ", label, flags=re.IGNORECASE).split()).strip(" -")
    if is_empty(style) or name_key(style) in ("other", "unknown"):
        return ""
    return f"{style[:_LONGEST_NAME]} {hero_class}"


def days_of(cells: "pd.Series[str]", log: Log) -> "pd.Series[pd.Timestamp]":
    """The day in each cell, or NaT. One order of day and month holds for the whole column."""
    days = _to_days(cells.str.extract(r"^(\d{4}[./-]\d\d?[./-]\d\d?|\d{8}$)")[0], "ISO8601")

    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce").astype(float)
    for low, high, unit, zero in (
        (3e4, 7e4, 86_400, 25_569),
        (1e9, 4e9, 1, 0),
        (1e12, 4e12, 1e-3, 0),
    ):
        seconds = (numbers.where(numbers.between(low, high)) - zero) * unit  # Excel's, then Unix's
        days = days.fillna(pd.to_datetime(seconds // 1, unit="s").dt.normalize())

    parts = cells.str.extract(_YEAR_LAST).dropna()
    if len(parts):
        days = days.fillna(_year_last(parts, log))

    worded = cells[days.isna() & cells.str.contains(r"[A-Za-z]{3}") & cells.str.contains(r"\d")]
    days = days.fillna(_to_days(worded.head(20_000), "mixed"))
    if (days.isna() & ~cells.map(is_empty).astype(bool)).any():
        log.notes.append("Some dates could not be read and were left empty; write 2025-03-31.")
    return days


def _year_last(parts: pd.DataFrame, log: Log) -> "pd.Series[pd.Timestamp]":
    year = parts[2].str.rjust(3, "0").str.rjust(4, "2")
    readings = {
        "day first": _to_days(year + "-" + parts[1] + "-" + parts[0], "ISO8601"),
        "month first": _to_days(year + "-" + parts[0] + "-" + parts[1], "ISO8601"),
    }

    def strain(order: str) -> tuple[int, float]:
        days = readings[order]
        return days.isna().sum(), (days.max() - days.min()) / pd.Timedelta(days=1)

    order, other = sorted(readings, key=strain)
    if strain(order)[0] == strain(other)[0] and not readings[order].equals(readings[other]):
        log.notes.append(
            f"Dates such as {'/'.join(parts.iloc[0])} could go either way and were read {order}; "
            "write them as 2025-03-31 to be sure."
        )
    return readings[order]


def _to_days(cells: "pd.Series[str]", layout: str) -> "pd.Series[pd.Timestamp]":
    with warnings.catch_warnings(action="ignore"):  # of time zones that it does not know
        moments = pd.to_datetime(cells, format=layout, errors="coerce", utc=True)
    days = moments.dt.tz_localize(None).dt.normalize()
    return days.where(days.dt.year.between(1990, 2200)).dt.as_unit("s")
