"""Does this clear, is it lethal, and in which order do I play the cards?"""

from functools import partial

import streamlit as st

from engine.board.reading.typed_board import EXAMPLE, LINK
from pages._ui.board.cards import show_hand
from pages._ui.board.details import boards, health
from pages._ui.board.drawing import STYLE, draw_board
from pages._ui.board.headline import headline
from pages._ui.board.inputs import inputs
from pages._ui.board.method import method
from pages._ui.board.overview import overview
from pages._ui.board.plays import best_play, shortcuts
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs

heading("Board-clear calculator")
st.html(STYLE)
typed = open_position("board", LINK, EXAMPLE)
left, right = st.columns(2, gap="medium")

with left, st.container(gap="xsmall"):
    # The answer sits on top, where a phone's keyboard cannot cover it. It is filled in after the
    # boxes, so that they work while slow odds are under way.
    answer_box = st.container(border=True, gap=None, key="board_answer")
    inputs(typed)
    board_box = st.container(gap="xsmall")
    show_hand(typed)
with answer_box:
    solved = headline(typed.value)
with board_box:
    draw_board(typed.value, solved[1].odds if solved else None)
    shortcuts(typed)

with right:
    if solved:
        scenario, report = solved
        views = {
            "Odds": partial(overview, report),
            "Best play": partial(best_play, typed),
            "Health": partial(health, report),
            "Boards": partial(boards, scenario),
        }
        lazy_tabs("board_view", views, in_url=True)
    method()
