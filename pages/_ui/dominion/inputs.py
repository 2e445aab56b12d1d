"""The controls that several views share."""

from collections.abc import Iterable
from typing import Any, get_args

import streamlit as st

from engine.dominion.cards import Card
from engine.dominion.entered.exact_models import Players
from engine.dominion.entered.planner import Planner
from pages._ui.dominion.words import label
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.state.streamlit_internals import Place


def pairs(**arguments: Any) -> Place:
    """Two controls to a row, even on a phone."""
    return st.grid(2, min_column_width=120, **arguments)


def count(planner: Linked[Planner], what: str, name: str, step: int = 1, **arguments: Any) -> None:
    planner.field(st.number_input, what, name, step=step, **arguments)


def choose(planner: Linked[Planner], question: str, name: str, options: Iterable[str]) -> None:
    planner.field(st.selectbox, question, name, options, format_func=label)


def ask_position(planner: Linked[Planner]) -> None:
    with pairs(gap="xsmall"):
        for verb, step in (
            ("You bought", Planner.after_i_buy),
            ("They bought", Planner.after_rival_buys),
        ):
            for card in (Card.DUCHY, Card.DUKE):
                button(
                    f"{verb} a {card}",
                    planner.action(step, card),
                    key=f"duke_{step.__name__}_{card}",
                    disabled=not planner.value.has_left(card),
                    width="stretch",
                )
    with pairs():
        count(planner, "Duchies you own", "duchies")
        count(planner, "Dukes you own", "dukes")
        count(planner, "Duchies left", "duchies_left")
        count(planner, "Dukes left", "dukes_left")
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
