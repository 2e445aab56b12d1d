"""The best line for each goal that the board offers."""

import streamlit as st

from engine.board.coaching import editing
from engine.board.coaching.advice import best_play
from engine.board.coaching.following import Course
from engine.board.goals import SAFE, goals_for
from pages._ui.board import answers, drawing
from pages._ui.board.drawing import bold, group, line
from pages._ui.board.screen import Screen
from pages._ui.board.words import FIRST_ANSWER, doubts, goal_name, starred


def every_goal(screen: Screen, course: Course) -> None:
    if course.question:
        st.info(FIRST_ANSWER)
        return
    now, chosen = course.now, answers.advice_so_far(course).goal
    found = {
        goal: answers.settled(f"board_best_{goal}", best_play, now, goal)
        for goal in goals_for(now)
        if goal != SAFE or chosen == SAFE  # doing nothing achieves it
    }
    rows = []
    for goal, best in found.items():
        choose = screen.typed.action("the goal", editing.with_goal, goal)
        use = drawing.button("Use", screen.key(f"use {goal}"), choose, disabled=goal == chosen)
        words = group("", bold(f"{goal_name(now, goal)}: {starred(best)}"), line(best.words))
        rows.append(group("line aim", words, use if best.steps else ""))
    drawing.show(*rows, line(doubts(*found.values()), "doubt"), look="view")
