"""One run of a page: act on what the user did, draw, and stay in touch with the browser."""

from collections.abc import Callable

import streamlit as st

from pages._ui.state import browser
from pages._ui.state.echo import Echo
from pages._ui.state.messages import toast_the_rest, trying
from pages._ui.state.streamlit_internals import came_by_back_or_forward
from pages._ui.state.visit import T, Visit, this_visit
from pages._ui.widgets import refusing

_HEARTBEAT_SECONDS = 2
_RESTING_SECONDS = 3600


def run(page: st.Page, frame: Callable[[], object]) -> None:
    """`frame` draws what stands around every page."""
    visit = this_visit()
    is_new_page = visit.page != page.url_path
    if came_by_back_or_forward():
        visit.arrival = "back"
    elif is_new_page:
        visit.arrival = "link"

    # It comes first, so that a page of any length leaves it in place.
    unseen = st.container(key="unseen")
    with unseen:
        browser.listen(visit)
    echo = Echo(visit, unseen)
    if visit.controls:
        _take_edits(visit, caught_up=echo.browser_is_current())
    _take_taps(visit)
    if is_new_page:  # there, the same key is another widget, which would start from its default
        visit.controls.clear()
        visit.page = page.url_path
    visit.versions.clear()
    visit.changed_elsewhere, visit.needs_redraw = None, False
    earlier_controls, earlier_parts = dict(visit.controls), dict(visit.drawn)
    frame()
    with refusing():
        page.run()
    # The browser forgets a widget that is not drawn, though the session may still hold its value.
    visit.controls = _drawn_since(earlier_controls, visit.controls)
    visit.drawn = _drawn_since(earlier_parts, visit.drawn)
    # Only now does a new session know the drawing that the browser was showing.
    visit.tapped = [name for name in visit.tapped if visit.is_new and name in visit.drawn]
    visit.needs_redraw |= bool(visit.tapped)

    echo.send()
    visit.needs_redraw |= not echo.browser_is_current()
    visit.is_new = False
    visit.called_back.clear()
    if visit.needs_redraw:
        st.rerun()
    toast_the_rest()
    with unseen:
        # Even a page with nothing to follow has a timer, since Streamlit runs such a page again
        # as soon as it reconnects.
        seconds = _HEARTBEAT_SECONDS if visit.changed_elsewhere else _RESTING_SECONDS
        st.fragment(_follow_other_devices, run_every=seconds)()


def _drawn_since(earlier: dict[str, T], now: dict[str, T]) -> dict[str, T]:
    return {key: drawn for key, drawn in now.items() if drawn is not earlier.get(key)}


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
    visit.taps += [visit.drawn[name] for name in visit.tapped if name in visit.drawn]
    visit.tapped = [name for name in visit.tapped if name not in visit.drawn]
    # The next event interrupts a run wherever it reads the session, so a tap leaves the queue
    # only after its fields have been read.
    while visit.taps:
        values = [st.session_state.get(key) for key in visit.taps[0].fields]
        tap = visit.taps.pop(0)
        with trying(tap.place):
            tap.action(*values)


def _follow_other_devices() -> None:
    changed = this_visit().changed_elsewhere
    if changed and changed():
        st.rerun()
