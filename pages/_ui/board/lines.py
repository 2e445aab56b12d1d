"""The player's own line beside the best one."""

from collections.abc import Callable, Iterator

import streamlit as st

from engine import InputError
from engine.board import Odds, Scenario
from engine.board.coaching.advice import Prospect
from engine.board.coaching.following import Course, taking_back
from engine.board.coaching.wording import cards_words
from engine.board.goals import CLEAR, LETHAL
from engine.board.reading.typed_board import TypedBoard
from engine.board.report import Report
from engine.board.scenario import FRIENDLY_HERO, Pool
from pages._ui.board import answers
from pages._ui.board.screen import Screen
from pages._ui.board.words import chance, doubts, goal_name, is_sure, starred
from pages._ui.state.controls import button
from pages._ui.text import plain, points
from pages._ui.widgets import refuse

_HOW = "To try your own, tap a card or an attacker, then its target."


def side_by_side(screen: Screen, course: Course) -> None:
    """Until a move is made, the player's line is their cards in the order held."""
    advice = answers.advice_so_far(course)
    goal = goal_name(course.now, advice.goal)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="board_lines"):
        with st.container(border=True, gap="xxsmall", height="stretch"):
            _line("Best line", goal, advice.at_start, advice.at_start.words or "No move helps.")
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
    try:
        scenario = screen.entry.scenario()
        odds = answers.report(scenario).odds if scenario.cards else None
    except InputError as error:
        refuse(error)
        return
    title, words = [":gray[Your line]"], []
    warnings = list(_left_out_or_assumed(screen.entry))
    if odds:
        warnings += _risks(scenario, odds, course.now.mana)
        figures = {CLEAR: odds.clear} if scenario.members(Pool.ENEMY_MINIONS) else {}
        title = [":gray[Your cards in order]"]
        for goal, value in (figures | {LETHAL: odds.lethal}).items():
            figure = chance(value, is_sure(odds, scenario)) + "\\*" * bool(warnings)
            title.append(f"**{goal_name(scenario, goal)} {figure}**")
        words.append(f"{plain(cards_words(scenario))}.")
    if warnings:
        words.append(f":orange[{plain('*' + ' '.join(warnings))}]")
    st.markdown("  \n".join(title))
    st.caption(" ".join([*words, _HOW]))


def _left_out_or_assumed(entry: TypedBoard) -> Iterator[str]:
    board = entry.board()
    for held in (held for held in entry.hand if held.played):
        if held.in_order(board) is None:
            yield f"{held.title} is left out, having no target."
        elif assumed := held.assumption(board):
            yield f"{held.title}. {assumed}"


def _risks(scenario: Scenario, odds: Odds, mana: int) -> Iterator[str]:
    if risk := odds.dies[FRIENDLY_HERO]:
        yield f"Your own hero dies: {chance(risk, is_sure(odds, scenario))}."
    if (cost := sum(card.cost for card in scenario.cards)) > mana:
        yield f"That takes {cost} mana, and you have {mana}."
    if not odds.exact:
        yield f"Sampled, ±{points(odds.margin)}."
    yield from odds.notes
