"""The box at the top: the two chances, what to do, and how far to trust them."""

from functools import partial

import streamlit as st

from engine import InputError
from engine.board.coaching import editing
from engine.board.coaching.advice import Advice
from engine.board.coaching.following import (
    Course,
    course_of,
    making,
    rewinding,
    taking_back,
)
from engine.board.coaching.next_turns import answering, next_turn
from engine.board.coaching.results import Question
from engine.board.goals import CLEAR, LETHAL
from engine.board.scenario import Pool
from pages._ui.board import answers
from pages._ui.board.screen import Screen
from pages._ui.board.words import chance, doubts, goal_name, starred
from pages._ui.state.controls import button, control
from pages._ui.text import plain
from pages._ui.widgets import refuse

_MOST_BUTTONS = 12


def headline(screen: Screen) -> None:
    course = advice = None
    with st.container(key="board_answer", gap="xxsmall"):
        try:
            course = course_of(screen.typed.value)
            advice = answers.advice_so_far(course)
        except InputError as error:
            refuse(error)
        if course and advice:
            _chances(screen, course, advice)
            if course.question:
                _ask(screen, course.question)
            else:
                st.markdown(_what_to_do(course, advice))
            st.caption(_trust(course, advice))
    _buttons(screen, course, advice)


def _chances(screen: Screen, course: Course, advice: Advice) -> None:
    """Each lies under a button that makes it the goal."""
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for goal in (CLEAR, LETHAL):
            look = "chosen" if goal == advice.goal else "other"
            with st.container(key=f"board_chance_{goal}_{look}", gap=None):
                shown = (
                    starred(advice.prospects[goal])
                    if course.has_minions or goal == LETHAL
                    else None
                )
                st.metric(goal_name(course.now, goal), shown)
                choose = screen.typed.action(editing.with_goal, goal)
                button(f"Play for {goal}", choose, key=f"board_goal_{goal}")


def _what_to_do(course: Course, advice: Advice) -> str:
    now, best = course.now, advice.best
    if now.friendly.hero.dead:
        return "**Your hero is dead.**"
    if now.enemy.hero.dead:
        return "**Their hero is dead.**"
    if advice.rewind and advice.should_rewind:
        return f"**Rewind.** A fresh roll gives {plain(starred(advice.rewind))}."
    goal = goal_name(now, advice.goal)
    prefix = "" if advice.goal in (CLEAR, LETHAL) else f"{plain(goal)}: "
    if best.steps:
        return f"{prefix}**{plain(best.words)}** ({plain(starred(best))})"
    if not course.made and not (now.enemy.minions or now.held or now.friendly.minions):
        return "Type each side's minions, or tap **+**. Then set your mana and add your cards."
    if best.chance and (advice.goal != CLEAR or now.members(Pool.ENEMY_MINIONS)):
        return f"{prefix}**End your turn** ({plain(starred(best))})"
    if best.chance:
        return "Their board is clear."
    hopeless = not any(each.chance for each in advice.prospects.values())
    aim = "gives lethal or a clear" if hopeless else f"gets there: {plain(goal.lower())}"
    return f"No line {'' if best.proved else 'found so far '}{aim} with {now.mana} mana."


def _trust(course: Course, advice: Advice) -> str:
    if course.guessed:
        return (
            ":orange[**That move has too many results to list, so this board is a guess.** "
            "Correct it to what happened.]"
        )
    said = doubts(*advice.prospects.values()) or "Exact, with best play after each random result."
    unproved = not all(each.proved for each in advice.prospects.values())
    return said + " Still searching…" * (unproved and answers.will_improve(course))


def _ask(screen: Screen, question: Question) -> None:
    words = [f"{each.words} ({chance(each.chance, exact=True)})" for each in question.options]
    answers_to = dict(zip(words, (each.seen for each in question.options), strict=True))
    if len(words) > _MOST_BUTTONS:
        control(
            st.selectbox,
            f"**{plain(question.words)}**",
            words,
            key=screen.key("saw"),
            shows=None,
            edit=lambda chosen: screen.take(answering, answers_to[chosen]),
            index=None,
        )
        return
    st.markdown(f"**{plain(question.words)}**")
    with st.container(horizontal=True, gap="xxsmall", key="board_results"):
        for place, option in enumerate(question.options):
            label = f"**{plain(option.words)}** :small[({chance(option.chance, True, 0)})]"
            see = screen.typed.action(answering, option.seen)
            button(label, see, key=screen.key(f"saw_{place}"), wrap=True)


def _buttons(screen: Screen, course: Course | None, advice: Advice | None) -> None:
    """Each keeps its place, whatever the answer is."""
    typed = screen.typed
    steps = advice.best.steps if advice else ()
    label, action = "Played it", typed.action(making, *steps)
    if advice and advice.should_rewind:
        label, action = "Rewound it", typed.action(rewinding)
    elif not course and typed.value.move:
        label, action = "Take back", typed.action(taking_back)
    with st.container(horizontal=True, wrap=False, gap="xxsmall", key="board_buttons"):
        idle = label == "Played it" and not steps
        key = screen.key("played")
        button(label, action, key=key, type="primary", width="stretch", disabled=idle)
        stuck = not course or course.now.is_over or bool(course.question)
        button("Next turn", typed.action(next_turn), key="board_next_turn", disabled=stuck)
        typed.undo_button()
        button("Reset", partial(typed.change, editing.blank(screen.deck)), key="board_reset")
