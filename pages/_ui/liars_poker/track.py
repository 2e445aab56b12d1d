"""A game at a real table: cards left, who opens, the bids so far, and what to do."""

import streamlit as st

from engine.liars_poker.advice import Advice
from engine.liars_poker.any_round.solver import solver_for
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.typed_position import TypedPosition
from pages._ui.liars_poker.advice import assumptions, chart, win_chance
from pages._ui.liars_poker.inputs import Typed, bid_form, line, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import between, instruction, sentence_case, shown, told
from pages._ui.state.controls import button
from pages._ui.state.visit import digest
from pages._ui.text import counted
from pages._ui.widgets import refusing

_MOST_OFFERED = 3


def show(typed: Typed) -> None:
    game, advice = typed.value, None
    standing, turn = game.standing(), digest(game.results, game.said)
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        if standing.is_over:
            st.success(f"You {'won' if standing.mine else 'lost'} the game.")
        else:
            advice = _follow_round(typed, turn)
        with st.container(horizontal=True, gap="xsmall"):
            for result in () if standing.is_over else ("won", "lost"):
                record = typed.action(TypedPosition.with_result, result)
                button(f"I {result}", record, key=f"lp_{result}_{digest(game.results)}")
            typed.undo_button()
            button("New game", typed.action(TypedPosition.with_new_game), key="lp_new_game")
    with right:
        if advice:
            st.caption(assumptions(advice))
        if not standing.is_over:
            chance = standing.win_chance(game.next_opener, solver_for(game.chosen_rule))
            st.caption(f"Your chance of the whole game, before this deal: {between(chance)}.")
        with st.container(horizontal=True):
            pick_rule(typed)
            pick_next_opener(typed)
    if advice:
        chart(advice)


def _follow_round(typed: Typed, turn: str) -> Advice | None:
    game, standing, advice = typed.value, typed.value.standing(), None
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        line(
            typed,
            "hand",
            f"Your {counted(standing.mine, 'card')}, against their {standing.theirs}",
            "As 10h q♦",
        )
        if not game.results:
            typed.field(st.segmented_control, "Who opens", "first", ("You", "They"), required=True)
    with st.container(border=True, gap="xsmall"), refusing():
        held = f"You hold **{shown(cards)}**. " if (cards := read_cards(game.hand)) else ""
        st.caption(held + told(game.bids_said(), standing.my_seat))
        if not game.is_my_turn:
            st.markdown("**Their turn.** Add their bid or, after a challenge, who won the round.")
        elif not cards:
            st.markdown("**Your turn.** Type your cards for advice.")
        else:
            advice = game.tracked_advice()
            st.markdown(f"**{sentence_case(instruction(advice))}.** You win {win_chance(advice)}.")
            _offer_bids(typed, advice, turn)
    label = "Your bid" if game.is_my_turn else "Their bid"
    bid_form(label, "Add", lambda text: typed.change(typed.value.with_bids(text)), f"track_{turn}")
    return advice


def _offer_bids(typed: Typed, advice: Advice, turn: str) -> None:
    bids = [str(option.move) for option in advice.options if option.move][:_MOST_OFFERED]
    with st.container(horizontal=True, gap="xsmall"):
        for bid in bids:
            record = typed.action(TypedPosition.with_bids, bid)
            button(f"I bid {bid}", record, key=f"lp_offer_{turn}_{digest(bid)}")
