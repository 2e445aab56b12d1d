"""What a set of games holds: its archetypes, and the cards that are played together."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.predictor.mixture.archetypes import signature_cards
from engine.predictor.model import ClassModel, Model, ranked
from engine.replays.games import ME

_SIGNATURE_SIZE = 4
_MOST_PAIRS = 200


@dataclass(frozen=True)
class Filter:
    first_day: date | None = None
    last_day: date | None = None
    mine: bool | None = None
    """The uploader's decks only, or all but those."""

    def keeps(self, games: pd.DataFrame) -> NDArray[np.bool_]:
        keep = np.ones(len(games), dtype=bool)
        if self.first_day:
            keep &= (games["date"] >= pd.Timestamp(self.first_day)).to_numpy()
        if self.last_day:
            keep &= (games["date"] <= pd.Timestamp(self.last_day)).to_numpy()
        if self.mine is not None:
            keep &= (games["player"] == ME).to_numpy() == self.mine
        return keep


def date_span(model: Model) -> tuple[date, date] | None:
    """The first and last day of the games, if they have dates."""
    days = pd.concat([own.games.games["date"] for own in model.by_class.values()]).dropna()
    return (days.min().date(), days.max().date()) if len(days) else None


def archetype_table(model: Model, only: Filter, hero_class: str | None = None) -> pd.DataFrame:
    """Each `archetype` of one class or of all, commonest first: `hero_class`, `games`,
    `signature` cards, and its `share` of the decks listed."""
    models = [model.of_class(hero_class)] if hero_class else model.by_class.values()
    rows = [row for own in models for row in _archetype_rows(own, only)]
    table = pd.DataFrame(rows, columns=["archetype", "hero_class", "games", "signature"])
    return ranked(table.assign(share=table["games"] / table["games"].sum()), "games")


def pair_table(own: ClassModel, only: Filter) -> pd.DataFrame:
    """The pairs played together in the most games beyond chance: `card`, `partner`, `games`, their
    `share` of the class's games, and `lift`, the times more often than if they were unrelated."""
    games = own.games.where(only.keeps(own.games.games))
    played = games.matrix()
    together = (played.T @ played).toarray().astype(float)
    alone, counts = together.diagonal(), np.triu(together, k=1)
    surplus = np.where(counts > 0, counts - np.outer(alone, alone) / max(len(games), 1), -np.inf)
    listed = min(_MOST_PAIRS, np.count_nonzero(counts))
    top = np.argsort(-surplus, axis=None, kind="stable")[:listed]
    card, partner = np.unravel_index(top, counts.shape)
    names = np.array([each.name for each in games.cards], dtype=object)
    both = counts[card, partner]
    return pd.DataFrame(
        {
            "card": names[card],
            "partner": names[partner],
            "games": both.astype(int),
            "share": both / max(len(games), 1),
            "lift": both * len(games) / (alone[card] * alone[partner]),
        }
    )


def _archetype_rows(own: ClassModel, only: Filter) -> list[tuple[str, str, int, str]]:
    games, played = own.games.games, own.games.matrix()
    keep, overall = only.keeps(games), played.sum(axis=0) / len(games)
    rows = []
    for number, name in enumerate(own.archetypes.names):
        members = keep & (own.archetypes.of_game == number)
        if count := int(members.sum()):
            cards = signature_cards(members @ played / count, overall, _SIGNATURE_SIZE)
            signature = "; ".join(own.games.cards[card].name for card in cards)
            rows.append((name, own.hero_class, count, signature))
    return rows
