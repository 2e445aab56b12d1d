"""What they hold: the chance of a board clear next turn, and of each card."""

from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from engine.predictor.forecasts import Forecast
from engine.predictor.hands import MOST_IN_HAND
from engine.predictor.prediction import MOST_MANA_TO_SPEND, Prediction, label_of
from pages._ui.state.address import Linked
from pages._ui.state.controls import control
from pages._ui.text import estimate, plain
from pages._ui.widgets import table

_CLEARS_LISTED = 4
_NOTABLE = 0.01


def show(result: Forecast, entered: Linked[Prediction]) -> None:
    mana = entered.value.mana_for(result)
    with st.container(horizontal=True, wrap=False):
        _number(
            entered,
            "Cards in their hand",
            "hand",
            result.hand_size,
            MOST_IN_HAND,
            "Leave out The Coin, and cards that you saw being made.",
        )
        _number(
            entered,
            "Their mana next turn",
            "mana",
            mana,
            MOST_MANA_TO_SPEND,
            "Add one for The Coin, and allow for Overload or extra crystals.",
        )
    with st.container(border=True, gap="xsmall", key="predictor_clear"):
        _clears(result, mana, entered)
    cards = result.cards.sort_values("in_hand_next_turn", ascending=False)
    affordable = st.toggle("Only what they can pay for", key="predictor_affordable")
    cards = cards[cards["cost"] <= mana] if affordable else cards
    frame = pd.DataFrame(
        {
            "Card": list(map(label_of, cards["card"], cards["copy"])),
            "Cost": cards["cost"],
            "In hand now": cards["in_hand"],
            "Next turn": cards["in_hand_next_turn"],
        }
    )
    alt = "The chance that each card is in their hand, now and after their next draw."
    table(frame, "their-hand", alt, ["In hand now", "Next turn"], written=estimate)


def _number(
    entered: Linked[Prediction], label: str, name: str, shows: int, most: int, tip: str
) -> None:
    control(
        st.number_input,
        label,
        key=f"predictor_{name}",
        shows=shows,
        edit=lambda number: entered.change(entered.value.having(name, number)),
        min_value=0,
        max_value=most,
        help=tip,
    )


def _clears(result: Forecast, mana: int, entered: Linked[Prediction]) -> None:
    st.markdown(
        f"**{estimate(result.holds_a_clear(mana), 0)}** that they hold a board clear next turn, "
        f"with {mana} mana."
    )
    cards = result.affordable(mana)
    clears = cards[cards["clears_board"] & (cards["in_hand_next_turn"] >= _NOTABLE)]
    with st.container(horizontal=True, wrap=False):
        entered.field(st.text_input, "My minions", "my_minions", placeholder="Such as 3d 4 2")
        feared = st.selectbox("Another card", result.cards["card"], None, key="predictor_feared")
    top = clears.nlargest(_CLEARS_LISTED, "in_hand_next_turn")
    shown = pd.concat([top, result.cards[result.cards["card"] == feared]]).drop_duplicates("card")
    for card, chance in shown[["card", "in_hand_next_turn"]].to_numpy():
        link = urlencode(entered.value.board_link(card, mana))
        st.markdown(f"{estimate(chance, 0)} {plain(card)} · [against my board](board-clear?{link})")
