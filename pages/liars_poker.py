"""Liar's Poker explorer: do I bid, bluff or challenge?"""

from functools import partial
from importlib import import_module

import streamlit as st

from engine.liars_poker.typed_position import EXAMPLE, LINK
from pages._ui.liars_poker import method, table
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs

MODULES = {
    "Advice": "advice",
    "Your game": "track",
    "Practice": "play",
    "Odds": "odds",
    "Final round": "strategy",
    "All rounds": "rounds",
    "Test your openings": "exploit",
}

heading("Liar's Poker explorer")
st.html(table.STYLE)


def show(view: str) -> None:
    # Imported only when shown, so that advice does not wait for pandas.
    module = import_module(f"pages._ui.liars_poker.{MODULES[view]}")
    if view == "Your game":
        module.show()
    else:
        module.show(open_position("liars-poker", LINK, EXAMPLE, view))


lazy_tabs("lp_view", {view: partial(show, view) for view in MODULES}, in_url=True)
method.show()
