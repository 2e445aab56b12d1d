"""Undo and Redo, each named for the change of this tab's that it would reverse."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from engine.storage.history import Undoable
from engine.storage.work import Work
from pages._ui import markup
from pages._ui.state import controls
from pages._ui.text import plain


def buttons(entered: Undoable[Any], *subjects: str, place: str | None = None) -> list[str]:
    """For a drawing. `subjects` are those that are on screen, if not all of the value is."""

    def button(verb: str, name: str, enabled: bool = True) -> str:
        action = partial(entered.undo if verb == "Undo" else entered.redo, *subjects)
        about = " ".join([entered.kind.name, *subjects]).strip()  # as the browser trims a name
        tap = controls.on_tap(f"{verb} {about}", action, place)
        label, state = escape(f"{verb} {name}".strip()), "" if enabled else " disabled"
        words = f"{verb} <small>{escape(name)}</small>"
        return f'<button {tap} class="undo" title="{label}"{state}>{words}</button>'

    last, undone = entered.to_undo(*subjects), entered.to_redo(*subjects)
    undo = button("Undo", last.name) if last else button("Undo", "", enabled=False)
    return [undo, button("Redo", undone.name)] if undone else [undo]


def show(entered: Undoable[Any], *subjects: str, place: str | None = None) -> None:
    st.html(markup.buttons(buttons(entered, *subjects, place=place)))


def warn_if_unsaved(work: Work[Any], advice: str = "") -> None:
    if work.unsaved_because:
        lost = "Your changes are not saved, and go when this tab is closed or reloaded."
        st.warning(f"{plain(work.unsaved_because)} {lost} {advice}", icon=":material/warning:")
        controls.button("Try to save again", work.save, key=f"save-{work.kind.name}")
