"""The menu. Streamlit's own is rebuilt at every rerun, at a quarter of an empty page's cost."""

from functools import partial
from html import escape

import streamlit as st

from pages._ui.state.controls import on_tap
from pages._ui.tools import GROUPS, HOME, Tool


def link(tool: Tool, content: str, attributes: str = "") -> str:
    """For any drawing on a page. A tap changes the page without loading the app again."""
    tap = on_tap(f"go-{tool.route}", partial(st.switch_page, tool.script))
    return f'<a href="./{tool.route}" {tap} {attributes}>{content}</a>'


def icon(tool: Tool) -> str:
    return f'<i class="icon" aria-hidden="true" translate="no">{tool.symbol}</i>'


def draw(route: str) -> None:
    def entry(tool: Tool) -> str:
        current = 'aria-current="page"' if tool.route == route else ""
        return link(tool, icon(tool) + escape(tool.title), current)

    groups = (f"<p>{group}</p>{''.join(map(entry, tools))}" for group, tools in GROUPS.items())
    st.sidebar.html(f'<nav class="menu" aria-label="Tools">{entry(HOME)}{"".join(groups)}</nav>')
