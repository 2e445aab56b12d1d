"""Choosing the format and the two lineups."""

from dataclasses import replace

import streamlit as st

from engine.matches.lineups.legal import LARGEST_LINEUP
from engine.matches.rules import FORMATS, MOST_BANS, MOST_DECKS, MOST_SHIELDS, Rules
from engine.matches.workspace.model import PRESETS
from pages._ui.matches.desk import Desk

_CUSTOM = "Custom rules"


def match_setup(desk: Desk) -> None:
    workspace = desk.workspace
    sizes = {len(workspace.mine), len(workspace.theirs)}
    format_picker(desk, sizes.pop() if len(sizes) == 1 else None)
    for side, label, decks, lineup in (
        ("mine", "My lineup", workspace.table.mine, workspace.mine),
        ("theirs", "Their lineup", workspace.table.theirs, workspace.theirs),
    ):

        def choose(chosen: list[str], side: str = side) -> None:
            lineups = (tuple(chosen), None) if side == "mine" else (None, tuple(chosen))
            desk.change(desk.workspace.with_match(*lineups))

        st.multiselect(
            label,
            decks,
            max_selections=MOST_DECKS,
            select_all=False,
            wrap=True,
            **desk.bind(side, list(lineup), choose),
        )
    custom_rules(desk)


def format_picker(desk: Desk, size: int | None) -> None:
    current = (desk.workspace.rules, size)
    name = next((name for name, preset in PRESETS.items() if preset == current), _CUSTOM)

    def choose(chosen: str) -> None:
        if chosen in PRESETS:
            desk.change(desk.workspace.with_format(*PRESETS[chosen]))
        else:
            st.session_state["matches-rules"] = True

    st.selectbox(
        "Format", [*PRESETS, _CUSTOM], filter_mode=None, **desk.bind("format", name, choose)
    )


def custom_rules(desk: Desk, *, with_size: bool = False) -> None:
    panel = st.expander(_CUSTOM, key="matches-rules", on_change="rerun")
    if not panel.open:
        return
    rules = desk.workspace.rules
    wins = rules.wins_needed
    mine, theirs = wins if isinstance(wins, tuple) else (wins, None)

    def apply(changed: Rules) -> None:
        desk.change(desk.workspace.with_match(rules=changed))

    def set_wins(mine: int | None, theirs: int | None) -> None:
        apply(replace(rules, wins_needed=(mine, theirs) if mine and theirs else mine))

    panel.radio(
        "After a game",
        list(FORMATS),
        format_func=FORMATS.__getitem__,
        captions=["The winning deck retires.", "The losing deck retires; the winner keeps theirs."],
        **desk.bind("kind", rules.format, lambda name: apply(replace(rules, format=name))),
    )
    grid = panel.grid(2, min_column_width=130)
    grid.number_input(
        "Shields",
        0,
        MOST_SHIELDS,
        **desk.bind("shields", rules.shields, lambda n: apply(replace(rules, shields=n))),
    )
    grid.number_input(
        "Bans",
        0,
        MOST_BANS,
        **desk.bind("bans", rules.bans, lambda n: apply(replace(rules, bans=n))),
    )
    grid.number_input(
        "Wins needed",
        1,
        MOST_DECKS,
        None,
        placeholder="Every deck",
        **desk.bind("my-wins", mine, lambda n: set_wins(n, theirs)),
    )
    grid.number_input(
        "Theirs, if different",
        1,
        MOST_DECKS,
        None,
        placeholder="The same",
        disabled=mine is None,
        **desk.bind("their-wins", theirs, lambda n: set_wins(mine, n)),
    )
    if with_size:
        limits = desk.workspace.limits
        grid.number_input(
            "Decks in a lineup",
            1,
            LARGEST_LINEUP,
            **desk.bind("size", limits.size, lambda n: desk.edit(limits=replace(limits, size=n))),
        )
