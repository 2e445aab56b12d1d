"""A table of words. Unlike a grid's, its cells wrap, so that names stay whole on a phone."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from pages._ui.matches.drawn import Html

Cell = str | Sequence[str]
"""One line, or several of which the first is bold. A line is text unless it is `Html`."""


def text_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], alt: str) -> None:
    st.html(scrolling_table(header, rows, alt))


def scrolling_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], alt: str) -> str:
    region = f'class="text-table" role="region" tabindex="0" aria-label="{escape(alt)}"'
    return f"<div {region}>{as_html(header, rows)}</div>"


def as_html(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"<td>{_line(cell)}</td>"
    first, *others = map(_line, cell or [""])
    return f"<td>{'<br>'.join([f'<b>{first}</b>', *others])}</td>"


def _line(line: str) -> str:
    return line if isinstance(line, Html) else escape(line)
