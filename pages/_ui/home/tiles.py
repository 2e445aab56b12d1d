"""A tile for each tool, and one for each piece of work in progress."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

import streamlit as st

from engine.storage.links import Query
from pages._ui import menu
from pages._ui.tools import GROUPS, TOOLS, Tool

STYLE = Path(__file__).with_name("home.css")

_TOOLS = {tool.route: tool for tool in TOOLS}


@dataclass(frozen=True)
class Tile:
    route: str
    title: str
    html: str
    query: Query
    """It names what the tile shows, since the page may have had something else open last."""


def work_in_progress(tiles: Iterable[Tile]) -> None:
    if links := "".join(map(_link, tiles)):
        st.html(_shelf("Pick up where you left off", links, "resume"))


def tools() -> None:
    shelves = (
        _shelf(group, "".join(menu.link(tool, _heading(tool, tool.question)) for tool in tools))
        for group, tools in GROUPS.items()
    )
    st.html("".join(shelves))


def _link(tile: Tile) -> str:
    tool = _TOOLS[tile.route]
    return menu.link(tool, _heading(tool, tile.title) + tile.html, query=tile.query)


def _heading(tool: Tool, title: str) -> str:
    return (
        f"<header>{menu.icon(tool)}<strong>{escape(title)}</strong> "
        f"<small>{escape(tool.title)}</small></header>"
    )


def _shelf(title: str, tiles: str, look: str = "") -> str:
    return f'<section class="shelf {look}"><h2>{title}</h2><div>{tiles}</div></section>'
