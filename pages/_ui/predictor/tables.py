"""Rates with their intervals, and a short table whose cells wrap on a phone."""

import pandas as pd
import streamlit as st

from pages._ui.class_colours import deck_markdown
from pages._ui.text import estimate, plain
from pages._ui.widgets import download_frame


def wrapped_table(
    shown: pd.DataFrame, name: str, alt: str, whole: pd.DataFrame, decks: str | None = None
) -> None:
    """`whole`, with every row and unrounded figures, downloads as `name`.csv.

    The column `decks` gets its classes' colours.
    """
    cells = shown.map(plain)
    if decks:
        cells[decks] = shown[decks].map(deck_markdown)
    st.table(cells, hide_index=True, border="horizontal", alt=alt)
    download_frame(name, lambda: whole)


def rates(table: pd.DataFrame, name: str, count: str | None = None) -> list[str]:
    """As in `52% (48–56) of 610`, from the columns that `rate_columns` makes."""
    rows = table[[name, f"{name}_low", f"{name}_high", count or name]].to_numpy(float)
    return [
        f"{estimate(rate, 0)} ({100 * low:.0f}–{100 * high:.0f})"
        + (f" of {n:,.0f}" if count else "")
        if pd.notna(rate)
        else ""
        for rate, low, high, n in rows
    ]
