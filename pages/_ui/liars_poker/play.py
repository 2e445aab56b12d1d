"""Hands or whole games against the solver, with a score and what your choices cost."""

from functools import partial
from html import escape
from typing import get_args

import streamlit as st

from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.play import Deal, Review, Sitting
from engine.liars_poker.reading.bid_reader import read_bid
from engine.liars_poker.saved_sitting import SavedSitting
from engine.liars_poker.typed_position import Sizes
from pages._ui import markup
from pages._ui.liars_poker import table
from pages._ui.liars_poker.inputs import Typed, bid_form, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import instruction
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
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption(
            "Play the computer, which cannot see your cards. Challenge its bid, or bid a higher "
            "poker hand that you claim both hands make together."
        )
        theirs = table.face_up(hand.theirs) if hand.over else table.face_down(len(hand.theirs))
        drawn = table.hands(table.face_up(hand.mine), theirs)
        drawn += table.bidding(hand.bids, hand.my_seat, challenged=hand.over)
        if hand.over:
            deal = partial(saved.next_hand, chosen.next_opener)
            onward = markup.button(f"Next {sitting.prize}", deal, f"deal {turn}", main=True)
            st.html(drawn + _result(hand, sitting.prize) + markup.buttons([onward]))
        else:
            challenge, name = partial(saved.move, CHALLENGE), f"challenge {turn}"
            offer = markup.button("Challenge", challenge, name, enabled=bool(hand.bids))
            st.html(drawn + markup.buttons([offer]))
            bid_form("Your bid", "Bid", lambda text: saved.move(read_bid(text)), turn)
    with right:
        _show_score(sitting)
        question = "What to play: your cards v theirs"
        typed.field(st.selectbox, question, "sizes", get_args(Sizes), width=260)
        pick_rule(typed)
        if sitting.whole_games:
            pick_next_opener(typed)
        with st.popover(
            "Start again", type="tertiary", icon=":material/restart_alt:", key=f"lp_again_{turn}"
        ):
            button("Clear the score and deal", saved.reset, key="lp_reset")


def _show_score(sitting: Sitting) -> None:
    score = st.grid(2, min_column_width=140)
    unit = "Games" if sitting.whole_games else "Hands"
    score.metric(f"{unit} won – lost", f"{sitting.won} – {sitting.lost}")
    score.metric(
        "Your mistakes cost",
        points(sitting.cost, 0),
        help="The win chance that you gave up over all hands, luck aside. 100 points is one hand.",
    )


def _result(hand: Deal, prize: str) -> str:
    reviews = hand.reviews()
    rough = any(review.advice.bounds.approximate for review in reviews)
    return markup.answer(
        f"You {'win' if hand.i_won else 'lose'} the {prize}",
        f"The bid was {'true' if hand.bid_is_true else 'false'}. "
        f"Together the cards make {max(hand.true_bids)}.",
        *map(_verdict, reviews),
        "<small>In a round this large, these figures are approximate.</small>" if rough else "",
    )


def _verdict(review: Review) -> str:
    move = "Your challenge" if review.move is CHALLENGE else f"Your “{review.move}”"
    chance, best = (escape(percent(each.win_chance)) for each in (review, review.advice))
    if review.cost < _UNNOTICED:
        return f"{move} was a good move, with a win chance of {chance}."
    return (
        f"{move} <b>cost {points(review.cost)}</b>, with a win chance of {chance} instead of "
        f"{best}. Better: {escape(instruction(review.advice))}."
    )
