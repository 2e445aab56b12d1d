"""The Explore tab: the archetypes in the games, over time, against each other and card by card."""

from functools import partial
from html import escape

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.predictor.analysis.archetypes import (
    PERIODS,
    archetype_table,
    decks_of,
    fitting_period,
    trend_table,
)
from engine.predictor.analysis.renaming import LONGEST_NAME, rename
from engine.replays.library.catalog import NAMES
from pages._ui import charts, markup
from pages._ui.predictor import deck_cards, matchups
from pages._ui.predictor.games import Games, learn
from pages._ui.predictor.selectors import KEPT
from pages._ui.predictor.tables import rates, wrapped_table
from pages._ui.state import undo
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message
from pages._ui.text import counted, percent
from pages._ui.widgets import download_frame, lazy_tabs, section

_SIDES = {"Both": None, "Theirs": False, "Yours": True}
_LISTED, _TRACED = 12, 5
_SYMBOLS = ("circle", "square", "diamond", "x", "triangle-up")
_RENAMING = "predictor_renaming"


def show(games: Games) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hero_class = st.selectbox(
            "Class",
            list(games.model.by_class),
            index=None,
            placeholder="All classes",
            key="explore_class",
            **KEPT,
            width=160,
        )
        side = st.segmented_control(
            "Whose decks",
            list(_SIDES),
            default="Both",
            required=True,
            key="explore_side",
            **KEPT,
        )
        _renaming(games)
    show_message(_RENAMING)
    mine = _SIDES[side]
    decks = decks_of(games.model, mine, hero_class)
    if decks.empty:
        st.info("No games to show. Add replays, or widen the filters.", icon=":material/info:")
        return
    if games.simulated:
        st.caption("These games are simulated, and their results are coin flips.")
    views = {
        "Archetypes": partial(_archetypes, games, decks, charts.MINE if mine else charts.THEIRS),
        "Over time": partial(_over_time, decks),
        "Matchups": partial(matchups.show, games, decks),
        "Cards": partial(deck_cards.show, games, decks, mine),
    }
    lazy_tabs("predictor_explore", views, in_url=True)


def _renaming(games: Games) -> None:
    material = games.material  # an action must not hold the bulky model
    if (library := material.library) is None:
        return
    names = {name: own.archetypes.names for name, own in games.model.by_class.items()}

    def apply(chosen: list[str], name: str) -> None:
        rename(library, learn(material).fit.model, chosen, name)

    with st.popover("Rename or merge"), st.form("predictor_rename", True, border=False):
        every = [name for of_class in names.values() for name in of_class]
        st.multiselect("Archetypes of one class", every, key="predictor_old", select_all=False)
        st.text_input("Call them", max_chars=LONGEST_NAME, key="predictor_new")
        st.caption("Those that you give one name are merged. An empty name puts theirs back.")
        button(
            "Rename",
            apply,
            key="predictor_rename_button",
            fields=["predictor_old", "predictor_new"],
            place=_RENAMING,
            widget=st.form_submit_button,
        )
    if library.work.to_undo(NAMES) or library.work.to_redo(NAMES):
        undo.show(library.work, NAMES, place=_RENAMING)


def _archetypes(games: Games, decks: pd.DataFrame, color: str) -> None:
    whole = archetype_table(games.model, decks)
    top = whole.head(_LISTED)
    commonest, share = top["archetype"].iloc[0], percent(top["share"].iloc[0])
    how_common = escape(f"{share} of {counted(len(decks), 'deck')}.")
    st.html(markup.answer(f"{commonest} is the commonest", how_common, deck=commonest))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        names = top["archetype"].tolist()
        texts = [
            f"{text} · {count:,}"
            for text, count in zip(rates(top, "share"), top["games"], strict=True)
        ]
        said = ", ".join(f"{name} {text}" for name, text in zip(names, texts, strict=True))
        chart = charts.bars(names, top["share"], texts, color, labelled=charts.deck_label)
        charts.show(chart, f"Shares of the decks: {said}.")
        st.caption("Each share, its likely range (95%) in brackets, and the number of decks.")
    with right:
        shown = {
            "Archetype": top["archetype"],
            "Won": rates(top, "win_rate", "results"),
            "Signature cards": top["signature"],
        }
        alt = "Each archetype's win rate and signature cards."
        wrapped_table(pd.DataFrame(shown), "archetypes", alt, whole, decks="Archetype")


def _over_time(decks: pd.DataFrame) -> None:
    if decks["date"].isna().all():
        st.info("These games have no dates, as with any Power.log.", icon=":material/info:")
        return
    commonest = decks["archetype"].value_counts().index.tolist()
    with st.container(horizontal=True):
        period = st.segmented_control(
            "By", PERIODS, default=fitting_period(decks), required=True, key="explore_by", **KEPT
        )
        chosen = st.multiselect(
            "Archetypes",
            commonest,
            placeholder="The commonest",
            max_selections=_TRACED,
            select_all=False,
            key="explore_archetypes",
            **KEPT,
        )
    traced = chosen or commonest[:_TRACED]
    trends = trend_table(decks, period)
    for place, title, rate, count in zip(
        st.columns(2, gap="medium"),
        ("Share", "Win rate"),
        ("share", "win_rate"),
        ("all_games", "results"),
        strict=True,
    ):
        with place:
            section(title)
            alt = f"{title} of each archetype by {period.lower()}, with 95% intervals."
            charts.show(_trend_chart(trends, traced, rate, count), alt)
    undated = int(decks["date"].isna().sum())
    left_out = f" Left out, having no date: {counted(undated, 'deck')}." if undated else ""
    st.caption(f"Bars show the likely range (95%). Touch a point for its count.{left_out}")
    download_frame("archetypes-over-time", lambda: trends)


def _trend_chart(trends: pd.DataFrame, archetypes: list[str], rate: str, count: str) -> go.Figure:
    traces = []
    for name, symbol in zip(archetypes, _SYMBOLS, strict=False):
        own = trends[trends["archetype"] == name]
        above, below = own[f"{rate}_high"] - own[rate], own[rate] - own[f"{rate}_low"]
        traces.append(
            go.Scatter(
                name=charts.label(name, 28, 1),
                x=own["period"].to_numpy(),
                y=own[rate].to_numpy(),
                error_y={"array": above, "arrayminus": below, "thickness": 0.7, "width": 0},
                mode="lines+markers",
                marker_symbol=symbol,
                hovertext=rates(own, rate, count),
                hovertemplate="%{x|%d %b %Y}: %{hovertext}",
            )
        )
    return charts.figure(*traces, height=380, yaxis={"tickformat": ".0%"}, showlegend=True)
