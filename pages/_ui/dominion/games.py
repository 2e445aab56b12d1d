"""Full simulated games: each buy order against one rival."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from engine.dominion import BigMoney, DukePlayer
from engine.dominion.orders import named_orders
from engine.dominion.simulated.results import MOST_GAMES, Results, check_sample, compare
from engine.dominion.simulated.strategies import Strategy
from pages._ui import background, charts
from pages._ui.dominion import figures
from pages._ui.dominion.position import count
from pages._ui.dominion.thresholds import (
    ORDER_KEY,
    OWN,
    ask_thresholds,
    list_rules,
    offer_search,
    win_rate,
)
from pages._ui.state.streamlit_internals import Place
from pages._ui.text import estimate
from pages._ui.widgets import section, table

METHOD = """\
Two players start with 7 Coppers and 3 Estates, shuffle, draw five cards, play a Smithy if they
hold one, and buy the first card on their list that they can afford. The game ends when the
Provinces or any three piles are gone. Equal scores go to the player who had fewer turns, and are
otherwise a tie, which does not count as a win. You go first in half the games.

These figures are sampled. Each ± is a 95% margin in percentage points, and the same seed gives the
same games. The players keep to their lists, even when that ends a game that they are losing.

The search tunes one threshold at a time, racing its values against each other, until none moves.
The winner's record in those races would flatter it, so its win rate comes from fresh games.
"""

_DUKE_RIVAL = "Another Duke player"


@dataclass(frozen=True)
class Settings:
    players: dict[str, DukePlayer]
    chosen: str
    rival: Strategy
    rival_name: str
    games: int
    seed: int


def ask() -> Settings:
    players = {name: DukePlayer(order) for name, order in named_orders().items()}
    names = list(players)
    rival: Strategy
    rival_name = st.selectbox(
        "Rival", [*map(str, BigMoney), _DUKE_RIVAL], key="duke_rival", bind="query-params"
    )
    if rival_name == _DUKE_RIVAL:
        order = st.selectbox(
            "Their buy order", names, 1, key="duke_their_order", bind="query-params"
        )
        rival, rival_name = players[order], "another Duke player"
    else:
        rival = BigMoney(rival_name)
    chosen = st.selectbox("Your buy order", [*names, OWN], key=ORDER_KEY, bind="query-params")
    with st.expander(OWN, expanded=chosen == OWN):
        players[OWN] = ask_thresholds()
    with st.grid(2, min_column_width=120):
        games = count("Games per order", 20_000, "duke_games", f"Up to {MOST_GAMES:,}.", 10_000)
        seed = count("Seed", 0, "duke_seed", "Another seed deals other games.")
    with st.expander("What each player buys"):
        for who, strategy in (("You", players[chosen]), ("The rival", rival)):
            st.markdown(f"**{who}**")
            list_rules(strategy)
    return Settings(players, chosen, rival, rival_name, games, seed)


def show(settings: Settings, details: Place) -> None:
    check_sample(settings.games, settings.seed)
    inputs = settings.rival, settings.games, settings.seed
    everyone = background.compute(
        "duke_simulation",
        (*settings.players.values(), *inputs),
        partial(compare, settings.players, *inputs),
        "Playing the games…",
    )
    results = everyone[settings.chosen]
    with st.container(border=True):
        st.header(f"You win {win_rate(results)}", anchor=False)
        st.markdown(
            f"**{settings.chosen}** against **{settings.rival_name}**, over {results.games:,} "
            f"simulated games. Another {estimate(results.tie_rate)} are ties."
        )
        with st.container(horizontal=True, gap="medium"):
            st.metric("Average turns", f"{results.mean_length:.1f}", width="content")
            st.metric("Your points", f"{results.my_points[-1]:.1f}", width="content")
            st.metric("Rival's points", f"{results.their_points[-1]:.1f}", width="content")

    with details:
        _show_win_rates(everyone, settings.chosen)
        search = st.container()
        _show_course(results)
        _show_table(everyone)
    with search:  # last, so that the rest is on screen while it runs
        offer_search(settings.rival, settings.rival_name, settings.seed)


def _show_win_rates(everyone: dict[str, Results], chosen: str) -> None:
    section("Wins by buy order", "Sampled, with 95% margins.")
    texts = {name: win_rate(results) for name, results in everyone.items()}
    chart = charts.bars(
        list(everyone),
        [results.win_rate for results in everyone.values()],
        list(texts.values()),
        [charts.MINE if name == chosen else charts.NEUTRAL for name in everyone],
        most=1,
    )
    charts.show(chart, "; ".join(f"{name} wins {text}" for name, text in texts.items()))


def _show_course(results: Results) -> None:
    left, right = st.columns(2)
    with left:
        section("Points by turn", "Averages. A finished game keeps its score.")
        mine, theirs = results.my_points, results.their_points
        charts.show(
            figures.running_points(mine, theirs, "Turn"),
            f"Average points by turn, ending {mine[-1]:.1f} to {theirs[-1]:.1f}.",
        )
    with right:
        ending = estimate(results.province_ending_rate)
        section("Game length", f"The Provinces run out in {ending} of games.")
        charts.show(
            figures.game_lengths(results),
            f"Games last from {min(results.lengths)} to {max(results.lengths)} turns.",
        )


def _show_table(everyone: dict[str, Results]) -> None:
    import pandas as pd

    frame = pd.DataFrame(
        [
            (name, each.win_rate, each.margin, each.tie_rate, round(each.mean_length, 1))
            for name, each in everyone.items()
        ],
        columns=["Buy order", "Wins", "±", "Ties", "Turns"],
    )
    table(
        frame, "full-games", "Results of each buy order.", ["Wins", "±", "Ties"], written=estimate
    )
