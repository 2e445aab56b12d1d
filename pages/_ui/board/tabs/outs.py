"""Which draws get there, and the chance of one."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from engine.board.coaching import editing
from engine.board.coaching.following import Course
from engine.board.coaching.outs import Outs, outs_for
from engine.board.goals import CLEAR, LETHAL, goals_for
from engine.board.reading.typed_board import whole
from pages._ui.board import answers
from pages._ui.board.screen import Screen
from pages._ui.board.words import chance, doubts, goal_name, starred
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest
from pages._ui.text import counted, listed, plain

_DRAWS = range(1, 6)


def outs(screen: Screen, course: Course) -> None:
    typed, now = screen.typed, course.now
    if not now.deck:
        if screen.deck.cards:
            use = typed.action(editing.with_deck, screen.deck)
            button(f"Use {plain(screen.deck.title)} for this board", use, key="board_use_deck")
        else:
            st.info("Paste a deck code under **My deck** to see which draws get there.")
        return
    draws = whole("The number of draws", typed.value.draws, 1)
    control(
        st.pills,
        "Draws",
        sorted({*_DRAWS, draws}),
        key="board_figure_draws",
        shows=draws,
        edit=lambda count: typed.change(replace(typed.value, draws=str(count))),
        required=True,
    )
    found = st.container(gap="xsmall")
    _left_in_deck(screen)
    with found:
        if course.question:
            st.info("First tap what happened.")
            return
        for goal in (LETHAL, CLEAR):
            if goal in goals_for(now):
                each = answers.settled(f"board_outs_{goal}", outs_for, now, goal)
                _show(goal_name(now, goal), each, draws)
        st.caption(
            f"Each card is tried alone, with your {now.mana} mana; take off what drawing it costs. "
            "For next turn's draw, tap **Next turn** first."
            + (f" :orange[Not modelled: {plain(listed(each.unread))}.]" if each.unread else "")
        )


def _show(goal: str, found: Outs, draws: int) -> None:
    if found.without.chance == 1:
        st.markdown(f"**{goal}:** you need no draw ({plain(starred(found.without))}).")
        return
    star = "" if found.proved else "\\*"
    lines = [f"**{goal}: no outs{star}** in {counted(found.in_deck, 'card')}."]
    if found.outs:
        one = chance(found.chance_of_one(draws), exact=True)
        lines = [
            f"**{goal}: {counted(found.count, 'out')}{star}** in {counted(found.in_deck, 'card')} "
            f"with {counted(draws, 'draw')} is **{one}**."
        ]
        if found.without.chance or any(out.prospect.chance < 1 for out in found.outs):
            sure = all(out.prospect.exact for out in found.outs)
            lines[0] += f" With the rolls, {chance(found.chance_of_goal(draws), sure)} in all."
    lines += (
        f"- **{plain(out.name)}** ×{out.copies}, {plain(starred(out.prospect))}: "
        f":gray[{plain(out.prospect.words)}]"
        for out in found.outs
    )
    st.markdown("\n".join(lines))
    searched = replace(found.without, proved=found.proved)
    if doubt := doubts(searched, *(out.prospect for out in found.outs)):
        st.caption(doubt)


def _left_in_deck(screen: Screen) -> None:
    left = Counter(screen.entry.left_in_deck)
    st.caption(f"Left in your deck: {left.total()}. Tap a card that has gone.")
    with st.container(horizontal=True, gap="xxsmall", key="board_left"):
        for name in dict.fromkeys((*screen.deck.cards, *left)):
            button(
                f"{plain(name)} ×{left[name]}",
                screen.typed.action(editing.with_one_fewer, name, screen.deck),
                key=f"board_copies_{'left' if left[name] else 'gone'}_{digest(name)}",
            )
