"""The script that runs in the browser, and the taps on drawings that it reports."""

import secrets
from pathlib import Path

import streamlit as st

from pages._ui.state import owner
from pages._ui.state.visit import Visit

_KEY = "taps"
_SCRIPT = st.components.v2.component(
    _KEY, js=Path(__file__).with_name("taps.js").read_text(encoding="utf-8")
)


def listen(visit: Visit) -> None:
    """Add the names of newly tapped parts of drawings to `visit.tapped`."""

    def note(taps: list[tuple[int, str]] | None) -> None:
        for number, name in taps or ():
            if number > visit.last_tap:
                visit.last_tap = number
                visit.tapped.append(name)

    def note_early() -> None:
        if _KEY in st.session_state:  # not when Back has come with the tap, and left its page
            note(st.session_state[_KEY].tap)

    data = {"cookie": owner.cookie(), "connection": _connection()}
    # The callback comes before anything can interrupt the run, but a new session has none yet.
    note(_SCRIPT(key=_KEY, data=data, on_tap_change=note_early).tap)


@st.cache_resource(scope="session", show_spinner=False)
def _connection() -> str:
    """New after every reconnection, which tells the script that the page is being run again."""
    return secrets.token_hex(4)
