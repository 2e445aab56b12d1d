"""Home: the work in progress, and each tool as the question that it answers."""

import segno
import streamlit as st

from engine.hosting.links import phone_link
from pages._ui.home import in_progress, tiles
from pages._ui.tools import HOME
from pages._ui.widgets import heading, refusing, section

heading(HOME.title, HOME.question)
st.html(tiles.STYLE)
with refusing():
    tiles.work_in_progress(in_progress.tiles())
tiles.tools()

if link := phone_link(st.get_option):
    section("On your phone")
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        # The code brings its own white, as cameras need it dark on light in either theme.
        code = segno.make_qr(link).svg_data_uri(light="white", scale=5)
        st.image(code, alt="QR code of the link for your phone")
        with st.container(width=640):
            st.markdown("Scan the code with a phone on the same network, or send it this link.")
            st.code(link, language=None, wrap_lines=True)
            st.caption("Whoever has the link can see and change all your work.")
