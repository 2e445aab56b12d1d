"""Hands or whole games against the solver, with a score and what your choices cost."""

from functools import partial
from typing import get_args

import streamlit as st

from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.play import Deal, Review
from engine.liars_poker.reading.bid_reader import read_bid
from engine.liars_poker.saved_sitting import SavedSitting
from engine.liars_poker.typed_position import Sizes
from pages._ui.liars_poker.inputs import Typed, bid_form, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import instruction, move_name, sentence_case, shown, told
from pages._ui.state import owner
from pages._ui.state.controls import button
from pages._ui.state.visit import digest
from pages._ui.text import percent, points

_UNNOTICED = 0.0005  # a cost that would show as 0.0 points


def show(typed: Typed) -> None:
    chosen = typed.value
    saved = SavedSitting(owner.memory(), chosen.hand_sizes, chosen.chosen_rule)
    sitting = saved.open()
    hand = sitting.hand
    turn = digest(sitting.won, sitting.lost, hand.mine, hand.bids)
    with st.container(border=True, gap="xsmall", width=720):
        _show_hand(hand)
        if hand.over:
            _show_result(hand, sitting.prize)
            deal = partial(saved.next_hand, chosen.next_opener)
            button(f"Next {sitting.prize}", deal, key=f"lp_deal_{turn}", type="primary")
        else:
            bid_form("Your bid", "Bid", lambda text: saved.move(read_bid(text)), turn)
            challenge = partial(saved.move, CHALLENGE)
            button("Challenge", challenge, key=f"lp_challenge_{turn}", disabled=not hand.bids)
    score = st.grid(2, min_column_width=140, width=720)
    unit = "Games" if sitting.whole_games else "Score"
    score.metric(f"{unit}, you – them", f"{sitting.won} – {sitting.lost}")
    score.metric(
        "Your choices cost",
        points(sitting.cost, 0),
        help="Win chance given up over all hands, luck aside. 100 points is one hand.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed.field(st.selectbox, "Your cards v theirs", "sizes", get_args(Sizes), width=160)
        pick_rule(typed)
        if sitting.whole_games:
            pick_next_opener(typed)
    with st.popover(
        "Start again", type="tertiary", icon=":material/restart_alt:", key=f"lp_again_{turn}"
    ):
        button("Clear the score and deal", saved.reset, key="lp_reset")
    st.caption("The solver follows this page's advice, from its own cards and the bids alone.")


def _show_hand(hand: Deal) -> None:
    theirs = shown(hand.theirs) if hand.over else "? " * len(hand.theirs)
    with st.container(horizontal=True, gap="medium"):
        st.metric("Your cards", shown(hand.mine), width="content")
        st.metric("Their cards", theirs, width="content")
    challenge = f" {'You' if hand.i_challenged else 'They'} challenge." if hand.over else ""
    st.markdown(told(hand.bids, hand.my_seat) + challenge)


def _show_result(hand: Deal, prize: str) -> None:
    reviews = hand.reviews()
    st.markdown(
        f"**You {'win' if hand.i_won else 'lose'} the {prize}.** The bid was "
        f"{'true' if hand.bid_is_true else 'false'}; the best hand there is {max(hand.true_bids)}."
    )
    st.markdown("\n".join(f"- {_verdict(review)}" for review in reviews))
    if any(review.advice.bounds.approximate for review in reviews):
        st.caption("This round's strategy is approximate, and so are these costs.")


def _verdict(review: Review) -> str:
    move, chance = sentence_case(move_name(review.move)), percent(review.win_chance)
    if review.cost < _UNNOTICED:
        return f"{move}: cost nothing, with a win chance of {chance}."
    return (
        f"{move}: **cost {points(review.cost)}**, with a win chance of {chance} instead of "
        f"{percent(review.advice.win_chance)}. Better: {instruction(review.advice)}."
    )
