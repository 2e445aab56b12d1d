"""Opponent-deck predictor: which archetype is this, and what comes next?"""

import streamlit as st

from engine.predictor.opponent import EXAMPLE, LINK
from pages._ui.predictor import backtest, explore, predict
from pages._ui.predictor.method import METHOD
from pages._ui.predictor.replays import choose_replays
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs

heading("Opponent-deck predictor")
opponent = open_position("predictor", LINK, EXAMPLE)
games = choose_replays()
lazy_tabs(
    "predictor_view",
    {
        "Predict": lambda: predict.show(games, opponent),
        "Explore": lambda: explore.show(games),
        "Backtest": lambda: backtest.show(games),
    },
    in_url=True,
)
with st.expander("How it works"):
    st.markdown(METHOD)
