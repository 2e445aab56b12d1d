"""A Duke player's own thresholds: their controls, and the search that fills them in."""

from functools import partial

import streamlit as st

from engine.dominion import search_thresholds
from engine.dominion.entered.planner import Planner
from engine.dominion.simulated.results import Results
from engine.dominion.simulated.strategies import MOST_COINS, MOST_SMITHIES, PILE, Strategy
from pages._ui import background
from pages._ui.dominion.inputs import count, pairs
from pages._ui.dominion.words import sampled
from pages._ui.state.address import Linked
from pages._ui.state.controls import button
from pages._ui.widgets import section

# By field: the label, the largest value and the help.
_FIELDS = {
    "my_duchies": ("Duchies to aim for", PILE, "Any more wait for the Dukes to aim for."),
    "my_lead": ("Lead over Dukes", PILE, "Buy a Duke when this many Duchies ahead. Greedy is 3."),
    "my_dukes": ("Dukes to aim for", PILE, "With this many, go back to Duchies."),
    "my_coins": ("Coins first", MOST_COINS, "Buy no Duchy until your Treasure is worth this much."),
    "my_provinces_below": (
        "Provinces below",
        PILE + 1,
        "Once the Duchies are gone, buy Provinces if you got fewer Duchies than this.",
    ),
    "my_estates_at": ("Estates at", PILE, "Buy Estates once the Duke pile is down to this."),
    "my_smithies": ("Smithies", MOST_SMITHIES, "How many to buy before Silver."),
}


def ask_thresholds(planner: Linked[Planner]) -> None:
    with pairs():
        for name, (label, most, help) in _FIELDS.items():
            count(planner, label, name, min_value=0, max_value=most, help=help)
    planner.field(st.toggle, "Copper rather than nothing", "my_coppers")


def offer_search(planner: Linked[Planner]) -> None:
    section("Find the best thresholds", "Tunes every threshold against this rival.")
    if not planner.value.is_searching:
        start = planner.action(Planner.with_search)
        button("Search", start, key="duke_search", icon=":material/search:")
        return
    place = st.empty()
    with place:
        stop = planner.action(Planner.without_search)
        button("Stop", stop, key="duke_stop", icon=":material/stop:")
    rival, seed = planner.value.rival_player(), planner.value.seed
    work = partial(search_thresholds, rival, seed=seed)
    found = background.compute(
        "duke_search", (rival, seed), work, "Racing thresholds…", shared=True
    )
    with place.container(border=True):
        st.markdown(
            f"**The best found wins {win_rate(found.results)}** of {found.results.games:,} fresh "
            f"games. The search tried {found.players_tried} players over "
            f"{found.games_searched:,} other games. The best buys the first card it can afford:"
        )
        list_rules(found.player)
        adopt = planner.action(Planner.with_thresholds, found.player)
        button("Use as my thresholds", adopt, key="duke_adopt")


def win_rate(results: Results) -> str:
    return sampled(results.win_rate, results.margin)


def list_rules(strategy: Strategy) -> None:
    st.markdown("\n".join(f"1. {rule}" for rule in strategy.rules()))
