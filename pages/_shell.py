"""The frame around every page: its look, and the menu."""

from pathlib import Path

import streamlit as st

from pages._ui import menu
from pages._ui.state import runner
from pages._ui.state.visit import this_visit
from pages._ui.tools import HOME, TOOLS

# Drawn here because the browser would fetch a Material icon for its tab from Google.
DIE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#fff">
<rect width="24" height="24" rx="5" fill="#1F6FBF"/>
<circle cx="7" cy="7" r="2.2"/><circle cx="12" cy="12" r="2.2"/><circle cx="17" cy="17" r="2.2"/>
</svg>"""

st.set_page_config(page_icon=DIE, layout="wide")
st.html(Path(__file__).parent / "_ui" / "look.css")


def every_page() -> list[st.Page]:
    return [
        st.Page(tool.script, title=tool.title, url_path=tool.route or None, default=tool is HOME)
        for tool in (HOME, *TOOLS)
    ]


page = st.navigation(this_visit().keep("pages", every_page), position="hidden")
runner.run(page, frame=lambda: menu.draw(page.url_path))
