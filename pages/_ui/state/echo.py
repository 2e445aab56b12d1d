"""A hidden box that holds a digest of the values on the page.

The browser sends it back with every event, and so says what it had drawn by then. A widget that
differs from the user's value may be an edit, or may only be behind; this tells which.
"""

from dataclasses import dataclass

import streamlit as st

from pages._ui.state.streamlit_internals import Place
from pages._ui.state.visit import Visit, digest

_KEY = "echo"


@dataclass
class Echo:
    """One run's box. Only the shell draws it: inside a page it would be another widget."""

    visit: Visit
    place: Place
    drawn: bool = False

    def browser_is_current(self) -> bool:
        if self.visit.is_new:
            self._draw()  # a session learns a widget's value only by drawing it
        return bool(st.session_state.get(_KEY) == digest(self.visit.versions))

    def send(self) -> None:
        """Last in a run, so that it reaches the browser after all that it stands for."""
        if not self.visit.is_new:
            st.session_state[_KEY] = digest(self.visit.versions)
        self._draw()

    def _draw(self) -> None:
        if not self.drawn:
            default = digest(self.visit.versions) if self.visit.is_new else ""
            self.place.text_input("Version shown", default, key=_KEY)
            self.drawn = True
