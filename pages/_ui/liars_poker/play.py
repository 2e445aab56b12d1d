"""Hands or whole games against the solver, with a score and what your choices cost."""

from dataclasses import dataclass, replace
from html import escape
from random import Random
from typing import Any, get_args

import streamlit as st

from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.house_rules import RULES
from engine.liars_poker.play import PRACTICE, Deal, Review, Sitting, Sizes
from engine.liars_poker.reading.bid_reader import read_bid
from engine.liars_poker.typed_position import TypedPosition
from pages._ui import markup
from pages._ui.liars_poker import table
from pages._ui.liars_poker.inputs import Typed, bid_form, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import instruction
from pages._ui.state import undo
from pages._ui.state.controls import Binding, Fields
from pages._ui.state.games import CLEARING, OpenGame, open_game
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import percent, points

_UNNOTICED = 0.0005  # a cost that would show as 0.0 points
_RANDOM = Random()


@dataclass(frozen=True)
class _Choice(Fields):
    """The rule and the sizes of the open game. Choosing others turns to the game that has those."""

    typed: Typed
    practice: OpenGame[Sitting]

    def _binding(self, name: str, step_name: str, *, typing: bool) -> Binding:
        sitting = self.practice.value
        rule = next(name for name, rule in RULES.items() if rule is sitting.hand.rule)
        shown = TypedPosition(sizes=sitting.sizes, rule=rule)

        def choose(entered: Any) -> None:
            self.typed.change(step_name, replace(self.typed.value, **{name: entered}))
            fresh = _fresh(replace(shown, **{name: entered}))
            self.practice.turn_to_latest(fresh, fresh.is_like)

        return Binding(f"lp_practice_{name}", getattr(shown, name), choose)


def show(typed: Typed) -> None:
    fresh = _fresh(typed.value)
    practice = open_game(PRACTICE, "lp_practice", fresh, suits=fresh.is_like)
    if not practice.id and not practice.unsaved_because:
        practice.save()  # or a reload would deal other cards
        this_visit().needs_redraw = True
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption(
            "Play the computer, which cannot see your cards. Challenge its bid, or bid a higher "
            "poker hand that you claim both hands make together."
        )
        _show_hand(practice, typed.value)
    with right:
        _show_score(practice.value)
        _offer_clearing(practice)
        choice, question = _Choice(typed, practice), "What to play: your cards v theirs"
        choice.field(st.selectbox, question, "sizes", get_args(Sizes), width=260)
        pick_rule(choice)
        if practice.value.whole_games:
            pick_next_opener(typed)


def _fresh(chosen: TypedPosition) -> Sitting:
    return Sitting.start(chosen.sizes, chosen.chosen_rule, _RANDOM)


def _show_hand(practice: OpenGame[Sitting], chosen: TypedPosition) -> None:
    sitting, hand = practice.value, practice.value.hand
    turn = digest(sitting.won, sitting.lost, hand.mine, hand.bids)
    theirs = table.face_up(hand.theirs) if hand.over else table.face_down(len(hand.theirs))
    drawn = table.hands(table.face_up(hand.mine), theirs)
    drawn += table.bidding(hand.bids, hand.my_seat, challenged=hand.over)
    if hand.over:
        deal = practice.action("deal", Sitting.next_hand, chosen.next_opener, _RANDOM)
        onward = practice.button(f"Next {sitting.prize}", deal, f"deal {turn}", main=True)
        st.html(drawn + _result(hand, sitting.prize) + markup.buttons([onward]))
        return
    challenge = practice.action("challenge", Sitting.after, CHALLENGE, _RANDOM)
    offer = practice.button("Challenge", challenge, f"challenge {turn}", enabled=bool(hand.bids))
    st.html(drawn + markup.buttons([offer]))
    bid = practice.action("bid", lambda sitting, text: sitting.after(read_bid(text), _RANDOM))
    bid_form("Your bid", "Bid", bid, turn)


def _offer_clearing(practice: OpenGame[Sitting]) -> None:
    """Only this can be undone: a move is answered at once, and the answer gives cards away."""
    clear = practice.action("clearing", Sitting.cleared, _RANDOM, subject=CLEARING)
    undoing, *redoing = undo.buttons(practice, CLEARING)
    last = practice.to_undo()
    offered = [undoing] if last and last.subject == CLEARING else []
    clearing = practice.button("Clear the score and deal", clear)
    st.html(markup.buttons([clearing, *offered, *redoing]))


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
