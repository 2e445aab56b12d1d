"""The Backtest tab: how each model does on the latest of the visitor's own games."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.predictor.backtests import ENOUGH_GAMES, MIXTURE, MODELS, PAIRS, Backtest
from pages._ui import background, charts
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import wrapped_table
from pages._ui.text import counted, estimate, points
from pages._ui.widgets import section

_SYMBOLS = ("circle", "square", "diamond", "x")
_COLORS = (charts.MINE, charts.SERIES[3], charts.SERIES[2], charts.NEUTRAL)
_FEWEST_PICKS = 20  # in a band that is worth a point on the chart
_HIT_RATE = {"title": "Hit rate", "tickformat": ".0%", "rangemode": "tozero"}


def show(games: Games) -> None:
    result = background.compute(
        "predictor_backtest",
        games.material,
        games.material.backtest,
        "Fitting on the earlier games and testing on the later ones…",
        shared=games.simulated,
    )
    answer = st.container()
    turns = sorted(set(result.by_turn["turn"].tolist()))
    turn = st.selectbox(
        "After their turn",
        turns,
        turns.index(result.headline_turn),
        key="predictor_backtest_turn",
        width=160,
    )
    with answer:
        _answer(result, turn, games)
    left, right = st.columns(2, gap="medium")
    with left:
        _by_turn(result)
    with right:
        _by_rank(result, turn)
    left, right = st.columns(2, gap="medium")
    with left:
        _calibration(result)
    with right:
        _comparison(result, turn)


def _answer(result: Backtest, turn: int, games: Games) -> None:
    rows = result.at_turn(turn).to_dict("index")
    ours, theirs = rows[MIXTURE], rows[PAIRS]
    which = f"from {result.test_from} on" if result.test_from else "picked at random"
    with st.container(border=True, gap="xsmall", key="predictor_backtest_answer"):
        st.markdown(
            f"After turn {turn}, the mixture's top card was played later in "
            f"**{estimate(ours['top_card'])}** of games, against "
            f"**{estimate(theirs['top_card'])}** for the article's pairs: "
            f"{points(ours['lead'], signed=True)}, give or take "
            f"{points(ours['lead_margin'])}."
        )
        st.caption(
            f"Fitted on {counted(result.training_games, 'game')} and tested on "
            f"{result.test_games:,} {which}. Margins are 95% intervals."
        )
        if games.simulated:
            st.caption("These games are simulated, so they say nothing of accuracy on real ones.")
        elif games.fit.lists:
            st.caption("The mixture also had your deck lists, which may be later than the games.")
    if result.too_few_games:
        st.warning(
            f"Too few games to tell the models apart: {result.test_games:,} were tested, and it "
            f"takes about {ENOUGH_GAMES}.",
            icon=":material/warning:",
        )


def _by_turn(result: Backtest) -> None:
    section("Top card, by turn")
    chart = _lines(result.by_turn, "turn", "top_card", "top_card_margin")
    chart.update_xaxes(title="After their turn", dtick=1)
    charts.show(chart, "How often each model's top card was played later, turn by turn.")


def _by_rank(result: Backtest, turn: int) -> None:
    section(f"By rank, after turn {turn}")
    chart = _lines(result.by_rank[result.by_rank["turn"] == turn], "rank", "hit_rate", "margin")
    chart.update_xaxes(title="Rank of the card", dtick=1)
    charts.show(chart, "How often each model's first to tenth card was played later.")


def _calibration(result: Backtest) -> None:
    section("Calibration", "Honest chances lie on the dotted line. Top ten cards, all turns.")
    bands = result.calibration
    chart = _lines(bands[bands["picks"] >= _FEWEST_PICKS], "stated", "hit_rate", "margin")
    chart.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line_dash="dot", line_color=charts.NEUTRAL)
    chart.update_xaxes(title="Stated chance", tickformat=".0%", range=[0, 1])
    chart.update_yaxes(range=[0, 1])
    errors = ", ".join(f"{name} {points(result.calibration_error(name))}" for name in MODELS)
    charts.show(chart, f"Hit rate against stated chance. The mean gaps are: {errors}.")


def _comparison(result: Backtest, turn: int) -> None:
    section(f"Side by side, after turn {turn}")
    rows = result.at_turn(turn)

    def with_margins(column: str) -> list[str]:
        pairs = rows[[column, f"{column}_margin"]].to_numpy()
        return [f"{estimate(rate)} ±{points(margin).split()[0]}" for rate, margin in pairs]

    frame = pd.DataFrame(
        {
            "Model": rows.index,
            "Top card": with_margins("top_card"),
            "Top ten": with_margins("top_ten"),
            "Calibration error": [points(result.calibration_error(name)) for name in rows.index],
        }
    )
    wrapped_table(frame, "backtest", "Each model's hit rates, with margins.", result.whole_table())


def _lines(rows: pd.DataFrame, x: str, y: str, margin: str) -> go.Figure:
    traces = []
    for name, color, symbol in zip(MODELS, _COLORS, _SYMBOLS, strict=True):
        own = rows[rows["model"] == name]
        traces.append(
            go.Scatter(
                name=name,
                x=own[x].to_numpy(),
                y=own[y].to_numpy(),
                error_y={"array": own[margin].to_numpy(), "thickness": 1, "width": 2},
                mode="lines+markers",
                line_color=color,
                marker={"symbol": symbol, "size": 7},
                yhoverformat=".1%",
            )
        )
    return charts.figure(*traces, height=320, yaxis=_HIT_RATE)
