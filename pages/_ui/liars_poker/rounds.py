"""The rounds with more cards, and the whole game from two cards each."""

from typing import get_args

import pandas as pd
import streamlit as st

from engine.liars_poker import game_chance
from engine.liars_poker.typed_position import NEXT_OPENERS, Sizes, hand_sizes
from pages._ui import charts
from pages._ui.liars_poker import shared_rounds
from pages._ui.liars_poker.inputs import Typed
from pages._ui.text import percent
from pages._ui.widgets import section, table


def show(typed: Typed) -> None:
    typed.field(
        st.segmented_control, "Who opens the next round", "next", NEXT_OPENERS, required=True
    )
    next_opener = NEXT_OPENERS[typed.value.next]
    game = game_chance(next_opener, solve=shared_rounds.equilibrium)
    limits = game.rounded(4)
    with st.container(border=True, gap="xsmall"):
        st.metric("The first opener wins the game", percent(game.value))
        st.caption(
            f"From two cards each and a full deck, when each round's {next_opener} opens the next. "
            f"Proved to lie between {percent(limits.low, 2)} and {percent(limits.high, 2)}."
        )

    section("The opener's win chance in each round", "The opener's cards come first.")
    rounds = [shared_rounds.equilibrium(*hand_sizes(sizes)) for sizes in get_args(Sizes)]
    names = [str(each.round) for each in rounds]
    texts = [percent(each.value) for each in rounds]
    charts.show(
        charts.bars(names, [each.value for each in rounds], texts),
        "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)),
    )
    frame = pd.DataFrame(
        {
            "Round": names,
            "Bids": [len(each.round.bids) for each in rounds],
            "At least": [each.rounded(4).low for each in rounds],
            "At most": [each.rounded(4).high for each in rounds],
        }
    )
    st.caption("The limits, from 0 to 1, are what best responses to the two strategies achieve.")
    table(frame, "liars-poker-rounds", "Limits on the opener's win chance in each round.")
