"""Undo and Redo, each named for the change of this tab's that it would reverse."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from engine import InputError
from engine.storage.history import Undoable
from engine.storage.work import Work
from pages._ui import markup
from pages._ui.state import controls
from pages._ui.text import plain


def buttons(entered: Undoable[Any], *subjects: str, place: str | None = None) -> list[str]:
    """For a drawing. `subjects` are those that are on screen, if not all of the value is."""

    last, undone = entered.to_undo(*subjects), entered.to_redo(*subjects)

    def undo() -> None:
        latest = entered.to_undo(*subjects)
        if last and latest and latest.made_at > last.made_at:
            raise InputError(f"Nothing was undone, as your last change is now {latest.name}.")
        entered.undo(*subjects)

    def button(verb: str, name: str, enabled: bool = True) -> str:
        action = undo if verb == "Undo" else partial(entered.redo, *subjects)
        about = " ".join([entered.kind.name, *subjects]).strip()  # as the browser trims a name
        tap = controls.on_tap(f"{verb} {about}", action, place)
        label, state = escape(f"{verb} {name}".strip()), "" if enabled else " disabled"
        words = f"{verb} <small>{escape(name)}</small>"
        return f'<button {tap} class="undo" title="{label}"{state}>{words}</button>'

    first = button("Undo", last.name) if last else button("Undo", "", enabled=False)
    return [first, button("Redo", undone.name)] if undone else [first]


def show(entered: Undoable[Any], *subjects: str, place: str | None = None) -> None:
    st.html(markup.buttons(buttons(entered, *subjects, place=place)))


def warn_if_unsaved(work: Work[Any], advice: str = "") -> None:
    if work.unsaved_because:
        lost = "Your changes are not saved, and go when this tab is closed or reloaded."
        st.warning(f"{plain(work.unsaved_because)} {lost} {advice}", icon=":material/warning:")
        controls.button("Try to save again", work.save, key=f"save-{work.kind.name}")
    elif work.split_from:
        st.warning(
            "Another device had changed this meanwhile, so your version was saved as a copy. "
            "This is the copy, which the other devices do not show.",
            icon=":material/call_split:",
        )
        back = partial(work.open, work.split_from)
        controls.button("Go back to the shared one", back, key=f"shared-{work.kind.name}")
