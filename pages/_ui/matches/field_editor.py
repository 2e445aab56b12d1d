"""Describing the field, and limiting the lineups that I may bring."""

import io
from functools import partial
from typing import BinaryIO

import streamlit as st

from engine.hearthstone.classes import CLASSES
from engine.hearthstone.list_files import read_lists
from engine.matches.lineups.field import Field
from engine.matches.reading.field_files import read_field, write_field
from engine.matches.reading.report import Answers
from engine.matches.reading.table_files import MOST_MEGABYTES
from engine.matches.workspace.model import Workspace
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.setup import custom_rules, format_picker
from pages._ui.matches.uploads import Upload, read_again, receive, show_notes, show_upload
from pages._ui.state.controls import Cells, button, editable_grid, uploader
from pages._ui.state.messages import show_message, tell
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import counted, plain

_FIELD, _DECKS = "field", "decks"
_LISTS = "matches-deck-lists"


def search_setup(editor: OpenWorkspace) -> None:
    limits, decks = editor.workspace.limits, editor.workspace.table.mine
    format_picker(editor, limits.size)
    editor.control(
        st.toggle,
        "One deck a class",
        key="one-per-class",
        shows=limits.one_per_class,
        change=lambda workspace, on: workspace.with_limits(one_per_class=on),
    )
    editor.control(
        st.multiselect,
        "Must bring",
        decks,
        key="required",
        shows=list(limits.required),
        change=lambda workspace, decks: workspace.with_limits(required=tuple(decks)),
        placeholder="Any decks",
        select_all=False,
        wrap=True,
    )
    editor.control(
        st.multiselect,
        "Leave out",
        decks,
        key="excluded",
        shows=list(limits.excluded),
        change=lambda workspace, decks: workspace.with_limits(excluded=tuple(decks)),
        placeholder="No decks",
        wrap=True,
    )
    custom_rules(editor, with_size=True)


def field_editor(editor: OpenWorkspace) -> None:
    field = editor.workspace.field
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

    notes = field.notes if field else ()
    # The key follows the field, so that text which was refused stays to be mended.
    text = write_field(field) if field else ""
    key = f"matches-field-text-{digest(text)}"
    with panel:
        with st.container():
            show_upload(editor, _FIELD, notes)
        with st.form("matches-field-form", border=False):
            st.text_area(
                "Lineups and their weights, decks and their popularity, or players and their codes",
                text,
                key=key,
                height=200,
                placeholder="Zoo Warlock, Tempo Mage, Ramp Druid, Face Hunter, 3",
            )
            button(
                "Use this field",
                lambda text: _load(editor, text.encode()),
                key="matches-use-field",
                fields=[key],
                place=_FIELD,
                widget=st.form_submit_button,
            )
        with st.grid(2, min_column_width=300):
            uploader(
                "Or a tournament sheet, of deck names or deck codes",
                lambda file: _load(editor, file.getvalue()),
                key="matches-field-file",
                place=_FIELD,
                max_upload_size=MOST_MEGABYTES,
            )
            uploader(
                "Deck lists, to name the codes (optional)",
                partial(_load_lists, editor),
                key="matches-lists-file",
                place=_FIELD,
                help="Deck codes with their archetypes, as a sheet or a site's JSON. "
                "Each code in the field takes the name of the list that is most like it.",
                max_upload_size=MOST_MEGABYTES,
            )
        if lists := this_visit().kept.get(_LISTS):
            using = f"Using {counted(len(lists), 'deck list')}."
            st.caption(plain(" ".join([using, *lists.notes])))
        show_notes(editor, _FIELD, notes)


def _load(editor: OpenWorkspace, content: bytes) -> None:
    def read(content: bytes, answers: Answers) -> Field:
        lists = this_visit().kept.get(_LISTS)
        return read_field(io.BytesIO(content), editor.workspace.table, lists, answers=answers)

    def describe(field: Field) -> str:
        what = counted(len(field.weights), "deck" if field.is_popularity else "lineup")
        players = f", from {counted(len(field.players), 'player')}" if field.players else ""
        return f"The field now has {what}{players}."

    receive(_FIELD, Upload(content, read, Workspace.with_loaded_field, describe))


def _load_lists(editor: OpenWorkspace, file: BinaryIO) -> None:
    this_visit().kept[_LISTS] = read_lists(file)
    tell("These lists will name the codes in the next sheet that you give.", _FIELD)
    read_again(_FIELD, editor.workspace.field)


def deck_editor(editor: OpenWorkspace) -> None:
    """Each deck's class, and my skill with it."""
    panel = st.expander(
        "Classes and skill", key="matches-skill", icon=":material/tune:", on_change="rerun"
    )
    if not panel.open:
        return
    import pandas as pd

    workspace = editor.workspace
    decks = list(dict.fromkeys(workspace.table.mine + workspace.table.theirs))

    def edited(workspace: Workspace, cells: Cells) -> Workspace:
        for (row, column), text in cells.items():
            change = workspace.with_class if column == "Class" else workspace.with_typed_skill
            workspace = change(decks[row], text)
        return workspace

    def agrees(cells: Cells) -> bool:
        changed = edited(workspace, cells)
        return (changed.limits, changed.skill) == (workspace.limits, workspace.skill)

    frame = pd.DataFrame(
        {
            "Deck": decks,
            "Class": [workspace.limits.class_of(deck) or None for deck in decks],
            "Skill": [f"{100 * workspace.skill.get(deck, 0):+g}" for deck in decks],
        }
    )
    with panel:
        st.caption("Skill is in points, added to each of that deck's win rates when you play it.")
        editable_grid(
            frame,
            key=f"matches-skill-{digest(decks)}",
            agrees=agrees,
            edit=lambda fresh, _: editor.change(edited(editor.workspace, fresh)),
            place=_DECKS,
            hide_index=True,
            disabled=["Deck"],
            column_config={"Class": st.column_config.SelectboxColumn(options=CLASSES)},
            alt="Each deck's class and skill adjustment, editable",
        )
        show_message(_DECKS)
