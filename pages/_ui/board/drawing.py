"""The board drawn back as it was understood, with each unit's chance of dying."""

from pathlib import Path

import streamlit as st

from engine import InputError
from engine.board import Odds, Scenario
from engine.board.reading.typed_board import TypedBoard
from engine.board.scenario import FRIENDLY_HERO, Pool, Unit
from pages._ui import charts
from pages._ui.board.words import chance, place, unit_name

STYLE = Path(__file__).with_name("board.css")

_LAST_READ = "board_last_read"


def draw_board(typed: TypedBoard, odds: Odds | None) -> None:
    """While a line cannot be read, the last board that could be stays up."""
    try:
        st.session_state[_LAST_READ] = typed.board()
    except InputError:
        if _LAST_READ not in st.session_state:
            return
    board: Scenario = st.session_state[_LAST_READ]
    sides = [("Enemy side", charts.THEIRS, [n for n in board.units if Pool.ENEMIES.holds(n)])]
    if board.friendly.minions or typed.me or (odds and odds.dies[FRIENDLY_HERO]):
        sides.append(("My side", charts.MINE, [n for n in board.units if n not in sides[0][2]]))
    rows = "".join(
        f'<ul aria-label="{title}" style="--side: {color}">'
        f"{''.join(_tile(name, board.units[name], odds) for name in names)}</ul>"
        for title, color, names in sides
    )
    legend = "<p>Under each: its chance of dying.</p>" if odds else ""
    # Nothing here is the visitor's own text: only numbers that were parsed from it.
    st.html(f'<div class="board">{rows}{legend}</div>')


def _tile(name: str, unit: Unit, odds: Odds | None) -> str:
    tags = {
        f"+{unit.armor} Armor": unit.armor,
        "Shield" if unit.shield == 1 else f"Shield ×{unit.shield}": unit.shield,
        "Reborn": unit.reborn,
        "Immune": unit.immune,
        "Dormant": unit.dormant,
    }
    looks = {"hero": name.endswith("hero"), "shielded": unit.shield, "dormant": unit.dormant}
    dies = chance(odds.dies[name], odds.exact) if odds else "&nbsp;"
    return (
        f'<li class="{" ".join(look for look, has in looks.items() if has)}" '
        f'title="{unit_name(name)}" style="--dies: {odds.dies[name] if odds else 0:.1%}">'
        f"<div><small>{place(name)}</small><b>{unit.health}</b>"
        f"{''.join(f'<small>{tag}</small>' for tag, has in tags.items() if has)}</div>"
        f"<span>{dies}</span></li>"
    )
