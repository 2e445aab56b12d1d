"""A table of words. Unlike a grid's, its cells wrap, so that names stay whole on a phone."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

Cell = str | Sequence[str]
"""One line, or several of which the first is bold."""

_STYLE = """<style>
.text-table { max-height: 34rem; overflow: auto; font-size: 0.875rem }
.text-table table { border-collapse: collapse; width: 100% }
.text-table :is(th, td) {
    padding: 0.35rem 0.6rem 0.35rem 0; text-align: left; vertical-align: top;
    border-bottom: 1px solid rgba(138, 148, 160, 0.35)
}
.text-table td { max-width: 45vw; overflow-wrap: break-word }
.text-table th { font-weight: 400; opacity: 0.78 }
</style>"""


def text_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], alt: str) -> None:
    region = f'class="text-table" role="region" tabindex="0" aria-label="{escape(alt)}"'
    st.html(f"{_STYLE}<div {region}>{as_html(header, rows)}</div>")


def as_html(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"<td>{escape(cell)}</td>"
    first, *others = map(escape, cell or [""])
    return f"<td>{'<br>'.join([f'<b>{first}</b>', *others])}</td>"
