"""Both sides of the board: typed, or tapped."""

from contextlib import suppress
from functools import partial

import streamlit as st

from engine import InputError
from engine.board import Action, Scenario
from engine.board.coaching import editing
from engine.board.reading.card_names import ambiguous_names
from engine.board.scenario import MOST_MINIONS
from pages._ui.board import drawing, tiles
from pages._ui.board.screen import Screen
from pages._ui.state.controls import control, on_tap
from pages._ui.state.visit import this_visit
from pages._ui.text import plain

_HEROES = ("hero", "me")


def board(screen: Screen) -> None:
    """Each side's boxes lie beside its row. While one cannot be read, the last board stays up."""
    last_read = this_visit().keep("board/last_read", list[Scenario])
    with suppress(InputError):
        last_read[:] = [screen.entry.board()]
    box(screen, "hero", "Their Health", "30", labelled=False)
    box(screen, "enemy", "Their minions", "Their minions, as in 3/2t 4/5 belcher", labelled=False)
    rows = (_row(screen, shown, letter) for shown in last_read for letter in editing.ROWS)
    drawing.show(*rows, look="field")
    box(screen, "me", "Your Health", "30", labelled=False)
    box(screen, "mine", "Your minions", "Your minions, as in 3/2 yeti", labelled=False)


def box(screen: Screen, field: str, label: str, placeholder: str, *, labelled: bool = True) -> None:
    """A text box that answers as the visitor types."""

    def edit(text: str) -> None:
        pick = screen.pick if field not in editing.ROWS.values() else None
        typed = editing.with_text(screen.typed.value, field, text)
        screen.typed.change(f"“{label}”", typed, typing=True)
        if pick:
            screen.set_pick(pick.action)

    shown = getattr(screen.entry, field)
    if screen.typed.value.move and field in _HEROES and "~dead" in shown:
        shown = "0"
    control(
        st.text_input,
        label,
        key=field,
        shows=shown,
        edit=edit,
        placeholder=placeholder,
        autocomplete="off",
        live=True,
        label_visibility="visible" if labelled else "collapsed",
    )


def readings(screen: Screen) -> None:
    """Say which card was taken for letters that fit several."""
    with suppress(InputError):
        words = editing.names_typed(screen.entry).values()
        if read := [f"“{word}” as {name}" for word, name in ambiguous_names(words).items()]:
            st.caption(plain(f"Read {', '.join(read)}. Tap a minion to choose another."))


def _row(screen: Screen, shown: Scenario, letter: str) -> str:
    names, looks = tiles.row_of(shown, letter), screen.looks
    row = [
        tiles.tile(shown, name, looks.get(name, ""), on_tap(name, partial(screen.touch, name)))
        for name in names
    ]
    if len(names) <= MOST_MINIONS:
        add = on_tap(f"add to {letter}", partial(_add_minion, screen, letter))
        row.append(tiles.vacancy(letter, add))
    return tiles.side(letter, row)


def _add_minion(screen: Screen, letter: str) -> None:
    screen.take("adding a minion", editing.with_minion, letter)
    screen.set_pick(Action(tiles.row_of(screen.entry.board(), letter)[-1]))
