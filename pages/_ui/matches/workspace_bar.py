"""The line under the title: which workspace is open, and the menu that manages them."""

from typing import BinaryIO

import streamlit as st

from engine.matches.matchups import LONGEST_NAME
from engine.matches.workspace.document import MOST_MEGABYTES, from_json, to_json
from engine.tabular.files import read_bytes
from pages._ui.matches.desk import TOP, Desk
from pages._ui.text import plain
from pages._ui.widgets import download, refusing, take_upload

_MENU = "matches-menu"


def workspace_bar(desk: Desk) -> None:
    workspace = desk.workspace
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        menu = st.popover("Workspace", icon=":material/folder:", key=_MENU, on_change="rerun")
        if desk.is_sample:
            hint = (
                "Your saved work is in this menu."
                if desk.has_saved_work
                else "Changes save themselves."
            )
            st.caption(f"A sample with made-up win rates. {hint}")
        else:
            state = "not saved" if desk.unsaved_because else "saved"
            origin = " · made-up win rates" if workspace.made_up else ""
            st.caption(f"{plain(workspace.name)} · {state}{origin}")
    if menu.open:
        with menu:
            _menu(desk)
    with st.container():  # always there, so that a message does not redraw what lies below
        if desk.unsaved_because:
            st.warning(plain(desk.unsaved_because), icon=":material/warning:")
        desk.show_message(TOP)


def _menu(desk: Desk) -> None:
    workspace = desk.workspace
    st.text_input(
        "Name",
        max_chars=LONGEST_NAME,
        **desk.bind("name", workspace.name, lambda name: desk.edit(name=name.strip())),
    )
    with refusing():
        if others := desk.openable():
            current = desk.saved.id if desk.saved and desk.saved.id in others else None
            labels = _distinct(others)
            st.selectbox(
                "Open a saved workspace",
                list(others),
                index=None,
                format_func=labels.__getitem__,
                **desk.bind(
                    f"open-{hash(tuple(labels.items()))}",
                    current,
                    lambda key: desk.open(key) if key else None,
                ),
            )
    with st.container(horizontal=True):
        st.button("Undo last change", on_click=desk.undo, disabled=not desk.earlier)
        st.button("Copy", on_click=desk.copy)
        st.button("New", on_click=desk.open_sample, help="Start from the sample.")
        deleting = st.button("Delete", disabled=desk.saved is None)
    if deleting:
        st.warning(f"Delete “{plain(workspace.name)}” for good?")
        st.button("Yes, delete it", type="primary", on_click=desk.action(TOP, desk.delete))
    download("Export", lambda: to_json(workspace), "oddsmith-workspace.json")

    def load(file: BinaryIO) -> None:
        with desk.trying(TOP):
            desk.add(from_json(read_bytes(file, MOST_MEGABYTES)))

    st.file_uploader(
        "Import a workspace", max_upload_size=MOST_MEGABYTES, **take_upload("matches-import", load)
    )


def _distinct(names: dict[str, str]) -> dict[str, str]:
    """A select box tells its options apart by their labels, so repeated names get a number."""
    return {key: f"{number}. {name}" for number, (key, name) in enumerate(names.items(), start=1)}
