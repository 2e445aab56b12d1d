"""Opponent-deck predictor: which archetype is this, and what comes next?"""

from functools import partial

import streamlit as st

from engine.predictor.prediction import EXAMPLE, LINK
from pages._ui.predictor import backtest, explore, predict, review
from pages._ui.predictor.library import library_box
from pages._ui.predictor.method import METHOD
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_expander, lazy_tabs

heading("Opponent-deck predictor")
# A library that a friend's link opened must not take the place of the visitor's own.
entered = open_position("predictor", LINK, EXAMPLE, not_remembered=["library"])
if games := library_box(entered):
    views = {
        "Predict": partial(predict.show, games, entered),
        "Explore": partial(explore.show, games),
        "Backtest": partial(backtest.show, games),
        "Review": partial(review.show, games),
    }
    lazy_tabs("predictor_view", views, in_url=True)
review.carry_on()
lazy_expander("How it works", "predictor_method", partial(st.markdown, METHOD))
