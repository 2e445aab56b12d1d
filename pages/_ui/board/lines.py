"""The player's own line beside the best one."""

from collections.abc import Callable

import streamlit as st

from engine import InputError
from engine.board import Scenario
from engine.board.coaching.advice import Prospect
from engine.board.coaching.following import Course, taking_back
from engine.board.coaching.wording import cards_words
from engine.board.goals import CLEAR, LETHAL
from engine.board.reading.held_cards import GONE, TARGET
from engine.board.report import Report
from engine.board.scenario import FRIENDLY_HERO, Pool
from pages._ui.board import answers
from pages._ui.board.screen import Screen
from pages._ui.board.words import chance, doubts, goal_name, is_sure, starred
from pages._ui.state.controls import button
from pages._ui.text import listed, plain, points
from pages._ui.widgets import refuse

_HOW = "To try your own, tap a card or an attacker, then its target."


def side_by_side(screen: Screen, course: Course) -> None:
    """Until a move is made, the player's line is their cards in the order held."""
    advice = answers.advice_so_far(course)
    goal = goal_name(course.now, advice.goal)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="board_lines"):
        with st.container(border=True, gap="xxsmall", height="stretch"):
            _line("Best line", goal, advice.at_start, advice.at_start.words or "There is none.")
        with st.container(border=True, gap="xxsmall", height="stretch"):
            if course.made:
                _line("Your line", goal, advice.own, f"{course.words}, then your best.")
                back = screen.typed.action(taking_back)
                button("Take back", back, key="board_take_back", size="small")
            else:
                _in_order(screen, course)
    if course.made and (doubt := doubts(advice.at_start, advice.own)):
        st.caption(doubt)


def with_cards_in_order(screen: Screen, view: Callable[[Scenario, Report], None]) -> None:
    """A tab about the cards in the order held."""
    scenario = screen.entry.scenario()
    if not scenario.cards or scenario.is_over:
        st.caption("Add a card to see what it does on this board.")
        return
    st.caption(f"For {plain(cards_words(scenario))}, with no attacks.")
    view(scenario, answers.report(scenario))


def _line(title: str, goal: str, prospect: Prospect, words: str) -> None:
    st.markdown(f":gray[{title}]  \n**{plain(goal)} {plain(starred(prospect))}**")
    st.caption(plain(words))


def _in_order(screen: Screen, course: Course) -> None:
    entry = screen.entry
    try:
        scenario = entry.scenario()
        odds = answers.report(scenario).odds if scenario.cards else None
    except InputError as error:
        refuse(error)
        return
    aimless = [held.title for held in entry.hand if held.get(TARGET, "") == GONE]
    warnings = [f"Left out until it has a new target: {listed(aimless)}."] if aimless else []
    if odds is None:
        st.markdown(":gray[Your line]")
        st.caption(plain(" ".join([*warnings, _HOW])))
        return
    sure = is_sure(odds, scenario)
    figures = {CLEAR: odds.clear} if scenario.members(Pool.ENEMY_MINIONS) else {}
    figures[LETHAL] = odds.lethal
    told = (f"**{goal_name(scenario, g)} {chance(p, sure)}**" for g, p in figures.items())
    st.markdown("  \n".join([":gray[Your cards in order]", *told]))
    if risk := odds.dies[FRIENDLY_HERO]:
        warnings.append(f"Your own hero dies: {chance(risk, sure)}.")
    if (cost := sum(card.cost for card in scenario.cards)) > course.now.mana:
        warnings.append(f"That takes {cost} mana, and you have {course.now.mana}.")
    if not odds.exact:
        warnings.append(f"Sampled, ±{points(odds.margin)}.")
    board = entry.board()
    for held in entry.hand:
        if held.played and (assumed := held.assumption(board)):
            warnings.append(f"{held.title}. {assumed}")
    warned = plain(" ".join([*warnings, *odds.notes]))
    st.caption(f"{plain(cards_words(scenario))}." + (f" :orange[{warned}]" if warned else ""))
    st.caption(_HOW)
