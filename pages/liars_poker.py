"""Liar's Poker explorer: do I bid, bluff or challenge?"""

from functools import partial
from importlib import import_module

import streamlit as st

from engine.liars_poker.typed_position import EXAMPLE, LINK
from pages._ui.liars_poker import method, table
from pages._ui.state.address import current_query, open_position, redirect_tab
from pages._ui.widgets import heading, lazy_tabs

VIEW = "lp_view"
MODULES = {
    "Advice": "advice",
    "Your game": "track",
    "Practice": "play",
    "Odds": "odds",
    "Final round": "strategy",
    "All rounds": "rounds",
    "Test your openings": "exploit",
}
FORMER_NAMES = {
    "Play": "Practice",
    "Strategy": "Final round",
    "Rounds": "All rounds",
    "Exploit": "Test your openings",
}

heading("Liar's Poker explorer")
st.html(table.STYLE)
if st.query_params.get(VIEW) == "Play" and not LINK.is_in(current_query()):
    st.query_params[LINK.parameter("sizes")] = "1 v 1"  # what such a link was made for
redirect_tab(VIEW, FORMER_NAMES)
typed = open_position("liars-poker", LINK, EXAMPLE)


def show(module: str) -> None:
    # Imported only when shown, so that advice does not wait for pandas.
    import_module(f"pages._ui.liars_poker.{module}").show(typed)


lazy_tabs(VIEW, {name: partial(show, module) for name, module in MODULES.items()}, in_url=True)
method.show()
