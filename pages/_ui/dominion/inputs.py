"""The controls that several views share."""

from typing import Any, get_args

import streamlit as st

from engine.dominion.cards import Card
from engine.dominion.entered.exact_models import Players
from engine.dominion.entered.planner import LINK, Planner, is_for_the_exact_models
from pages._ui.state.address import Linked, current_query
from pages._ui.state.controls import button, control
from pages._ui.state.streamlit_internals import Place

VIEW = "duke_view"


def name_the_links_tab() -> None:
    """An address without a tab means Game, so one that means Next buy is made to say so."""
    if not is_for_the_exact_models(current_query()):
        return
    st.query_params[LINK.parameter("record")] = ""
    if VIEW not in st.query_params:
        if VIEW not in st.session_state:  # once the tabs are drawn, only they may write this
            st.query_params[VIEW] = "Next buy"
        st.session_state[VIEW] = "Next buy"


def pairs(**arguments: Any) -> Place:
    """Two controls to a row, even on a phone."""
    return st.grid(2, min_column_width=120, **arguments)


def count(planner: Linked[Planner], label: str, name: str, step: int = 1, **arguments: Any) -> None:
    planner.field(st.number_input, label, name, step=step, **arguments)


def ask_position(planner: Linked[Planner]) -> None:
    with pairs():
        count(planner, "Duchies you own", "duchies")
        count(planner, "Dukes you own", "dukes")
        count(planner, "Duchies left", "duchies_left")
        count(planner, "Dukes left", "dukes_left")
    with pairs(gap="xsmall"):
        for verb, step in (
            ("I bought", Planner.after_i_buy),
            ("Rival took", Planner.after_rival_buys),
        ):
            for card in (Card.DUCHY, Card.DUKE):
                button(
                    f"{verb} a {card}",
                    planner.action(step, card),
                    key=f"duke_{step.__name__}_{card}",
                    disabled=not planner.value.has_left(card),
                    width="stretch",
                )
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom", gap=None
    ):
        control(
            st.segmented_control,
            "Players",
            get_args(Players),
            key="duke_players",
            shows=planner.value.players,
            edit=lambda players: planner.change(planner.value.with_players(players)),
            required=True,
            help="Each pile starts with 8 cards for two players, and 12 for more.",
        )
        planner.undo_button(type="tertiary", icon=":material/undo:")
        button(
            "New game",
            planner.action(Planner.with_full_piles),
            key="duke_full_piles",
            icon=":material/restart_alt:",
            type="tertiary",
        )
