"""How often each archetype is played, and how it does: overall, over time and against the rest."""

import numpy as np
import pandas as pd

from engine.predictor.analysis.rates import rate_columns, win_rates
from engine.predictor.mixture.archetypes import signature_cards
from engine.predictor.model import ClassModel, Model, ranked
from engine.replays.games import ME

PERIODS = {"Day": "D", "Week": "W", "Month": "M"}

_SIGNATURE_SIZE = 4
_MOST_PERIODS = 30


def decks_of(model: Model, mine: bool | None = None, hero_class: str | None = None) -> pd.DataFrame:
    """Rows of `Replays.sides`, each with the `archetype` that the model finds for it.

    `mine` keeps only the uploader's decks, or all but those.
    """
    models = [model.of_class(hero_class)] if hero_class else model.by_class.values()
    decks = pd.concat(map(labelled_games, models), ignore_index=True)
    return decks if mine is None else decks[(decks["player"] == ME) == mine]


def labelled_games(own: ClassModel) -> pd.DataFrame:
    names = pd.array(own.archetypes.names, dtype=str)
    return own.games.games.assign(archetype=names[own.archetypes.of_game])


def archetype_table(model: Model, decks: pd.DataFrame) -> pd.DataFrame:
    """Commonest first: `win_rates`, with `hero_class`, `share` and `signature` cards."""
    table = win_rates(decks, ["archetype", "hero_class"])
    table = table.join(rate_columns("share", table["games"], pd.Series(len(decks), table.index)))
    signatures = {
        name: cards
        for hero_class in table["hero_class"].unique()
        for name, cards in _signatures(model.by_class[hero_class]).items()
    }
    return ranked(table.assign(signature=table["archetype"].map(signatures)), "games")


def fitting_period(decks: pd.DataFrame) -> str:
    """The shortest of `PERIODS` of which the games span few enough to chart."""
    days = decks["date"].dropna().drop_duplicates()
    few = (
        name for name, code in PERIODS.items() if days.dt.to_period(code).nunique() <= _MOST_PERIODS
    )
    return next(few, "Month")


def trend_table(decks: pd.DataFrame, period: str) -> pd.DataFrame:
    """`win_rates` and `share` by `archetype`, and by the first day of each `period`.

    An archetype that was not played in a period has a row, with a share of 0.
    """
    dated = decks[decks["date"].notna()]
    dated = dated.assign(period=dated["date"].dt.to_period(PERIODS[period]).dt.start_time)
    keys = ["period", "archetype"]
    every = pd.MultiIndex.from_product([sorted(dated[key].unique()) for key in keys], names=keys)
    table = win_rates(dated, keys).set_index(keys).reindex(every).reset_index()
    table[["games", "results", "wins"]] = table[["games", "results", "wins"]].fillna(0).astype(int)
    table["all_games"] = table.groupby("period")["games"].transform("sum")
    return table.join(rate_columns("share", table["games"], table["all_games"]))


def matchup_table(decks: pd.DataFrame, opponents: pd.DataFrame) -> pd.DataFrame:
    """`win_rates` of each `deck` against each `opponent` but itself, from the games of both."""
    ours, theirs = (side[["game", "archetype", "won"]].dropna() for side in (decks, opponents))
    pairs = ours.merge(theirs, on="game", suffixes=("", "_theirs"))
    pairs = pairs[pairs["won"] != pairs["won_theirs"]]
    pairs = pairs.rename(columns={"archetype": "deck", "archetype_theirs": "opponent"})
    table = win_rates(pairs[pairs["deck"] != pairs["opponent"]], ["deck", "opponent"])
    return ranked(table.drop(columns="results"), "games")


def _signatures(own: ClassModel) -> dict[str, str]:
    played = own.games.matrix()
    overall, signatures = played.sum(axis=0) / len(own.games), {}
    for number in np.unique(own.archetypes.of_game):
        members = own.archetypes.of_game == number
        cards = signature_cards(members @ played / members.sum(), overall, _SIGNATURE_SIZE)
        names = (own.games.cards[card].name for card in cards)
        signatures[own.archetypes.names[number]] = "; ".join(names)
    return signatures
