"""The hand in the order of play: each card's text, its warning, its target and its numbers."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.board import Scenario
from engine.board.catalog import Printed, find_card
from engine.board.reading.held_cards import TARGET, UNPLAYED, HeldCard, Setting, settings, targets
from engine.board.reading.typed_board import TypedBoard
from engine.board.scenario import Pool
from engine.errors import quoted
from pages._ui.board.words import POOLS, short_name
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest
from pages._ui.text import plain

_WORDS = {
    "switch": {"0": "off", "1": "on"},
    "pool": {str(pool): words.lower() for pool, words in POOLS.items()},
}


def show_hand(typed: Linked[TypedBoard]) -> None:
    board = None
    with suppress(InputError):  # the answer box has said what is wrong
        board = typed.value.board()
    for place in range(len(typed.value.hand)):
        with st.container(border=True, gap="xsmall"):
            _card(typed, place, board)


def _card(typed: Linked[TypedBoard], place: int, board: Scenario | None) -> None:
    held, printed = typed.value.hand[place], None
    with suppress(InputError):
        printed = find_card(held.name)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.markdown(_title(held, printed), width="stretch")
        if place:
            earlier = typed.action(TypedBoard.with_card_earlier, place)
            button("Earlier", earlier, key=_key(typed, place, "earlier"), size="small")
        if printed:
            key = _key(typed, place, "edit")
            editor = st.popover("Edit", key=key, size="small", on_change="rerun")
            if editor.open:
                with editor:
                    _editor(typed, place, printed)
        remove = typed.action(TypedBoard.without_card, place)
        button("Remove", remove, key=_key(typed, place, "remove"), size="small")
    if printed is None:
        return
    st.caption(_text(held, printed))
    if printed.condition:
        st.markdown(f":small[:orange[:material/warning: {plain(printed.condition)}]]")
    if board and held.played and (offered := targets(printed.card, board)):
        control(
            st.pills,
            "Target",
            offered,
            key=_key(typed, place, f"target_{digest(offered)}"),
            shows=held.target(printed.card, board),
            edit=partial(_edit, typed, place, TARGET, None),
            required=True,
            format_func=short_name,
            label_visibility="collapsed",
        )


def _key(typed: Linked[TypedBoard], place: int, what: str) -> str:
    return f"board_{what}_{place}_{digest([held.name for held in typed.value.hand])}"


def _title(held: HeldCard, printed: Printed | None) -> str:
    if printed is None:
        return plain(quoted(held.name))
    name = plain(printed.card.name)
    cost = plain(held.get("cost", str(printed.card.cost))[:9])
    return (
        f"**{name}** :gray[{cost}\N{NO-BREAK SPACE}mana]"
        if held.played
        else f":gray[**{name}** not played]"
    )


def _text(held: HeldCard, printed: Printed) -> str:
    """The card's text, then the numbers that the text does not tell."""
    shown = []
    for setting in settings(printed):
        value = held.get(setting.key, setting.printed)
        always = printed.custom and setting.key in ("n", "keep", "damage", "pool")
        if setting.key != "cost" and (always or value != setting.printed):
            words = _WORDS.get(setting.kind, {})
            shown.append(f"{setting.label}: {words.get(value, value[:20])}.")
    return plain(printed.text) + (f" **{plain(' '.join(shown))}**" if shown else "")


def _editor(typed: Linked[TypedBoard], place: int, printed: Printed) -> None:
    unplayed = Setting(UNPLAYED, "Keep in hand, unplayed", "switch", "0", "")
    for setting in (*settings(printed), unplayed):
        text = typed.value.hand[place].get(setting.key, setting.printed)
        draw = partial(
            control,
            key=_key(typed, place, setting.key),
            edit=partial(_edit, typed, place, setting.key, setting.printed),
        )
        if setting.kind == "number":
            number = int(text) if text.isdecimal() and len(text) < 10 else None
            draw(st.number_input, setting.label, shows=number, min_value=0)
        elif setting.kind == "damage":
            draw(st.text_input, f"{setting.label}, or a range such as 3-6", shows=text)
        elif setting.kind == "switch":
            draw(st.toggle, setting.label, shows=text == "1")
        else:
            pool = Pool(text) if text in list(Pool) else None
            draw(st.pills, setting.label, Pool, shows=pool, required=True, format_func=POOLS.get)


def _edit(
    typed: Linked[TypedBoard], place: int, setting: str, printed: str | None, value: Any
) -> None:
    text = printed if value in (None, "") else str(int(value) if isinstance(value, bool) else value)
    typed.change(typed.value.with_card_edited(place, setting, None if text == printed else text))
