"""Duke/Duchy planner: what to buy next, and how buy orders fare."""

from functools import partial
from types import ModuleType

import streamlit as st

from pages._ui.dominion import advice, contest, games, puzzle
from pages._ui.widgets import heading, lazy_tabs, refusing

VIEWS = {"Next buy": advice, "Contest": contest, "Full games": games, "Puzzle": puzzle}

heading("Duke/Duchy planner", "In Dominion a Duchy scores 3, and a Duke 1 for each Duchy you own.")


def show(view: ModuleType) -> None:
    answer = st.container()
    controls, details = st.columns([1, 2], gap="large")
    with controls:
        settings = view.ask()
    with answer, refusing():
        view.show(settings, details)
    st.expander("How it works").markdown(view.METHOD)


views = {name: partial(show, view) for name, view in VIEWS.items()}
lazy_tabs("duke_view", views, in_url=True)
