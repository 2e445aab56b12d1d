"""The first tab: kills, my own losses, and what a little more damage would do.

It opens with the page, so it uses no table widget: those import pandas.
"""

from functools import lru_cache

import plotly.graph_objects as go
import streamlit as st

from engine.board import Scenario
from engine.board.report import Report
from engine.board.scenario import FRIENDLY_HERO
from pages._ui import charts
from pages._ui.board.drawing import row_html
from pages._ui.board.words import chance, is_sure
from pages._ui.widgets import section


def overview(scenario: Scenario, report: Report) -> None:
    odds = report.odds
    sure = is_sure(odds, scenario)
    section("The chance that each dies")
    dies = {name: chance(value, sure) for name, value in odds.dies.items()}
    sides = "ef" if report.lose_any else "e"
    st.html("".join(row_html(scenario, letter, {}, under=dies) for letter in sides))

    has_minions = len(odds.enemy_killed) > 1
    if has_minions:
        section("Enemy minions killed")
        _counts(odds.enemy_killed, sure, charts.THEIRS, "enemy minions die")

    section("Risk to your side")
    if report.lose_any:
        st.markdown(
            f"You lose something **{chance(report.lose_any, sure)}** of the time, and your hero "
            f"**{chance(odds.dies[FRIENDLY_HERO], sure)}**."
        )
        if len(odds.friendly_killed) > 1:
            _counts(odds.friendly_killed, sure, charts.MINE, "of your minions die")
    else:
        st.markdown(
            "Nothing of yours dies." if odds.exact else "Nothing of yours died in any sample."
        )

    section("With a follow-up", "The chance that the job is done after this much more damage.")
    steps = report.follow_ups
    rows = {"Lethal, to the face": [step.lethal for step in steps]}
    if has_minions:
        rows = {
            "Clear, with one hit": [step.clear_with_one_hit for step in steps],
            "Clear, hitting all": [step.clear_with_area for step in steps],
        } | rows
    lines = [
        ["Damage", *(str(step.damage) for step in steps)],
        [":--", *["--:"] * len(steps)],
        *([name, *(chance(value, sure) for value in row)] for name, row in rows.items()),
    ]
    st.markdown("\n".join(f"|{'|'.join(line)}|" for line in lines))


def _counts(chances: tuple[float, ...], exact: bool, color: str, what: str) -> None:
    texts = tuple(chance(value, exact) for value in chances)
    told = ", ".join(f"{count}: {text}" for count, text in enumerate(texts))
    heights = tuple(round(value, 6) for value in chances)
    charts.show(_columns(heights, texts, color, what), alt=f"How many {what}, by chance. {told}.")


@lru_cache(maxsize=64)  # building a figure is a third of a rerun, and most edits leave it as it was
def _columns(
    chances: tuple[float, ...], texts: tuple[str, ...], color: str, what: str
) -> go.Figure:
    columns = go.Bar(
        y=chances,
        text=texts,
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        marker_color=color,
        hovertemplate=f"%{{x}} {what}: %{{text}}<extra></extra>",
    )
    return charts.figure(
        columns,
        height=190,
        xaxis={"dtick": 1, "title": f"How many {what}"},
        yaxis={"visible": False, "range": [0, 1.2 * max(chances)]},
    )
