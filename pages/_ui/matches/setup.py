"""Choosing the format and the two lineups."""

from functools import partial

import streamlit as st

from engine.matches.lineups.legal import LARGEST_LINEUP
from engine.matches.rules import FORMATS, MOST_BANS, MOST_DECKS, MOST_SHIELDS
from engine.matches.workspace.model import PRESETS, Workspace
from pages._ui.matches.open_workspace import OpenWorkspace

_CUSTOM, _CUSTOM_PANEL = "Custom rules", "matches-rules"


def match_setup(editor: OpenWorkspace) -> None:
    workspace = editor.workspace
    format_picker(editor)
    lineup = partial(
        editor.control, st.multiselect, max_selections=MOST_DECKS, select_all=False, wrap=True
    )
    lineup(
        "My lineup",
        workspace.table.mine,
        key="mine",
        shows=list(workspace.mine),
        change=lambda workspace, decks: workspace.with_match(mine=tuple(decks)),
    )
    lineup(
        "Their lineup",
        workspace.table.theirs,
        key="theirs",
        shows=list(workspace.theirs),
        change=lambda workspace, decks: workspace.with_match(theirs=tuple(decks)),
    )
    custom_rules(editor)


def format_picker(editor: OpenWorkspace, size: int | None = None) -> None:
    def choose(workspace: Workspace, name: str) -> Workspace:
        if name in PRESETS:
            return workspace.with_format(*PRESETS[name])
        st.session_state[_CUSTOM_PANEL] = True
        return workspace

    editor.control(
        st.selectbox,
        "Format",
        [*PRESETS, _CUSTOM],
        key="format",
        shows=editor.workspace.preset(size) or _CUSTOM,
        change=choose,
        filter_mode=None,
    )


def custom_rules(editor: OpenWorkspace, *, with_size: bool = False) -> None:
    panel = st.expander(_CUSTOM, key=_CUSTOM_PANEL, on_change="rerun")
    if not panel.open:
        return
    rules = editor.workspace.rules
    wins = rules.wins_needed
    mine, theirs = wins if isinstance(wins, tuple) else (wins, None)
    editor.control(
        panel.radio,
        "After a game",
        FORMATS,
        key="kind",
        shows=rules.format,
        change=lambda workspace, name: workspace.with_rules(format=name),
        format_func=FORMATS.__getitem__,
        captions=["The winning deck retires.", "The losing deck retires; the winner keeps theirs."],
    )
    number = partial(editor.control, panel.grid(2, min_column_width=130).number_input)
    count, optional = partial(number, min_value=0), partial(number, min_value=1, value=None)
    count(
        "Shields",
        key="shields",
        shows=rules.shields,
        change=lambda workspace, shields: workspace.with_rules(shields=shields),
        max_value=MOST_SHIELDS,
    )
    count(
        "Bans",
        key="bans",
        shows=rules.bans,
        change=lambda workspace, bans: workspace.with_rules(bans=bans),
        max_value=MOST_BANS,
    )
    optional(
        "Wins needed",
        key="my-wins",
        shows=mine,
        change=lambda workspace, wins: workspace.with_wins_needed(wins, theirs),
        max_value=MOST_DECKS,
        placeholder="Every deck",
    )
    optional(
        "Theirs, if different",
        key="their-wins",
        shows=theirs,
        change=lambda workspace, wins: workspace.with_wins_needed(mine, wins),
        max_value=MOST_DECKS,
        placeholder="The same",
        disabled=mine is None,
    )
    if with_size:
        number(
            "Decks in a lineup",
            key="size",
            shows=editor.workspace.limits.size,
            change=lambda workspace, size: workspace.with_limits(size=size),
            min_value=1,
            max_value=LARGEST_LINEUP,
        )
