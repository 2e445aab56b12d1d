"""A page of one drawing, which lists the taps that it has taken."""

import time

import streamlit as st

from pages._ui.state import controls, runner


def page():
    taken = st.query_params.get("taken", "")

    def take(letter):
        st.query_params["taken"] = st.query_params.get("taken", "") + letter

    st.title(f"Taken: {taken}", anchor=False)
    buttons = (
        f'<button data-tap="{letter}" style="width: 80px">Take {letter}</button>'
        for letter in "abcz"
    )
    actions = {letter: lambda letter=letter: take(letter) for letter in "abcz"}
    controls.drawing(f"<p>{taken}</p>{''.join(buttons)}", actions)
    if taken.endswith("z"):
        time.sleep(4)


runner.run(st.navigation([st.Page(page)]), frame=lambda: None)
