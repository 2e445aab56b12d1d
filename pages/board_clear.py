"""Is it lethal, does it clear, and what do I play?"""

from functools import partial

import streamlit as st

from pages._ui.board import answers, entry
from pages._ui.board.drawing import STYLE
from pages._ui.board.editors import editor
from pages._ui.board.headline import headline
from pages._ui.board.lines import side_by_side, with_cards_in_order
from pages._ui.board.method import method
from pages._ui.board.screen import Screen
from pages._ui.board.tabs.details import boards, health
from pages._ui.board.tabs.goals import every_goal
from pages._ui.board.tabs.outs import outs
from pages._ui.board.tabs.overview import overview
from pages._ui.board.tabs.their_turn import their_turn
from pages._ui.widgets import heading, lazy_tabs, refusing

heading("Board-clear calculator")
st.html(STYLE)
screen = Screen()
left, right = st.columns(2, gap="medium")

# The answer sits on top, where a phone's keyboard cannot cover it.
with left, st.container(gap="xsmall"):
    headline(screen)
    entry.board(screen)
    entry.mana(screen)
    entry.hand(screen)
    entry.card_search(screen)
    if screen.pick:
        editor(screen, screen.pick)
    else:
        entry.deck_chips(screen)
    entry.readings(screen)

with right:
    if course := screen.course:
        with st.container(), refusing():
            if answers.will_improve(course):
                answers.improve(course)
                st.rerun()
        side_by_side(screen, course)
        views = {
            "Odds": partial(with_cards_in_order, screen, overview),
            "Their turn": partial(their_turn, screen, course),
            "Outs": partial(outs, screen, course),
            "Best play": partial(every_goal, screen, course),
            "Health": partial(with_cards_in_order, screen, health),
            "Boards": partial(with_cards_in_order, screen, boards),
        }
        lazy_tabs("board_view", views, in_url=True)
    method()
