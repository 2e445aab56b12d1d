"""The Best play tab, and the two buttons that take its first answer."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine import InputError
from engine.board import Play, Ranking
from engine.board.goals import CLEAR, LETHAL, goals_for
from engine.board.reading.typed_board import FULL_MANA, TypedBoard
from pages._ui.board import answers
from pages._ui.board.inputs import line
from pages._ui.board.words import chance, goal_name, line_of_play
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest
from pages._ui.text import counted, plain, points

_CUT_SHORT = "The search was cut short, so a better play may exist. Fewer cards will help."


def shortcuts(typed: Linked[TypedBoard]) -> None:
    """Rearrange the hand in one tap, where there is a choice of order or target."""
    try:
        hand, mana, _ = typed.value.search()
    except InputError:
        return  # said elsewhere on the page
    if len(hand.cards) < 2 and not any(card.aimed for card in hand.cards):
        return
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        tapped = [
            goal
            for goal in (CLEAR, LETHAL)
            if goal in goals_for(hand)
            and st.button(f"Best play for {goal}", key=f"board_best_{goal}", width="stretch")
        ]
    for goal in tapped:
        ranking = answers.ranking(hand, mana, goal)
        if ranking.cut_short:
            st.toast(_CUT_SHORT)
        if ranking.plays and ranking.plays[0].chance:
            typed.change(replace(typed.value.following(ranking.plays[0].cards), goal=goal))
            st.rerun()
        st.info(f"Found no play for {goal} with {mana} mana.")


def best_play(typed: Linked[TypedBoard]) -> None:
    """Raises `InputError` for a bad amount of mana, after drawing the box that mends it."""
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        offered = goals_for(typed.value.board())
        control(
            st.selectbox,
            "Goal",
            offered,
            key=f"board_goal_{digest(offered)}",
            shows=typed.value.chosen_goal(),
            edit=lambda goal: typed.change(replace(typed.value, goal=goal)),
            format_func=goal_name,
            filter_mode=None,
        )
        line(typed, "mana", "Mana", str(FULL_MANA), width=84)
    ranking = answers.ranking(*typed.value.search())
    if not ranking.plays:
        st.info("No card in the hand can be played with this mana on this board.")
        return
    if ranking.cut_short:
        st.warning(_CUT_SHORT)
    if not ranking.plays[0].chance:
        st.markdown("**No play that was found gets there.** These come nearest.")
    for rank, play in enumerate(ranking.plays):
        _play(rank, play, typed)
    st.caption(_method(ranking))


def _play(rank: int, play: Play, typed: Linked[TypedBoard]) -> None:
    margin = f", sampled ±{points(play.margin)}" if play.margin else ""
    with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(
            f"**{chance(play.chance, not play.margin)}** :gray[{play.cost} mana{margin}]  \n"
            f"{plain(line_of_play(play.cards))}",
            width="stretch",
        )
        button(
            "Use",
            partial(typed.change, typed.value.following(play.cards)),
            key=f"board_use_{rank}",
            type="secondary" if rank else "primary",
        )


def _method(ranking: Ranking) -> str:
    compared = counted(ranking.lines, "different play")
    how = "on samples, so a near tie may be missing" if ranking.screened else "exactly"
    return f"Compared {compared} {how}. Targets are fixed before the first card is played."
