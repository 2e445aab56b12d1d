"""Solutions that take seconds. They are the same for everyone, so all visitors share them."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from engine.liars_poker import solve_round
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.cards import MOST_SUITS
from engine.liars_poker.final_round.showdowns import values_by_ranks
from pages._ui import background

T = TypeVar("T")

SIZES = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3))


def equilibrium(opener_cards: int, other_cards: int) -> Equilibrium:
    if opener_cards + other_cards < 4:  # quicker than starting a process
        return solve_round(opener_cards, other_cards)
    return _shared(
        (opener_cards, other_cards),
        partial(solve_round, opener_cards, other_cards),
        f"Solving the {opener_cards} v {other_cards} round, once for all visitors…",
    )


def deck_values(suits: int) -> dict[int, Fraction]:
    return _shared(suits, partial(values_by_ranks, suits), "Solving and proving every deck size…")


def _shared(inputs: Hashable, work: Callable[..., T], text: str) -> T:
    shelf: list[T] = _shelf(inputs)
    if not shelf:
        shelf[:] = [background.compute("lp_solver", inputs, work, text)]
    return shelf[0]


@st.cache_resource(max_entries=len(SIZES) + MOST_SUITS, show_spinner=False)
def _shelf(inputs: Hashable) -> list[Any]:
    """A place for one result. The work itself draws a progress bar, so it cannot be cached."""
    return []
