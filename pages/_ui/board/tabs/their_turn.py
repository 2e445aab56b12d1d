"""Can they kill you after your line?"""

from dataclasses import replace

import streamlit as st

from engine.board.coaching.following import Course
from engine.board.coaching.next_turns import Danger, danger
from engine.board.reading.typed_board import whole
from pages._ui.board import answers
from pages._ui.board.drawing import bold, group, line
from pages._ui.board.screen import Screen
from pages._ui.board.words import FIRST_ANSWER, doubts, starred
from pages._ui.state.controls import control

_ASSUMED = (
    "They play their best with their board, and with any weapon and Hero Power that you gave their "
    "hero. The damage from their hand passes Taunt. Start-of-turn effects are left out."
)


def their_turn(screen: Screen, course: Course) -> None:
    typed, now = screen.typed, course.now
    control(
        st.text_input,
        "Damage that they may have in hand",
        key="burst",
        shows=typed.value.burst,
        edit=lambda text: typed.change(
            "their burst", replace(typed.value, burst=text), typing=True
        ),
        placeholder="0",
        autocomplete="off",
        live=True,
    )
    if course.question:
        st.info(FIRST_ANSWER)
        return
    burst, advice = whole("The damage", typed.value.burst, 0), answers.advice_so_far(course)
    goals: dict[str, str | None] = {"After the best line": advice.goal} if advice.best.steps else {}
    goals["After your line" if course.made else "If you end your turn now"] = None
    found = {
        label: answers.settled(f"board_danger_{goal is None}", danger, now, goal, burst)
        for label, goal in goals.items()
    }
    boxes = (
        group("line", f"<p><span>{label}</span> {_verdict(each)}</p>")
        for label, each in found.items()
    )
    unarmed = any(not (minion.attack or minion.abilities) for minion in now.enemy.minions)
    st.html(
        group(
            "view",
            group("lines", *boxes),
            line("A minion typed without its Attack counts as having none." * unarmed, "doubt"),
            line(doubts(*(each.lethal for each in found.values())), "doubt"),
            line(_ASSUMED, "aside"),
        )
    )


def _verdict(found: Danger) -> str:
    """In HTML."""
    if found.lethal.chance:
        return bold(f"You die: {starred(found.lethal)}.", "deadly")
    star = "" if found.lethal.exact else "*"
    if found.short is None:
        return bold(f"You are safe.{star}")
    return f"{bold(f'You live.{star}')} They are {found.short} damage short."
