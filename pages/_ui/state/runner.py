"""One run of a page: act on what the user did, draw, and say what could not be done."""

from collections.abc import Callable

import streamlit as st

from engine import InputError
from engine.storage.history import Overtaken
from pages._ui.state import browser
from pages._ui.state.echo import Echo
from pages._ui.state.messages import tell, toast_the_rest, trying
from pages._ui.state.streamlit_internals import came_by_back_or_forward
from pages._ui.state.visit import T, Visit, this_visit
from pages._ui.widgets import refusing

_TOO_LATE = "The page had changed by then, so your tap did not count. Check it, then tap again."


def run(page: st.Page, frame: Callable[[], object]) -> None:
    """`frame` draws what stands around every page."""
    visit = this_visit()
    is_new_page = visit.page != page.url_path
    if is_new_page or came_by_back_or_forward():
        visit.arrival = "link" if is_new_page else "back"
        visit.address_read_by.clear()
        visit.said.clear()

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
    visit.watching, visit.needs_redraw = [], False
    earlier_controls, earlier_parts = dict(visit.controls), dict(visit.drawn)
    frame()
    with refusing():
        page.run()
    # The browser forgets a widget that is not drawn, though the session may still hold its value.
    visit.controls = _drawn_since(earlier_controls, visit.controls)
    visit.drawn = _drawn_since(earlier_parts, visit.drawn)
    # Only now does a new session know the drawing that the browser was showing.
    _refuse_late_taps(visit)
    echo.send()
    if not echo.browser_is_current():
        _sort_out_edits(visit, echo)
    visit.needs_redraw |= bool(visit.tapped) or not echo.browser_is_current()
    visit.is_new = False
    visit.called_back.clear()
    if visit.needs_redraw:
        st.rerun()
    toast_the_rest()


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
        if control.differs(entered, control.shown) and entered not in control.outdated:
            control.shown = entered
            visit.said.clear()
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
        visit.said.clear()
        with trying(tap.place):
            tap.action(*values)


def _refuse_late_taps(visit: Visit) -> None:
    late = [name for name in visit.tapped if name not in visit.drawn]
    visit.tapped = [name for name in visit.tapped if name in visit.drawn]
    if any(not name.startswith("enter ") for name in late):  # most boxes make nothing of Enter
        tell(InputError(_TOO_LATE))


def _sort_out_edits(visit: Visit, echo: Echo) -> None:
    """In a new session whose browser is behind, tell an edit from a value that is only old."""
    for key, control in visit.controls.items():
        if control.outdated and not echo.browser_was_shown(key, control.outdated[-1]):
            if echo.browser_was_shown(key, control.shown):
                control.outdated.clear()
            else:
                tell(Overtaken(), control.place)
