"""Hands against the equilibrium, with a running score and what my choices cost."""

from functools import partial
from typing import get_args

import streamlit as st

from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.play import Deal, Review
from engine.liars_poker.reading.bid_reader import read_bid
from engine.liars_poker.reading.phrases import LONGEST_TEXT
from engine.liars_poker.saved_sitting import SavedSitting
from engine.liars_poker.typed_position import Sizes, hand_sizes
from pages._ui.liars_poker import shared_rounds
from pages._ui.liars_poker.inputs import Typed
from pages._ui.liars_poker.words import instruction, move_name, sentence_case, shown, told
from pages._ui.state import owner
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message
from pages._ui.state.visit import digest
from pages._ui.text import percent, points

_HERE = "lp_move"
_UNNOTICED = 0.0005  # a cost that would show as 0.0 points


def show(typed: Typed) -> None:
    table = st.container(border=True, gap="xsmall", width=720)
    score = st.grid(2, min_column_width=140, width=720)
    game = SavedSitting(owner.memory(), hand_sizes(typed.value.sizes), shared_rounds.equilibrium)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed.field(st.selectbox, "Your cards v theirs", "sizes", get_args(Sizes), width=160)
        button(
            "Reset score",
            game.reset,
            key="lp_reset",
            type="tertiary",
            icon=":material/restart_alt:",
        )
    with table:
        sitting = game.open()
        hand, turn = (
            sitting.hand,
            digest(sitting.won, sitting.lost, sitting.hand.mine, sitting.hand.bids),
        )
        _show_hand(hand)
        if hand.over:
            _show_result(hand)
            button("Next hand", game.next_hand, key=f"lp_deal_{turn}", type="primary")
        else:
            _ask_move(game, hand, turn)
    score.metric("Score, you – them", f"{sitting.won} – {sitting.lost}")
    score.metric(
        "Your choices cost",
        points(sitting.cost, 0),
        help="Win chance given up over all hands, luck aside. 100 points is one hand.",
    )
    st.caption("The opponent plays the solved strategy, from its own cards and the bids alone.")


def _show_hand(hand: Deal) -> None:
    theirs = shown(hand.theirs) if hand.over else "? " * len(hand.theirs)
    with st.container(horizontal=True, gap="medium"):
        st.metric("Your cards", shown(hand.mine), width="content")
        st.metric("Their cards", theirs, width="content")
    challenge = f" {'You' if hand.i_challenged else 'They'} challenge." if hand.over else ""
    st.markdown(told(hand.bids, hand.my_seat) + challenge)


def _ask_move(game: SavedSitting, hand: Deal, turn: str) -> None:
    """The keys name the turn, so that a late tap cannot answer a bid that you have not seen."""
    box = f"lp_bid_{turn}"
    with st.form(f"lp_move_{turn}", border=False):
        st.text_input(
            "Your bid",
            max_chars=LONGEST_TEXT,
            key=box,
            placeholder="Such as king high",
            autocomplete="off",
        )
        with st.container(horizontal=True):
            send = partial(button, place=_HERE, widget=st.form_submit_button, width=120)
            send(
                "Bid",
                lambda text: game.move(read_bid(text or "")),
                key=f"lp_send_{turn}",
                fields=[box],
                type="primary",
            )
            send(
                "Challenge",
                lambda: game.move(CHALLENGE),
                key=f"lp_challenge_{turn}",
                disabled=not hand.bids,
            )
    show_message(_HERE)


def _show_result(hand: Deal) -> None:
    st.markdown(
        f"**You {'win' if hand.i_won else 'lose'} the hand.** The cards make {hand.pool}, so the "
        f"bid was {'true' if hand.bid_is_true else 'false'}."
    )
    reviews = hand.reviews(shared_rounds.equilibrium(*hand.sizes))
    st.markdown("\n".join(f"- {_verdict(review)}" for review in reviews))


def _verdict(review: Review) -> str:
    move, chance = sentence_case(move_name(review.move)), percent(review.win_chance)
    if review.cost < _UNNOTICED:
        return f"{move}: cost nothing, with a win chance of {chance}."
    return (
        f"{move}: **cost {points(review.cost)}**, with a win chance of {chance} instead of "
        f"{percent(review.advice.win_chance)}. Better: {instruction(review.advice)}."
    )
