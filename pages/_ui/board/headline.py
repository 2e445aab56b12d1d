"""The box at the top: clear, lethal, and how far to trust them."""

import streamlit as st

from engine import InputError
from engine.board import Scenario
from engine.board.catalog import find_card
from engine.board.reading.typed_board import TypedBoard
from engine.board.report import Report
from engine.board.scenario import FRIENDLY_HERO
from pages._ui.board import answers
from pages._ui.board.words import chance, line_of_play
from pages._ui.text import plain, points
from pages._ui.widgets import refuse


def headline(typed: TypedBoard) -> tuple[Scenario, Report] | None:
    """Show the odds, or what stands in their way, in a box that keeps its place."""
    try:
        scenario = typed.scenario()
        report = answers.report(scenario) if scenario.cards else None
    except InputError as error:
        refuse(error)
        return None
    odds = report.odds if report else None
    with st.container(horizontal=True, wrap=False):
        st.metric("Clear", chance(odds.clear, odds.exact) if odds else None)
        st.metric("Lethal", chance(odds.lethal, odds.exact) if odds else None)
    if report is None:
        st.caption("Type the board and add a card.")
        return None
    st.caption(_caption(scenario, report))
    return scenario, report


def _caption(scenario: Scenario, report: Report) -> str:
    odds, cards = report.odds, scenario.cards
    played = plain(line_of_play(cards)) if len(cards) <= 2 else f"these {len(cards)} cards"
    rewind = ", with Rewind" if any(card.rewind and card.random for card in cards) else ""
    trust = "Exact" if odds.exact else f"**Sampled**, ±{points(odds.margin)},"
    parts = [f"{trust} for {played}{rewind}.", *odds.notes]
    if any(find_card(card.name).condition for card in cards):
        parts.append(":orange[See the condition below.]")
    if risk := odds.dies[FRIENDLY_HERO]:
        parts.append(f":orange[**Your own hero dies: {chance(risk, odds.exact)}.**]")
    return " ".join(parts)
