"""A visitor's open workspace: the one place where it changes, and from where it saves itself."""

import ipaddress
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

import streamlit as st

from engine import InputError
from engine.matches.matchups import LONGEST_NAME
from engine.matches.workspace.model import Workspace, sample_workspace
from engine.matches.workspace.store import Conflict, Saved, Store, StoreError, default_path
from pages._ui.text import plain
from pages._ui.widgets import refuse

_UNDO_STEPS = 20
TOP = "top"
"""The place for messages that belong to no one widget."""


class Desk:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.workspace = sample_workspace()
        self.saved: Saved | None = None
        self.unsaved_because: StoreError | None = None
        self.earlier: deque[Workspace] = deque(maxlen=_UNDO_STEPS)
        self.dead_link: str | None = None
        self._visited: dict[str, str] = {}
        self._messages: dict[str, InputError | str] = {}

    @property
    def is_sample(self) -> bool:
        return self.workspace is sample_workspace()

    def change(self, workspace: Workspace) -> None:
        """Make this the open workspace, and save it."""
        if workspace is self.workspace:
            return
        if self.is_sample and workspace.name == self.workspace.name:
            workspace = replace(workspace, name=f"Prep of {datetime.now():%d %b, %H:%M}")
        self.earlier.append(self.workspace)
        self._keep(workspace)

    def edit(self, **fields: Any) -> None:
        self.change(replace(self.workspace, **fields))

    def undo(self) -> None:
        if self.earlier:
            earlier = self.earlier.pop()
            unnamed = earlier is sample_workspace()
            self._keep(replace(earlier, name=self.workspace.name) if unnamed else earlier)

    def open(self, workspace_id: str) -> None:
        self._switch(*self.store.load(workspace_id))

    def open_sample(self) -> None:
        self._switch(sample_workspace(), None)
        st.query_params.pop("w", None)

    def add(self, workspace: Workspace) -> None:
        """Save a workspace beside the others, and open it."""
        self._switch(workspace, None)
        self._keep(workspace)

    def copy(self) -> None:
        self.add(_as_copy(self.workspace))

    def delete(self) -> None:
        if self.saved:
            try:
                self.store.delete(self.saved)
            except Conflict:
                raise InputError(
                    "Another tab has changed this workspace, so it stays; reload to see the change."
                ) from None
            self._visited.pop(self.saved.id, None)
        self.open_sample()

    def openable(self) -> dict[str, str]:
        """Names by id. On a shared server, only what this visitor has had open."""
        return dict(self._visited) if is_hosted() else self.store.names()

    @property
    def has_saved_work(self) -> bool:
        try:
            return bool(self.openable())
        except StoreError:
            return False

    def _switch(self, workspace: Workspace, saved: Saved | None) -> None:
        self.workspace, self.saved, self.unsaved_because = workspace, saved, None
        self.earlier.clear()
        if saved:
            self._visited[saved.id] = workspace.name

    def _keep(self, workspace: Workspace) -> None:
        self.workspace = workspace
        try:
            self.saved = self._save()
            self._visited[self.saved.id], self.unsaved_because = self.workspace.name, None
        except StoreError as error:
            self.unsaved_because = error

    def _save(self) -> Saved:
        if self.saved:
            try:
                return self.store.update(self.saved, self.workspace)
            except Conflict:
                self.workspace = _as_copy(self.workspace)
                self.tell(
                    TOP,
                    "Another tab has changed or deleted this workspace, so this tab goes on in a "
                    f"copy, “{self.workspace.name}”. Nothing was overwritten.",
                )
        return self.store.create(self.workspace)

    # Callbacks run before the page is drawn, so what they have to say waits for its place.

    def tell(self, place: str, message: InputError | str) -> None:
        self._messages[place] = message

    @contextmanager
    def trying(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell(place, error)

    def show_message(self, place: str) -> None:
        message = self._messages.pop(place, None)
        if isinstance(message, InputError):
            refuse(message)
        elif message:
            st.info(plain(message), icon=":material/info:")

    def action(self, place: str, act: Callable[[], object]) -> Callable[[], None]:
        """A callback whose refusal shows at `place`."""

        def callback() -> None:
            with self.trying(place):
                act()

        return callback

    def bind(
        self, key: str, value: object, apply: Callable[[Any], object], place: str = TOP
    ) -> dict[str, Any]:
        """Arguments for a widget that shows `value` and passes what is entered to `apply`."""
        key = f"matches-{key}"
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        return {"key": key, "on_change": self.action(place, lambda: apply(st.session_state[key]))}


def open_desk() -> Desk:
    """This visitor's desk. An empty one opens the workspace in the URL, which then follows it."""
    if "matches-desk" not in st.session_state:
        st.session_state["matches-desk"] = Desk(Store(default_path()))
    desk: Desk = st.session_state["matches-desk"]
    link = st.query_params.get("w")
    if link and desk.is_sample and link != desk.dead_link:
        try:
            desk.open(link)
        except InputError as error:
            desk.dead_link = link
            desk.tell(TOP, error)
    if desk.saved and st.query_params.get("w") != desk.saved.id:
        st.query_params["w"] = desk.saved.id
    return desk


def is_hosted() -> bool:
    """Whether other people may be using this server."""
    if os.environ.get("ODDSMITH_HOSTED", "").lower() not in ("", "0", "false", "no"):
        return True
    address = st.get_option("server.address") or ""
    try:
        return not ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address != "localhost"


def _as_copy(workspace: Workspace) -> Workspace:
    return replace(workspace, name=f"{workspace.name[: LONGEST_NAME - 7]} (copy)")
