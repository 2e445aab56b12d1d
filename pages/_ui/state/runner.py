"""One run of a page: act on what the user did, draw, and stay in touch with the browser."""

from pathlib import Path

import streamlit as st

from pages._ui.state import owner
from pages._ui.state.echo import Echo
from pages._ui.state.messages import toast_the_rest, trying
from pages._ui.state.streamlit_internals import came_by_back_or_forward
from pages._ui.state.visit import Visit, this_visit
from pages._ui.widgets import refusing

_HEARTBEAT_SECONDS = 2
_TAPS = (Path(__file__).parent / "taps.js").read_text(encoding="utf-8")


def run(page: st.Page) -> None:
    visit = this_visit()
    is_new_page = visit.page != page.url_path
    if came_by_back_or_forward():
        visit.arrival = "back"
    elif is_new_page:
        visit.arrival = "link"

    # It comes first, so that a page of any length leaves it in place.
    unseen = st.container(key="unseen")
    unseen.html(f"<script>{_TAPS}{owner.cookie_script()}</script>", unsafe_allow_javascript=True)
    echo = Echo(visit, unseen)
    if visit.controls:
        _take_edits(visit, caught_up=echo.browser_is_current())
    _take_taps(visit)
    if is_new_page:  # there, the same key is another widget, which would start from its default
        visit.controls.clear()
        visit.page = page.url_path
    visit.versions.clear()
    visit.changed_elsewhere, visit.needs_redraw = None, False
    earlier = dict(visit.controls)
    with refusing():
        page.run()
    # The browser forgets a widget that is not drawn, though the session may still hold its value.
    visit.controls = {
        k: drawn for k, drawn in visit.controls.items() if drawn is not earlier.get(k)
    }

    echo.send()
    visit.needs_redraw |= not echo.browser_is_current()
    visit.is_new = False
    visit.called_back.clear()
    if visit.needs_redraw:
        st.rerun()
    toast_the_rest()
    with unseen:
        _heartbeat()


def _take_edits(visit: Visit, caught_up: bool) -> None:
    for key, control in list(visit.controls.items()):
        if key not in st.session_state:
            del visit.controls[key]
            continue
        if caught_up:
            control.outdated.clear()
        entered = st.session_state[key]
        if entered != control.shown and entered not in control.outdated:
            control.shown = entered
            with trying(control.place):
                control.edit(entered)


def _take_taps(visit: Visit) -> None:
    # The next event interrupts a run wherever it reads the session, so a tap leaves the queue
    # only after its fields have been read.
    while visit.taps:
        values = [st.session_state.get(key) for key in visit.taps[0].fields]
        tap = visit.taps.pop(0)
        with trying(tap.place):
            tap.action(*values)


@st.fragment(run_every=_HEARTBEAT_SECONDS)
def _heartbeat() -> None:
    """Follow other devices. A page with a timer is also run again as soon as it reconnects."""
    changed = this_visit().changed_elsewhere
    if changed and changed():
        st.rerun()
