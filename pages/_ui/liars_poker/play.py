"""Hands against the equilibrium, with a running score and what my choices cost."""

from dataclasses import dataclass, field
from random import Random

import streamlit as st

from engine import InputError
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.bid_reader import read_bid
from engine.liars_poker.bids import CHALLENGE, Move
from engine.liars_poker.cards import Card
from engine.liars_poker.play import Deal, Review, deal, play
from engine.liars_poker.rounds import OPENER, OTHER
from pages._ui.liars_poker import solved
from pages._ui.liars_poker.advice import instruction
from pages._ui.liars_poker.common import move_name, sentence_case
from pages._ui.text import percent, points
from pages._ui.widgets import refuse


@dataclass
class Sitting:
    """One visitor's run of hands. The players take turns to open, and the opponent starts."""

    sizes: tuple[int, int]
    """My cards and theirs."""
    random: Random = field(default_factory=Random)
    my_seat: int = OTHER
    hand: Deal | None = None
    won: int = 0
    lost: int = 0
    cost: float = 0.0
    refusal: InputError | None = None

    def move(self, equilibrium: Equilibrium, move: Move) -> None:
        if self.hand is None or self.hand.over:
            return  # a second click on a button that has done its work
        self.hand = play(equilibrium, self.hand, move, self.random)
        if self.hand.over:
            self.won += self.hand.i_won
            self.lost += not self.hand.i_won
            self.cost += self.hand.cost

    def next_hand(self) -> None:
        if self.hand is not None and self.hand.over:
            self.hand, self.my_seat = None, 1 - self.my_seat


def show() -> None:
    table = st.container(border=True, gap="xsmall", width=720)
    score = st.grid(2, min_column_width=140, width=720)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = st.selectbox(
            "My cards v theirs",
            solved.SIZES,
            format_func=lambda sizes: "{} v {}".format(*sizes),
            key="lp_sizes",
            width=160,
            bind="query-params",
        )
        restart = st.button("Reset score", type="tertiary", icon=":material/restart_alt:")
    sitting: Sitting | None = st.session_state.get("lp_sitting")
    if sitting is None or sitting.sizes != sizes or restart:
        sitting = st.session_state["lp_sitting"] = Sitting(sizes)
    with table:
        equilibrium = solved.equilibrium(*(sizes if sitting.my_seat == OPENER else sizes[::-1]))
        hand = sitting.hand = sitting.hand or deal(equilibrium, sitting.my_seat, sitting.random)
        _show_hand(hand)
        if hand.over:
            _show_result(hand)
            st.button("Next hand", type="primary", on_click=sitting.next_hand)
        else:
            _ask_move(sitting, equilibrium, hand)
    score.metric("Score, me – them", f"{sitting.won} – {sitting.lost}")
    score.metric(
        "My choices cost",
        points(sitting.cost, 0),
        help="Win chance given up over all hands, luck aside. 100 points is one hand.",
    )
    st.caption("The opponent plays the solved strategy, from its own cards and the bids alone.")


def _show_hand(hand: Deal) -> None:
    theirs = _cards(hand.theirs) if hand.over else "? " * len(hand.theirs)
    with st.container(horizontal=True, gap="medium"):
        st.metric("My cards", _cards(hand.mine), width="content")
        st.metric("Their cards", theirs, width="content")
    lines = [
        f"{'I bid' if turn % 2 == hand.my_seat else 'They bid'} **{bid}**."
        for turn, bid in enumerate(hand.bids)
    ]
    if hand.over:
        lines.append("I challenge." if hand.i_challenged else "They challenge.")
    st.markdown(" ".join(lines) or "I open.")


def _ask_move(sitting: Sitting, equilibrium: Equilibrium, hand: Deal) -> None:
    key = f"lp_bid_{sitting.won + sitting.lost}_{len(hand.bids)}"

    def bid() -> None:
        try:
            if not st.session_state.get(key):
                raise InputError("Choose or type a bid first.")
            sitting.move(equilibrium, read_bid(st.session_state[key]))
        except InputError as error:
            sitting.refusal = error

    higher = [str(bid) for bid in equilibrium.round.bids if not hand.bids or bid > hand.bids[-1]]
    st.selectbox(
        "My bid",
        higher,
        index=None,
        key=key,
        placeholder="Choose or type a bid",
        accept_new_options=True,
        filter_mode="prefix",
    )
    with st.container(horizontal=True):
        st.button("Bid", type="primary", on_click=bid, width=120)
        st.button(
            "Challenge",
            on_click=sitting.move,
            args=(equilibrium, CHALLENGE),
            disabled=not hand.bids,
            width=120,
        )
    if sitting.refusal:
        refuse(sitting.refusal)
        sitting.refusal = None


def _show_result(hand: Deal) -> None:
    st.markdown(
        f"**{'I win' if hand.i_won else 'I lose'} the hand.** The cards make {hand.pool}, so the "
        f"bid was {'true' if hand.bid_is_true else 'false'}."
    )
    st.markdown("\n".join(f"- {_verdict(review)}" for review in hand.reviews))


def _verdict(review: Review) -> str:
    move, chance = sentence_case(move_name(review.move)), percent(review.win_chance)
    if review.cost < 0.0005:  # it would show as 0.0 points
        return f"{move}: cost nothing, with a win chance of {chance}."
    return (
        f"{move}: **cost {points(review.cost)}**, with a win chance of {chance} instead of "
        f"{percent(review.advice.win_chance)}. Better: {instruction(review.advice)}."
    )


def _cards(cards: tuple[Card, ...]) -> str:
    return " ".join(f":red[{card}]" if card.suit in "♥♦" else str(card) for card in cards)
