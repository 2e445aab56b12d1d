"""The frame around every page: its look, and the menu."""

import streamlit as st

from pages._ui.state import runner
from pages._ui.tools import GROUPS

# Drawn here because the browser would fetch a Material icon for its tab from Google.
DIE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#fff">
<rect width="24" height="24" rx="5" fill="#1F6FBF"/>
<circle cx="7" cy="7" r="2.2"/><circle cx="12" cy="12" r="2.2"/><circle cx="17" cy="17" r="2.2"/>
</svg>"""

st.set_page_config(page_icon=DIE, layout="wide")
# Streamlit greys out captions and chart text further than small type can bear.
# Its grids' own download leaves formulas unguarded, and the setting
# that turns it off would take the deck code's copy button too.
st.html(
    """<style>
    [data-testid=stCaptionContainer] { opacity: 0.78 }
    .xtick text, .ytick text, .bartext-outside, .subplot:has(.hm) .textpoint text {
        fill: currentColor !important; fill-opacity: 1 !important
    }
    [data-testid=stElementToolbarButton]:has([aria-label^="Download as CSV"]) { display: none }
    [data-testid=stLayoutWrapper]:has(> .st-key-unseen) { display: none }
    </style>"""
)

menu = {"": [st.Page("home.py", title="Oddsmith", icon=":material/casino:", default=True)]}
for group, tools in GROUPS.items():
    menu[group] = [
        st.Page(tool.script, title=tool.title, icon=tool.icon, url_path=tool.route)
        for tool in tools
    ]

runner.run(st.navigation(menu, expanded=True))
