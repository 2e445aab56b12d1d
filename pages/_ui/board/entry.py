"""The board, the mana and the hand: typed, or tapped."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.board import Action, Scenario
from engine.board.catalog import COIN, holdable
from engine.board.coaching import editing
from engine.board.coaching.following import making
from engine.board.coaching.results import open_actions, prices
from engine.board.coaching.wording import KEYWORDS, source_of
from engine.board.reading.card_names import ambiguous_names, shown_name
from engine.board.reading.notation import LETTERS
from engine.board.reading.typed_board import whole
from engine.board.rules.conversion import POWER
from engine.board.scenario import FULL_MANA, MOST_CARDS, MOST_MINIONS
from pages._ui.board.drawing import row_html, row_of
from pages._ui.board.screen import Screen
from pages._ui.board.words import unit_name
from pages._ui.state.controls import button, control
from pages._ui.state.messages import show_message
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import plain

MEANINGS = KEYWORDS | {"asleep": "New this turn", "attacked": "Attacked"}


def board(screen: Screen) -> None:
    """Each side's boxes lie beside its row. While one cannot be read, the last board stays up."""
    last_read = this_visit().keep("board/last_read", list[Scenario])
    with suppress(InputError):
        last_read[:] = [screen.entry.board()]
    _boxes(screen, ("hero", "Enemy hero"), ("enemy", "Enemy minions", "3/2t 4/5d belcher 2"))
    with st.container(key="board_field", gap=None):
        for letter in editing.ROWS if last_read else ():
            _row(screen, last_read[0], letter)
    _boxes(screen, ("me", "My hero"), ("mine", "My minions", "3/2 1/1n"))


def box(screen: Screen, field: str, label: str, placeholder: str, **arguments: Any) -> None:
    """A text box that answers as the visitor types."""

    def edit(text: str) -> None:
        pick = screen.pick if field not in editing.ROWS.values() else None
        screen.typed.change(editing.with_text(screen.typed.value, field, text), typing_in=field)
        if pick:
            screen.set_pick(pick.action)

    control(
        st.text_input,
        label,
        key=field,
        shows=getattr(screen.entry, field),
        edit=edit,
        placeholder=placeholder,
        autocomplete="off",
        live=True,
        **arguments,
    )


def mana(screen: Screen) -> None:
    shown = None
    with suppress(InputError):  # the answer has said what is wrong
        shown = whole("Mana", screen.entry.mana, FULL_MANA)
    control(
        st.pills,
        "Mana",
        sorted({*range(FULL_MANA + 1), shown or 0}),
        key="board_mana",
        shows=shown,
        edit=lambda amount: screen.take(editing.with_text, "mana", str(amount)),
        required=True,
    )


def hand(screen: Screen) -> None:
    """My cards, then my Hero Power and locations."""
    course = screen.course
    costs = prices(course.now) if course else {}
    titles = {f"h{place}": held.title for place, held in enumerate(screen.entry.hand)}
    for source in costs:
        if course and source not in titles and (card := source_of(course.now, source)):
            titles[source] = card.name
    usable = {action.source for action in open_actions(course.now)} if course else set()
    with st.container(horizontal=True, gap="xxsmall", key="board_hand"):
        for source, title in titles.items():
            is_picked = screen.pick and screen.pick.action.source == source
            look = "picked" if is_picked else "ready" if source in usable else "idle"
            kind = "power" if source == POWER else "card"
            button(
                f"**{costs.get(source, '?')}** {plain((shown_name(title) or title)[:40])}",
                partial(_tap, screen, source),
                key=f"board_{kind}_{look}_{source}_{digest(title)}",
                wrap=True,
            )
        if not titles:
            st.caption("Your hand is empty.")


def card_search(screen: Screen) -> None:
    """It stays above an open panel, where a double tap on Remove cannot fall through to it."""
    full = len(screen.entry.hand) >= MOST_CARDS
    with st.container(horizontal=True, wrap=False, gap="xxsmall"):
        control(
            st.selectbox,
            "Add a card",
            holdable(),
            key=f"board_add_{digest(screen.entry.card)}",
            shows=None,
            edit=lambda name: screen.take(editing.with_card, name),
            index=None,
            placeholder=f"A hand holds {MOST_CARDS} cards" if full else "Add a card",
            disabled=full,
            label_visibility="collapsed",
        )
        with st.popover("My deck"):
            _deck_box(screen)
        with st.popover("Key"):
            st.markdown(_key())


