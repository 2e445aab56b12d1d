"""For a real game: how the rival plays, and what happens besides one buy a turn."""

from functools import partial
from typing import get_args

import streamlit as st

from engine.dominion.cards import OTHER_CARDS, Card
from engine.dominion.entered.followed_game import Change
from engine.dominion.entered.planner import Planner
from engine.dominion.entered.rivals import RivalName
from pages._ui.dominion.inputs import pairs
from pages._ui.dominion.thresholds import list_rules
from pages._ui.state.address import Linked
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message

_CHANGES = {
    "I gained": Change.I_GAIN,
    "Rival gained": Change.RIVAL_GAINS,
    "I trashed": Change.I_TRASH,
    "Rival trashed": Change.RIVAL_TRASHES,
}
_MOST_COPIES = 20
_PLACE = "duke_changes"


def ask_settings(planner: Linked[Planner]) -> None:
    planner.field(st.selectbox, "The rival plays like", "against", get_args(RivalName))
    with st.expander("What that rival buys"):
        list_rules(planner.value.assumed_rival())
    with st.expander("Extra buys, Curses and trashing"):
        _ask_changes(planner)


def _ask_changes(planner: Linked[Planner]) -> None:
    def record(change: Change, card: str, copies: int) -> None:
        planner.change(planner.value.after_change(change, card, copies))

    st.caption("These do not pass the turn. They also let you enter a game that is under way.")
    with pairs():
        st.selectbox("Card", [*map(str, Card), *OTHER_CARDS], key="duke_card")
        st.number_input("Copies", 1, _MOST_COPIES, key="duke_copies")
    with pairs(gap="xsmall"):
        for label, change in _CHANGES.items():
            button(
                label,
                partial(record, change),
                key=f"duke_change_{change}",
                fields=("duke_card", "duke_copies"),
                place=_PLACE,
                width="stretch",
            )
        for label, step in (
            ("Other pile ran out", Planner.after_pile_empties),
            ("Remove last entry", Planner.taken_back),
        ):
            key = f"duke_{step.__name__}"
            button(label, planner.action(step), key=key, place=_PLACE, width="stretch")
    show_message(_PLACE)
