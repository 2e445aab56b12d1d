"""Duke/Duchy planner: what to buy next, and how buy orders fare."""

from functools import partial
from types import ModuleType

import streamlit as st

from engine.dominion.entered.planner import EXAMPLE, LINK, is_for_the_exact_models
from pages._ui.dominion import contest, full_games, next_buy, puzzle, real_game
from pages._ui.state.address import current_query, open_position, redirect_tab
from pages._ui.widgets import heading, lazy_tabs, refusing

VIEW = "duke_view"
VIEWS = {
    "Duchy or Duke": next_buy,
    "Pile race": contest,
    "Buy orders": full_games,
    "Puzzle": puzzle,
}
FORMER_NAMES = {"Next buy": "Duchy or Duke", "Contest": "Pile race", "Full games": "Buy orders"}

heading("Duke/Duchy planner")
if is_for_the_exact_models(current_query()):
    st.query_params[LINK.parameter("record")] = ""
    redirect_tab(VIEW, {None: "Duchy or Duke"})
redirect_tab(VIEW, FORMER_NAMES)
planner = open_position("dominion", LINK, EXAMPLE)


def show(view: ModuleType) -> None:
    st.caption(view.PURPOSE)
    answer = st.container()
    controls, details = st.columns([5, 9], gap="medium")
    with controls:
        view.ask(planner)
    with answer, refusing():
        view.show(planner, details)
    st.expander("How it works").markdown(view.METHOD)


views = {"Your game": partial(real_game.draw, planner)} | {
    name: partial(show, view) for name, view in VIEWS.items()
}
lazy_tabs(VIEW, views, in_url=True)
