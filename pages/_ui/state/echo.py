"""A hidden box that holds digests of what the page shows.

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
        return digest(self.visit.versions) in self._heard()

    def browser_was_shown(self, key: str, value: object) -> bool:
        return digest(key, value) in self._heard()

    def send(self) -> None:
        """Last in a run, so that it reaches the browser after all that it stands for."""
        if not self.visit.is_new:
            st.session_state[_KEY] = self._digests()
        self._draw()

    def _heard(self) -> str:
        if self.visit.is_new:
            self._draw()  # a session learns a widget's value only by drawing it
        return str(st.session_state.get(_KEY))

    def _digests(self) -> str:
        controls = (digest(key, control.shown) for key, control in self.visit.controls.items())
        return " ".join([digest(self.visit.versions), *controls])

    def _draw(self) -> None:
        if not self.drawn:
            self.place.text_input("Shown", self._digests() if self.visit.is_new else "", key=_KEY)
            self.drawn = True
