"""Duke/Duchy planner: what to buy next, and how buy orders fare."""

from functools import partial
from types import ModuleType

import streamlit as st

from engine.dominion.entered.planner import EXAMPLE, LINK, is_for_the_exact_models
from pages._ui.dominion import contest, full_games, next_buy, puzzle, real_game
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs, refusing

VIEWS = {"Next buy": next_buy, "Contest": contest, "Full games": full_games, "Puzzle": puzzle}

heading("Duke/Duchy planner")
if is_for_the_exact_models({name: st.query_params.get_all(name) for name in st.query_params}):
    st.query_params["duke_record"] = ""
    st.session_state["duke_view"] = st.query_params.get("duke_view", "Next buy")
planner = open_position("dominion", LINK, EXAMPLE)


def show(view: ModuleType) -> None:
    st.caption("In Dominion a Duchy scores 3, and a Duke 1 for each Duchy you own.")
    answer = st.container()
    controls, details = st.columns([1, 2], gap="large")
    with controls:
        view.ask(planner)
    with answer, refusing():
        view.show(planner, details)
    st.expander("How it works").markdown(view.METHOD)


views = {"Game": partial(real_game.draw, planner)} | {
    name: partial(show, view) for name, view in VIEWS.items()
}
lazy_tabs("duke_view", views, in_url=True)
