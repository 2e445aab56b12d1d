"""The visitor's entry, kept in the session and mirrored in the URL.

Widgets bound to the URL cannot hold a hand of cards, and they drop bad values without a word, so
the entry is synchronised here. Widgets never own anything: they show the entry and edit it.
"""

from dataclasses import replace

import streamlit as st

from engine.board.reading.typed_board import EXAMPLE, LINES, LONGEST_LINE, Entry

_ENTRY, _TOUCHED, _VERSION = "board_entry", "board_touched", "board_version"
_PARAMETERS = (*LINES, "card")


def load() -> Entry:
    """The entry for this run. The URL decides it, unless the visitor has just used a widget."""
    linked = Entry.from_query({name: st.query_params.get_all(name) for name in _PARAMETERS})
    # While someone types, the URL in the browser's request can be an edit behind.
    if not st.session_state.pop(_TOUCHED, False) and linked not in (None, current()):
        _store(linked or EXAMPLE, redraw=True)
    entry = current()
    if entry != (linked or EXAMPLE):
        st.query_params.from_dict(entry.to_query())
    return entry


def current() -> Entry:
    entry: Entry = st.session_state.get(_ENTRY, EXAMPLE)
    return entry


def touch() -> None:
    """The callback of a widget that leaves the entry alone."""
    st.session_state[_TOUCHED] = True


def change(entry: Entry, *, redraw: bool = True) -> None:
    """Replace the entry. Unless the widget that caused this already shows it, `redraw`."""
    touch()
    _store(entry, redraw)


def key(*parts: object) -> str:
    """A key that changes on a redraw, so that its widget starts again from the entry."""
    return "_".join(map(str, ("board", st.session_state.get(_VERSION, 0), *parts)))


def line(name: str, label: str, placeholder: str, width: int | None = None) -> None:
    """A text box for one of the entry's `LINES`, which answers as the visitor types."""
    box, text = f"board_{name}", getattr(current(), name)
    if st.session_state.get(box) != text:
        st.session_state[box] = text
    st.text_input(
        label,
        key=box,
        placeholder=placeholder,
        autocomplete="off",
        live=True,
        on_change=take_line,
        args=(name, box),
        width=width or "stretch",
    )


def take_line(name: str, widget: str) -> None:
    change(replace(current(), **{name: st.session_state[widget][:LONGEST_LINE]}), redraw=False)


def _store(entry: Entry, redraw: bool) -> None:
    st.session_state[_ENTRY] = entry
    st.session_state[_VERSION] = st.session_state.get(_VERSION, 0) + redraw
