"""One archetype's cards: how it did when each was played, drawn or kept, and which go together."""

import pandas as pd
import streamlit as st

from engine.predictor.analysis.cards import DRAWN, KEPT, PLAYED, card_table
from engine.predictor.analysis.pairs import pair_table
from engine.predictor.analysis.rates import win_rates
from engine.predictor.model import ClassModel
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import rates, wrapped_table
from pages._ui.text import plain
from pages._ui.widgets import section, table

_HEADERS = {PLAYED: "Won when played", DRAWN: "Won when drawn", KEPT: "Won when kept"}
_PAIRS_LISTED = 12


def show(games: Games, decks: pd.DataFrame, mine: bool | None) -> None:
    archetype = st.selectbox("Deck", decks["archetype"].value_counts().index, width=360)
    played_as = decks[decks["archetype"] == archetype]
    own = games.model.of_class(played_as["hero_class"].iloc[0])
    if overall := rates(win_rates(played_as, ["archetype"]), "win_rate", "results")[0]:
        st.markdown(f"**{plain(archetype)}** won {overall} games. Brackets hold 95% intervals.")
    st.warning(
        "These are not causes. A card that is played late, or only when ahead, has a high win "
        "rate without having won anything, and one that is played in trouble has a low one.",
        icon=":material/warning:",
    )
    cards = card_table(own, archetype, games.fit.draws, mine)
    cells = cards.assign(text=rates(cards, "win_rate", "results"))
    grid = cells.pivot(index="card", columns="when", values="text").loc[cards["card"].unique()]
    grid = grid[[when for when in _HEADERS if when in grid]].rename(columns=_HEADERS)
    alt = "The deck's win rate in the games in which each card was played, drawn or kept."
    table(grid.rename_axis("Card").reset_index(), "card-win-rates", alt, whole=lambda: cards)
    st.caption("Drawn and kept in the mulligan are known only for your own side of logs and XML.")
    _pairs(own, mine)


def _pairs(own: ClassModel, mine: bool | None) -> None:
    section(
        f"Card pairs: {own.hero_class}",
        "The cards that most go together. Lift is how many times more often than if the "
        "two were unrelated.",
    )
    pairs = pair_table(own, mine)
    top = pairs.head(_PAIRS_LISTED)
    lifts = top[["lift", "lift_low", "lift_high"]].to_numpy()
    shown = {
        "Pair": [f"{card} + {partner}" for card, partner in top[["card", "partner"]].to_numpy()],
        "Games": top["games"],
        "Lift": [f"{lift:.2f} ({low:.2f}–{high:.2f})" for lift, low, high in lifts],
    }
    wrapped_table(pd.DataFrame(shown), "card-pairs", "The cards that most go together.", pairs)
