"""One archetype's cards: how it did when each was played, drawn or kept, and which go together."""

import pandas as pd
import streamlit as st

from engine.predictor.analysis.cards import DRAWN, KEPT, PLAYED, card_table
from engine.predictor.analysis.pairs import pair_table
from engine.predictor.analysis.rates import win_rates
from engine.predictor.model import ClassModel
from pages._ui.class_colours import deck_markdown
from pages._ui.predictor import selectors
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import rates, wrapped_table
from pages._ui.widgets import section, table

_HEADERS = {PLAYED: "Won when played", DRAWN: "Won when drawn", KEPT: "Won when kept"}
_PAIRS_LISTED = 12


def show(games: Games, decks: pd.DataFrame, mine: bool | None) -> None:
    commonest = decks["archetype"].value_counts().index
    archetype = st.selectbox("Deck", commonest, key="explore_deck", width=360, **selectors.KEPT)
    played_as = decks[decks["archetype"] == archetype]
    own = games.model.of_class(played_as["hero_class"].iloc[0])
    if overall := rates(win_rates(played_as, ["archetype"]), "win_rate", "results")[0]:
        name = deck_markdown(archetype, bold=True)
        st.markdown(f"{name} won {overall} games. Brackets hold the likely range (95%).")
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
    st.caption(
        "Cards drawn, or kept in the mulligan, are known only for your own decks, from game logs "
        "and XML replays."
    )
    _pairs(own, mine)


def _pairs(own: ClassModel, mine: bool | None) -> None:
    section(
        f"Card pairs in {own.hero_class}",
        "The cards that most go together. A lift of 3 means three times as often as by chance.",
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
