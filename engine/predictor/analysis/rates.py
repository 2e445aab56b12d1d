"""A rate with its count and its 95% interval."""

import numpy as np
import pandas as pd

Z_95 = 1.96


def rate_columns(name: str, events: "pd.Series[float]", count: "pd.Series[int]") -> pd.DataFrame:
    """`name`, `name_low` and `name_high`, by Wilson's interval. All are NaN for a count of 0."""
    trials = count.where(count > 0)
    rate, prior = events / trials, Z_95**2 / trials
    centre = (rate + prior / 2) / (1 + prior)
    margin = np.sqrt(prior * rate * (1 - rate) + prior**2 / 4) / (1 + prior)
    low, high = (centre - margin).clip(lower=0), (centre + margin).clip(upper=1)
    return pd.DataFrame({name: rate, f"{name}_low": low, f"{name}_high": high})


def win_rates(decks: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """For each group: its `games`, the `results` that are known, its `wins` and its `win_rate`."""
    won = decks.groupby(by, observed=True)["won"]
    table = pd.DataFrame({"games": won.size(), "results": won.count(), "wins": won.sum()})
    rates = rate_columns("win_rate", table["wins"], table["results"])
    return table.astype(int).join(rates).reset_index()
