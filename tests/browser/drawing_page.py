"""A page of one drawing, which lists the taps that it has taken."""

import time
from functools import partial

import streamlit as st

from pages._ui.state import controls, runner
from pages._ui.state.visit import this_visit


def page():
    letters = this_visit().keep("taken", lambda: list(st.query_params.get("taken", "")))
    st.query_params["taken"] = taken = "".join(letters)
    st.title(f"Taken: {taken}", anchor=False)
    buttons = (
        f'<button {controls.on_tap(letter, partial(letters.append, letter))} style="width: 80px">'
        f"Take {letter}</button>"
        for letter in "abcz"
    )
    st.html(f"<p>{taken}</p>{''.join(buttons)}")
    if taken.endswith("z"):
        time.sleep(4)


runner.run(st.navigation([st.Page(page)]), frame=lambda: None)
