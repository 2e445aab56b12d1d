"""The hand in the order of play: each card's text, its warning, its target and its numbers."""

from contextlib import suppress

import streamlit as st

from engine import InputError
from engine.board import Scenario
from engine.board.catalog import Printed, find_card
from engine.board.reading.held_cards import TARGET, UNPLAYED, HeldCard, Setting, settings, targets
from engine.board.reading.typed_board import Entry
from engine.board.scenario import Pool
from engine.errors import quoted
from pages._ui.board import state
from pages._ui.board.words import POOLS, short_name
from pages._ui.text import plain

_WORDS = {
    "switch": {"0": "off", "1": "on"},
    "pool": {str(pool): words.lower() for pool, words in POOLS.items()},
}


def show_hand(entry: Entry) -> None:
    board = None
    with suppress(InputError):  # the answer box has said what is wrong
        board = entry.board()
    for place, held in enumerate(entry.hand):
        with st.container(border=True, gap="xsmall"):
            _card(place, held, board)


def _card(place: int, held: HeldCard, board: Scenario | None) -> None:
    printed = None
    with suppress(InputError):
        printed = find_card(held.name)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.markdown(_title(held, printed), width="stretch")
        if place:
            st.button(
                "Earlier",
                key=state.key("earlier", place),
                size="small",
                on_click=_move_up,
                args=(place,),
            )
        if printed:
            editor = st.popover(
                "Edit", key=state.key("edit", place), size="small", on_change=state.touch
            )
            if editor.open:
                with editor:
                    _editor(place, held, printed)
        st.button(
            "Remove", key=state.key("remove", place), size="small", on_click=_remove, args=(place,)
        )
    if printed is None:
        return
    st.caption(_text(held, printed))
    if printed.condition:
        st.markdown(f":small[:orange[:material/warning: {plain(printed.condition)}]]")
    if board and held.played and (offered := targets(printed.card, board)):
        key = state.key("target", place, *offered)
        st.pills(
            "Target",
            offered,
            default=held.target(printed.card, board),
            required=True,
            format_func=short_name,
            key=key,
            label_visibility="collapsed",
            on_change=_edit,
            args=(place, TARGET, key, None),
        )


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


def _editor(place: int, held: HeldCard, printed: Printed) -> None:
    for setting in settings(printed):
        _setting(place, setting, held.get(setting.key, setting.printed))
    key = state.key(UNPLAYED, place)
    st.toggle(
        "Keep in hand, unplayed",
        not held.played,
        key=key,
        on_change=_edit,
        args=(place, UNPLAYED, key, "0"),
    )


def _setting(place: int, setting: Setting, text: str) -> None:
    key, label = state.key(setting.key, place), setting.label
    args = (place, setting.key, key, setting.printed)
    if setting.kind == "number":
        number = int(text) if text.isdecimal() and len(text) < 10 else None
        st.number_input(label, 0, None, number, key=key, on_change=_edit, args=args)
    elif setting.kind == "damage":
        st.text_input(
            f"{label}, or a range such as 3-6", text, key=key, live=True, on_change=_edit, args=args
        )
    elif setting.kind == "switch":
        st.toggle(label, text == "1", key=key, on_change=_edit, args=args)
    else:
        chosen = Pool(text) if text in list(Pool) else None
        st.pills(
            label,
            list(Pool),
            default=chosen,
            required=True,
            format_func=POOLS.__getitem__,
            key=key,
            on_change=_edit,
            args=args,
        )


def _edit(place: int, setting: str, widget: str, printed: str | None) -> None:
    value = st.session_state[widget]
    text = printed if value in (None, "") else str(int(value) if isinstance(value, bool) else value)
    hand = list(state.current().hand)
    if place < len(hand):
        hand[place] = hand[place].edited(setting, None if text == printed else text)
        state.change(state.current().holding(hand), redraw=False)


def _move_up(place: int) -> None:
    hand = list(state.current().hand)
    hand[place - 1 : place + 1] = hand[place - 1 : place + 1][::-1]
    state.change(state.current().holding(hand))


def _remove(place: int) -> None:
    hand = state.current().hand
    state.change(state.current().holding(hand[:place] + hand[place + 1 :]))
