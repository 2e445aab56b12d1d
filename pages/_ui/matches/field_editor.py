"""Describing the field, and limiting the lineups that I may bring."""

import io
from dataclasses import replace
from typing import Any, BinaryIO

import streamlit as st

from engine import InputError
from engine.errors import quoted
from engine.hearthstone.classes import CLASSES
from engine.matches.reading.field_files import read_field, write_field
from engine.matches.reading.table_files import MOST_MEGABYTES
from engine.tabular.cells import is_empty, parse_number
from pages._ui.matches.desk import Desk
from pages._ui.matches.grid import Edits, edits_of, steady_key
from pages._ui.matches.setup import custom_rules, format_picker
from pages._ui.text import counted, plain
from pages._ui.widgets import take_upload

_FIELD, _DECKS = "field", "decks"


def search_setup(desk: Desk) -> None:
    limits, decks = desk.workspace.limits, desk.workspace.table.mine

    def limit(**fields: Any) -> None:
        desk.edit(limits=replace(desk.workspace.limits, **fields))

    format_picker(desk, limits.size)
    st.toggle(
        "One deck a class",
        **desk.bind("one-per-class", limits.one_per_class, lambda on: limit(one_per_class=on)),
    )
    st.multiselect(
        "Must bring",
        decks,
        placeholder="Any decks",
        select_all=False,
        wrap=True,
        **desk.bind(
            "required", list(limits.required), lambda chosen: limit(required=tuple(chosen))
        ),
    )
    st.multiselect(
        "Leave out",
        decks,
        placeholder="No decks",
        wrap=True,
        **desk.bind(
            "excluded", list(limits.excluded), lambda chosen: limit(excluded=tuple(chosen))
        ),
    )
    custom_rules(desk, with_size=True)


def field_editor(desk: Desk) -> None:
    field = desk.workspace.field
    if field is None and not st.session_state.get("matches-no-field"):
        st.session_state["matches-field"] = True  # open it once, and leave it open after a load
    st.session_state["matches-no-field"] = field is None
    panel = st.expander(
        "The field: what others bring",
        key="matches-field",
        icon=":material/groups:",
        on_change="rerun",
    )
    if not panel.open:
        return

    def load(file: BinaryIO) -> None:
        with desk.trying(_FIELD):
            loaded = read_field(file, desk.workspace.table)
            desk.edit(field=loaded)
            what = counted(len(loaded.weights), "deck" if loaded.is_popularity else "lineup")
            desk.tell(_FIELD, f"The field now has {what}.")

    # The key follows the field, so that text which was refused stays to be mended.
    text = write_field(field) if field else ""
    key = f"matches-field-text-{hash(text)}"
    with panel:
        with st.container():
            desk.show_message(_FIELD)
        with st.form("matches-field-form", border=False):
            st.text_area(
                "A line for each lineup and its weight, or for each deck and its popularity",
                text,
                key=key,
                height=200,
                placeholder="Zoo Warlock, Tempo Mage, Ramp Druid, Face Hunter, 3",
            )
            st.form_submit_button(
                "Use this field", on_click=lambda: load(io.BytesIO(st.session_state[key].encode()))
            )
        st.file_uploader(
            "Or a tournament sheet, one row a player",
            max_upload_size=MOST_MEGABYTES,
            **take_upload("matches-field-file", load),
        )
        for note in field.notes if field else ():
            st.caption(plain(note))


def deck_editor(desk: Desk) -> None:
    """Each deck's class, and my skill with it."""
    panel = st.expander(
        "Classes and skill", key="matches-skill", icon=":material/tune:", on_change="rerun"
    )
    if not panel.open:
        return
    import pandas as pd

    workspace = desk.workspace
    decks = list(dict.fromkeys(workspace.table.mine + workspace.table.theirs))

    def edited(edits: Edits) -> tuple[dict[str, str], dict[str, float]]:
        classes, skill = dict(workspace.limits.classes), dict(workspace.skill)
        for (row, column), text in edits.items():
            if column == "Class":
                classes[decks[row]] = text
            else:
                skill[decks[row]] = _skill(text, decks[row])
        return classes, skill

    def apply() -> None:
        classes, skill = edited(edits_of(key))
        desk.edit(limits=replace(desk.workspace.limits, classes=classes), skill=skill)

    name = f"matches-skill-{hash(tuple(decks))}"
    key = steady_key(name, lambda edits: edited(edits) == edited({}))
    frame = pd.DataFrame(
        {
            "Deck": decks,
            "Class": [workspace.limits.class_of(deck) or None for deck in decks],
            "Skill": [f"{100 * workspace.skill.get(deck, 0):+g}" for deck in decks],
        }
    )
    with panel:
        st.caption("Skill is in points, added to each of that deck's win rates when you play it.")
        st.data_editor(
            frame,
            hide_index=True,
            disabled=["Deck"],
            column_config={"Class": st.column_config.SelectboxColumn(options=CLASSES)},
            key=key,
            on_change=desk.action(_DECKS, apply),
            placeholder="",
            alt="Each deck's class and skill adjustment, editable",
        )
        desk.show_message(_DECKS)


def _skill(text: str, deck: str) -> float:
    number = 0.0 if is_empty(text) else parse_number(text)
    if number is None:
        raise InputError(f"The skill of {quoted(deck)} is {quoted(text)}; give points, such as +2.")
    return number / 100
