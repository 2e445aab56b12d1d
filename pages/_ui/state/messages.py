"""What an action has to say. It runs before the page is drawn, so its words wait for a place."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine import InputError
from pages._ui.state.visit import this_visit
from pages._ui.text import plain
from pages._ui.widgets import refuse

TOP = "top"
"""The place under the title of a page."""


def tell(message: InputError | str, place: str | None = None) -> None:
    """Say this where `show_message(place)` is drawn or, if that is nowhere, in a toast."""
    this_visit().messages[place] = message


@contextmanager
def trying(place: str | None = None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        tell(error, place)


def show_message(place: str) -> None:
    visit = this_visit()
    if message := visit.messages.pop(place, None):
        visit.said[place] = message
    message = visit.said.get(place)
    if isinstance(message, InputError):
        refuse(message)
    elif message:
        st.info(plain(message), icon=":material/info:")


def toast_the_rest() -> None:
    messages = this_visit().messages
    for place, message in list(messages.items()):
        icon = ":material/error:" if isinstance(message, InputError) else ":material/info:"
        st.toast(plain(message), icon=icon, duration="long")
        del messages[place]
