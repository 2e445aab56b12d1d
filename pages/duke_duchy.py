"""Duke/Duchy planner: what to buy next, and how buy orders fare."""

from functools import partial
from types import ModuleType

import streamlit as st

from engine.dominion.entered.planner import EXAMPLE, LINK
from pages._ui.dominion import contest, full_games, next_buy, puzzle, real_game
from pages._ui.dominion.inputs import VIEW, name_the_links_tab
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs, refusing

VIEWS = {"Next buy": next_buy, "Contest": contest, "Full games": full_games, "Puzzle": puzzle}

heading("Duke/Duchy planner")
name_the_links_tab()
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
lazy_tabs(VIEW, views, in_url=True)
