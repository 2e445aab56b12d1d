"""Pieces of the board page: each takes plain words and gives HTML, which `board.css` styles."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from pathlib import Path
from typing import TypeVar

import streamlit as st

from pages._ui.state.controls import on_tap

T = TypeVar("T")

STYLE = Path(__file__).with_name("board.css")


def button(
    words: str,
    name: str,
    action: Callable[[], object],
    look: str = "",
    *,
    note: str = "",
    pressed: bool | None = None,
    disabled: bool = False,
) -> str:
    state = " disabled" if disabled else ""
    if pressed is not None:
        state += f' aria-pressed="{str(pressed).lower()}"'
    return (
        f'<button {on_tap(name, action)} class="push {look}"{state}>'
        f"{escape(words)}{f' <small>{escape(note)}</small>' if note else ''}</button>"
    )


def choices(
    label: str,
    name: str,
    options: Mapping[T, str],
    chosen: T | None,
    choose: Callable[[T], object],
    look: str = "",
) -> str:
    """A row of which one is chosen."""
    buttons = "".join(
        f"<button {on_tap(f'{name} {value}', partial(choose, value))} "
        f'class="push" role="radio" aria-checked="{str(value == chosen).lower()}">'
        f"{escape(words)}</button>"
        for value, words in options.items()
    )
    return (
        f'<div class="choices {look}"><span aria-hidden="true">{escape(label)}</span>'
        f'<div role="radiogroup" aria-label="{escape(label)}">{buttons}</div></div>'
    )


def numbers(
    label: str,
    name: str,
    offered: range,
    chosen: int | None,
    choose: Callable[[int], object],
    look: str = "",
) -> str:
    """A number that was typed joins those offered."""
    numbers = sorted({*offered, offered[0] if chosen is None else chosen})
    options = {number: str(number) for number in numbers}
    return choices(label, name, options, chosen, choose, f"numbers {look}")


def show(*parts: str, look: str = "") -> None:
    st.html(group(look, *parts))


def group(look: str, *parts: str) -> str:
    """Pieces of HTML, together under these CSS classes."""
    return f'<div class="{look}">{"".join(parts)}</div>'


def line(words: str, look: str = "") -> str:
    """A paragraph, unless there is nothing to say."""
    return f'<p class="{look}">{escape(words)}</p>' if words else ""


def bold(words: str, look: str = "") -> str:
    return f'<strong class="{look}">{escape(words)}</strong>'
