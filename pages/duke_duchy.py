"""Duke/Duchy planner: what to buy next, and how buy orders fare."""

from functools import partial
from types import ModuleType

import streamlit as st

from engine.dominion.entered.followed_game import GAME_LINK
from engine.dominion.entered.planner import LINK, Planner
from pages._ui.dominion import contest, full_games, next_buy, puzzle, real_game, supply
from pages._ui.state.address import current_query, open_position
from pages._ui.widgets import heading, lazy_tabs, refusing

VIEWS = {
    "Duchy or Duke": next_buy,
    "Pile race": contest,
    "Buy orders": full_games,
    "Puzzle": puzzle,
}

heading("Duke/Duchy planner")
st.html(supply.STYLE)


def show(name: str, view: ModuleType) -> None:
    planner = open_position("dominion", LINK, Planner(), name)
    st.caption(view.PURPOSE)
    answer = st.container()
    controls, details = st.columns([5, 9], gap="medium")
    with controls:
        view.ask(planner)
    with answer, refusing():
        view.show(planner, details)
    st.expander("How it works").markdown(view.METHOD)


planners = {name: partial(show, name, view) for name, view in VIEWS.items()}
query = current_query()
has_game = real_game.PARAMETER in query or GAME_LINK.is_in(query)
first = "Duchy or Duke" if LINK.is_in(query) and not has_game else "Your game"
lazy_tabs("duke_view", {"Your game": real_game.draw} | planners, in_url=True, first=first)
