"""A tile for each tool, and one for each piece of work in progress."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from engine.storage.positions import is_remembered
from pages._ui import menu
from pages._ui.state import controls, owner
from pages._ui.tools import GROUPS, TOOLS, Tool

STYLE = Path(__file__).with_name("home.css")

_TOOLS = {tool.route: tool for tool in TOOLS}
_POSITIONS = ("board", "predictor", "dominion", "liars-poker")


@dataclass(frozen=True)
class Work:
    route: str
    title: str
    html: str
    query: dict[str, str] = field(default_factory=dict)
    """Needed only for work other than the last that its page had open."""


def work_in_progress() -> None:
    if tiles := "".join(map(_tile, _works())):
        st.html(_shelf("Pick up where you left off", tiles, "resume"))


def tools() -> None:
    shelves = (
        _shelf(group, "".join(menu.link(tool, _heading(tool, tool.question)) for tool in tools))
        for group, tools in GROUPS.items()
    )
    st.html("".join(shelves))


def _works() -> Iterator[Work]:
    memory = owner.memory()
    if workspaces := owner.workspaces():
        yield from import_module("pages._ui.home.matches").works(workspaces)
    for tool in _POSITIONS:
        if is_remembered(tool, memory):
            yield from import_module(f"pages._ui.home.{tool.replace('-', '_')}").works(memory)


def _tile(work: Work) -> str:
    tool = _TOOLS[work.route]
    address = tool.route + (f"?{urlencode(work.query)}" if work.query else "")
    resume = partial(st.switch_page, tool.script, query_params=work.query)
    tap = controls.on_tap(f"resume-{address}", resume)
    return f'<a href="./{escape(address)}" {tap}>{_heading(tool, work.title)}{work.html}</a>'


def _heading(tool: Tool, title: str) -> str:
    return (
        f"<header>{menu.icon(tool)}<strong>{escape(title)}</strong> "
        f"<small>{escape(tool.title)}</small></header>"
    )


def _shelf(title: str, tiles: str, look: str = "") -> str:
    return f'<section class="shelf {look}"><h2>{title}</h2><div>{tiles}</div></section>'
