"""The menu. Streamlit's own is rebuilt at every rerun, at a quarter of an empty page's cost."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from engine.storage.links import Query
from pages._ui.tools import GROUPS, HOME, Tool


def link(tool: Tool, content: str, attributes: str = "", query: Query | None = None) -> str:
    """For any drawing on a page. A tap changes the page without loading the app again."""
    address = tool.route + (f"?{urlencode(query, doseq=True)}" if query else "")
    return f'<a href="./{escape(address)}" data-page {attributes}>{content}</a>'


def icon(tool: Tool) -> str:
    return f'<i class="icon" aria-hidden="true" translate="no">{tool.symbol}</i>'


def draw(route: str) -> None:
    def entry(tool: Tool) -> str:
        current = 'aria-current="page"' if tool.route == route else ""
        return link(tool, icon(tool) + escape(tool.title), current)

    groups = (f"<p>{group}</p>{''.join(map(entry, tools))}" for group, tools in GROUPS.items())
    st.sidebar.html(f'<nav class="menu" aria-label="Tools">{entry(HOME)}{"".join(groups)}</nav>')
