"""The panel that suits what was tapped."""

from contextlib import suppress

import streamlit as st

from engine import InputError
from engine.board.coaching.results import prices
from pages._ui.board import drawing
from pages._ui.board.panels import held, units
from pages._ui.board.panels.panel import Panel
from pages._ui.board.screen import Pick, Screen


def panel_for(screen: Screen, pick: Pick) -> None:
    panel, board = Panel(screen, pick), None
    with suppress(InputError):  # the answer has said what is wrong
        board = screen.entry.board()
    with st.container(horizontal=True, border=True, gap="xsmall", key="board_panel"):
        if panel.name.startswith("h"):
            held.card(panel, board)
        elif panel.name.endswith("hero"):
            units.hero(panel, board)
        elif board is None:
            drawing.show(panel.title("Mend what you typed first"))
        elif panel.name in board.units:
            units.minion(panel, board)
        elif panel.name in prices(board):
            units.gear(panel, board)
        else:
            drawing.show(panel.title("That minion has gone"))