def deck_chips(screen: Screen) -> None:
    """They never change places, so that the thumb learns them."""
    if screen.deck.cards:
        full = len(screen.entry.hand) >= MOST_CARDS
        left = screen.entry.left_in_deck or screen.deck.cards
        with st.container(horizontal=True, gap="xxsmall", key="board_chips"):
            for name in dict.fromkeys((COIN, *screen.deck.cards)):
                look = "left" if name in (COIN, *left) else "gone"
                key = f"board_chip_{look}_{digest(name)}"
                add = screen.typed.action(editing.with_card, name)
                button(plain(name), add, key=key, disabled=full)


def readings(screen: Screen) -> None:
    """Say which card was taken for letters that fit several."""
    with suppress(InputError):
        words = editing.names_typed(screen.entry).values()
        if read := [f"“{word}” as {name}" for word, name in ambiguous_names(words).items()]:
            st.caption(plain(f"Read {', '.join(read)}. Tap one to choose another."))


def _boxes(screen: Screen, hero: tuple[str, str], minions: tuple[str, str, str]) -> None:
    field, label, example = minions
    with st.container(horizontal=True, wrap=False, gap="xxsmall"):
        box(screen, *hero, "30", width=62, label_visibility="collapsed")
        box(screen, field, label, f"{label}: {example}", label_visibility="collapsed")


def _row(screen: Screen, shown: Scenario, letter: str) -> None:
    """A drawing, under a row of clear buttons of the same sizes."""
    names, pick = row_of(shown, letter), screen.pick
    looks = dict.fromkeys(_moves_by_target(screen), "target")
    if pick:
        looks[pick.action.source] = "picked"
    has_room = len(names) <= MOST_MINIONS
    with st.container(key=f"board_row_{letter}", gap=None):
        st.html(row_html(shown, letter, looks, plus=has_room))
        with st.container(horizontal=True, wrap=False, gap=None, key=f"board_tiles_{letter}"):
            for name in names:
                label = plain(unit_name(shown, name))
                button(label, partial(_tap, screen, name), key=f"board_tile_{name}")
            if has_room:
                label = "Add an enemy minion" if letter == "e" else "Add a minion of mine"
                button(label, partial(_add_minion, screen, letter), key=f"board_plus_{letter}")


def _moves_by_target(screen: Screen) -> dict[str, Action]:
    pick, course = screen.pick, screen.course
    if not (pick and pick.aiming and course) or course.question:
        return {}
    return {
        action.target: action
        for action in open_actions(course.now)
        if action.target and replace(action, target=None) == pick.action
    }


def _tap(screen: Screen, name: str) -> None:
    """Make the move that is being aimed, or else pick this up or put it down."""
    if move := _moves_by_target(screen).get(name):
        screen.take(making, move)
    elif screen.pick and screen.pick.action.source == name:
        screen.set_pick(None)
    else:
        screen.set_pick(Action(name), aiming=True)


def _add_minion(screen: Screen, letter: str) -> None:
    screen.take(editing.with_minion, letter)
    screen.set_pick(Action(row_of(screen.entry.board(), letter)[-1]))


def _deck_box(screen: Screen) -> None:
    deck = screen.deck
    if deck.cards:
        st.markdown(
            f"**{plain(deck.title)}**, {len(deck.cards)} cards. Paste another to replace it."
        )
    control(
        st.text_input,
        "Deck code",
        key=f"board_deck_{digest(deck)}",
        shows="",
        edit=screen.paste_deck,
        place="board_deck",
        placeholder="Paste it once, and it is kept",
        autocomplete="off",
        live=True,
    )
    show_message("board_deck")


@cache
def _key() -> str:
    letters = " · ".join(
        f"**{letter}**\N{NO-BREAK SPACE}{MEANINGS[field]}" for letter, field in LETTERS.items()
    )
    return (
        "A word for each minion, left to right: **3/2** is Attack/Health, **2** is Health alone, "
        "and **belcher** is a few letters of a name. **belcher:3/2** has been hurt, and "
        "**tirion:-d** has lost its Shield. A hero's **30+5** has Armor.\n\n"
        f"Letters go after the numbers, as in **3/2td**:  \n{letters}\n\n"
        "Tap anything to change it. To make your own move, tap a card or an attacker, then its "
        "target."
    )
