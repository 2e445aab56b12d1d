"""A Duke player's own thresholds: their controls, and the search that fills them in."""

from functools import partial

import streamlit as st

from engine.dominion import BuyOrder, DukePlayer, search_thresholds
from engine.dominion.cards import TWO_PLAYER_SUPPLY, Card
from engine.dominion.simulated.results import Results
from engine.dominion.simulated.strategies import MOST_COINS, PILE, Strategy
from pages._ui import background
from pages._ui.text import estimate
from pages._ui.widgets import linked_number, section

OWN = "My thresholds"
ORDER_KEY = "duke_order"

# By field: the label, the largest value and the help. A limit of a whole pile is no limit.
_ORDER_FIELDS = {
    "duchies": ("Duchies to aim for", PILE, "Any more wait for the Dukes to aim for."),
    "lead": ("Lead over Dukes", PILE, "Buy a Duke when this many Duchies ahead. Greedy is 3."),
    "dukes": ("Dukes to aim for", PILE, "With this many, go back to Duchies."),
}
_PLAYER_FIELDS = {
    "coins": ("Coins first", MOST_COINS, "Buy no Duchy until your Treasure is worth this much."),
    "provinces_below": (
        "Provinces below",
        PILE + 1,
        "Once the Duchies are gone, buy Provinces if you got fewer Duchies than this.",
    ),
    "estates_at": ("Estates at", PILE, "Buy Estates once the Duke pile is down to this."),
    "smithies": ("Smithies", TWO_PLAYER_SUPPLY[Card.SMITHY], "How many to buy before Silver."),
}
_FIELDS = _ORDER_FIELDS | _PLAYER_FIELDS
_EXAMPLE = DukePlayer(BuyOrder(duchies=7), smithies=1)


def ask_thresholds() -> DukePlayer:
    defaults = _values(_EXAMPLE)
    with st.grid(2, min_column_width=120):
        values = {
            field: st.number_input(
                label, 0, most, defaults[field], help=help, **linked_number(_key(field))
            )
            for field, (label, most, help) in _FIELDS.items()
        }
    coppers = st.toggle("Copper rather than nothing", True, _key("coppers"), bind="query-params")
    order = BuyOrder(**{field: values.pop(field) for field in _ORDER_FIELDS})
    return DukePlayer(order, coppers=coppers, **values)


def offer_search(rival: Strategy, rival_name: str, seed: int) -> None:
    section("Find the best thresholds", f"Tunes every threshold against {rival_name}.")
    inputs = rival, seed
    if st.session_state.get("duke_searched") != inputs:
        st.button(
            "Search", "duke_search", icon=":material/search:", on_click=_set_search, args=(inputs,)
        )
        return
    stop = st.empty()
    stop.button("Stop", "duke_stop", icon=":material/stop:", on_click=_set_search, args=(None,))
    work = partial(search_thresholds, rival, seed=seed)
    found = background.compute("duke_search", inputs, work, "Racing thresholds…")
    with stop.container(border=True):
        st.markdown(
            f"**The best found wins {win_rate(found.results)}** of {found.results.games:,} fresh "
            f"games. The search tried {found.players_tried} players over "
            f"{found.games_searched:,} other games. The best buys the first card it can afford:"
        )
        list_rules(found.player)
        st.button("Use as my thresholds", "duke_adopt", on_click=_adopt, args=(found.player,))


def win_rate(results: Results) -> str:
    return f"{estimate(results.win_rate)} ± {100 * results.margin:.1f}"


def list_rules(strategy: Strategy) -> None:
    st.markdown("\n".join(f"1. {rule}" for rule in strategy.rules()))


def _key(field: str) -> str:
    return f"duke_my_{field}"


def _values(player: DukePlayer) -> dict[str, int]:
    order = {field: min(getattr(player.order, field), PILE) for field in _ORDER_FIELDS}
    return order | {field: getattr(player, field) for field in (*_PLAYER_FIELDS, "coppers")}


def _set_search(inputs: tuple[Strategy, int] | None) -> None:
    st.session_state["duke_searched"] = inputs


def _adopt(player: DukePlayer) -> None:
    st.session_state[ORDER_KEY] = OWN
    for field, value in _values(player).items():
        st.session_state[_key(field)] = value
