"""The script that runs in the browser, and what it reports: taps on drawings, and its tab."""

import re
from pathlib import Path
from typing import Any

import streamlit as st

from engine.storage.history import Undoable
from pages._ui.state import owner
from pages._ui.state.visit import Visit

_KEY = "browser"
_TAB = re.compile(r"[0-9a-f]{16}")
_SCRIPT = st.components.v2.component(
    _KEY, js=Path(__file__).with_name("browser.js").read_text(encoding="utf-8")
)


def listen(visit: Visit) -> None:
    """Add the names of newly tapped parts of drawings to `visit.tapped`."""

    def note_early() -> None:
        if _KEY in st.session_state:  # not when Back has come with the tap, and left its page
            _note(visit, st.session_state[_KEY].report)

    visit.runs += 1
    data = {"cookie": owner.cookie(), "visit": visit.id, "tab": visit.tab, "run": visit.runs}
    # The callback comes before anything can interrupt the run, but a new session has none yet.
    _note(visit, _SCRIPT(key=_KEY, data=data, on_report_change=note_early).report)


def _note(visit: Visit, report: dict[str, Any] | None) -> None:
    if not report:
        return
    if report["tab"] != visit.tab and _TAB.fullmatch(report["tab"]):
        visit.tab = report["tab"]
        for kept in visit.kept.values():
            if isinstance(kept, Undoable):
                kept.resume(visit.tab)
    for number, name in report["taps"]:
        if number > visit.last_tap:
            visit.last_tap = number
            visit.tapped.append(name)
