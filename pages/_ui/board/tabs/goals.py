"""The best line for each goal that the board offers."""

import streamlit as st

from engine.board.coaching import editing
from engine.board.coaching.advice import best_play
from engine.board.coaching.following import Course
from engine.board.goals import SAFE, goals_for
from pages._ui.board import answers
from pages._ui.board.screen import Screen
from pages._ui.board.words import doubts, goal_name, starred
from pages._ui.state.controls import button
from pages._ui.text import plain


def every_goal(screen: Screen, course: Course) -> None:
    if course.question:
        st.info("First tap what happened.")
        return
    now, chosen, found = course.now, answers.advice_so_far(course).goal, []
    for goal in goals_for(now):
        if goal == SAFE and chosen != SAFE:
            continue  # doing nothing achieves it
        found.append(best := answers.settled(f"board_best_{goal}", best_play, now, goal))
        with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
            st.markdown(
                f"**{plain(goal_name(now, goal))}: {plain(starred(best))}**  \n{plain(best.words)}",
                width="stretch",
            )
            if best.steps:
                choose = screen.typed.action(editing.with_goal, goal)
                button("Use", choose, key=screen.key(f"use_{goal}"), disabled=goal == chosen)
    if doubt := doubts(*found):
        st.caption(doubt)
