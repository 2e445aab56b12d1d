"""A position whose home is the page's address."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Concatenate, Generic, ParamSpec

import streamlit as st

from engine import InputError
from engine.storage.links import LinkForm, Query, T
from engine.storage.positions import PositionHistory
from pages._ui.state import controls, owner
from pages._ui.state.messages import tell
from pages._ui.state.visit import this_visit

P = ParamSpec("P")

_MOST_BEHIND = 50


class Linked(PositionHistory[T], Generic[T]):
    """A position, and the widgets that change it."""

    def __init__(self, tool: str, form: LinkForm[T], example: T) -> None:
        super().__init__(tool, form, example, owner.memory())
        self._tool, self._example = tool, example
        self._without_link = self.value
        """What the bare address stood for when the visitor came to the page."""
        self._recent: deque[T] = deque(maxlen=_MOST_BEHIND)

    def action(
        self, step: Callable[Concatenate[T, P], T], *arguments: P.args, **named: P.kwargs
    ) -> Callable[[], None]:
        """For a button: take `step` from the position as it is when tapped."""
        return lambda: self.change(step(self.value, *arguments, **named))

    def field(
        self,
        widget: Callable[..., object],
        label: str,
        name: str,
        options: Iterable[object] | None = None,
        **arguments: Any,
    ) -> None:
        """A widget for the position's field of this name. Its key is the field's name in links."""
        key, value = self.form.parameter(name), getattr(self.value, name)

        def edit(entered: Any) -> None:
            entered = tuple(entered) if isinstance(value, tuple) else entered
            typing_in = key if arguments.get("live") else None
            self.change(replace(self.value, **{name: entered}), typing_in)

        shows = list(value) if isinstance(value, tuple) else value
        controls.control(widget, label, options, key=key, shows=shows, edit=edit, **arguments)

    def undo_button(self, **arguments: Any) -> None:
        key = f"{self._tool}-undo"
        controls.button("Undo", self.undo, key=key, disabled=not self.can_undo, **arguments)

    def read_address(self) -> None:
        """The address leads on Back, on arriving, and when it is none that this page has had.

        At any other time it follows the position, since the browser's may be an edit behind.
        """
        visit, query = this_visit(), current_query()
        arrival, visit.arrival = visit.arrival, None
        if not self.form.is_in(query):
            if arrival == "back":
                self.go_back_to(self._without_link)
            elif arrival:
                self._without_link = self.value
            return
        linked, notes = self.form.read(query)
        if arrival or linked not in self._recent:
            (self.go_back_to if arrival == "back" else self.change)(linked)
            if notes:
                tell(InputError(" ".join(notes)))

    def write_address(self) -> None:
        query = current_query()
        if self.value not in self._recent:
            self._recent.append(self.value)
        if not self.form.is_in(query):
            if self.value != self._example:
                st.query_params.update(self.form.write(self.value))
        elif self.form.read(query)[0] != self.value:
            st.query_params.from_dict(self.form.write(self.value))
        this_visit().versions[self._tool] = self.value


def open_position(tool: str, form: LinkForm[T], example: T) -> Linked[T]:
    """The position in the address, or else the owner's last one, or else the example."""
    position = this_visit().keep(f"position/{tool}", lambda: Linked(tool, form, example))
    position.read_address()
    position.write_address()
    return position


def redirect_tab(key: str, meant: Mapping[Any, str]) -> None:
    """Before `lazy_tabs`: open the tab that is `meant` by a former name in the link, or by None."""
    if name := meant.get(st.query_params.get(key)):
        if key not in st.session_state:  # once the tabs are drawn, only they may write this
            st.query_params[key] = name
            st.rerun()  # they read the address as it was when the run began
        st.session_state[key] = name


def current_query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}
