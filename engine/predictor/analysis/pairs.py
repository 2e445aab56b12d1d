"""The cards that are played together."""

import numpy as np
import pandas as pd

from engine.predictor.analysis.rates import rate_columns
from engine.predictor.model import ClassModel

_MOST_PAIRS = 200


def pair_table(own: ClassModel, mine: bool | None) -> pd.DataFrame:
    """The pairs played together in the most games beyond chance: `card`, `partner`, `games`, their
    `share` of the class's games, and `lift`, the times more often than if they were unrelated."""
    games = own.games if mine is None else own.games.where(own.games.is_mine == mine)
    played = games.matrix()
    together = (played.T @ played).toarray().astype(float)
    alone, counts = together.diagonal(), np.triu(together, k=1)
    surplus = np.where(counts > 0, counts - np.outer(alone, alone) / max(len(games), 1), -np.inf)
    listed = min(_MOST_PAIRS, np.count_nonzero(counts))
    top = np.argsort(-surplus, axis=None, kind="stable")[:listed]
    card, partner = np.unravel_index(top, counts.shape)
    names = np.array([each.name for each in games.cards], dtype=object)
    both = counts[card, partner]
    table = pd.DataFrame(
        {"card": names[card], "partner": names[partner], "games": both.astype(int)}
    )
    shares = rate_columns("share", table["games"], pd.Series(len(games), table.index))
    # The interval is the share's: each card alone is counted in far more games than the pair.
    lifts = shares.div(alone[card] * alone[partner] / len(games) ** 2, axis=0)
    return table.join(shares).join(lifts.rename(columns=lambda name: name.replace("share", "lift")))
