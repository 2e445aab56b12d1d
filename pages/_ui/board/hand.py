"""The mana, the hand, and the ways to add a card to it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import streamlit as st

from engine import InputError
from engine.board.cards.library import find
from engine.board.catalog import COIN
from engine.board.coaching import editing
from engine.board.coaching.card_search import CardSearch
from engine.board.coaching.my_deck import MyDeck
from engine.board.coaching.results import prices
from engine.board.coaching.wording import source_of
from engine.board.reading.card_names import FEWEST_LETTERS, shown_name
from engine.board.reading.typed_board import whole
from engine.board.rules.conversion import POWER
from engine.board.scenario import FULL_MANA
from engine.hearthstone.decks import find_codes
from pages._ui import cards
from pages._ui.board import drawing
from pages._ui.board.drawing import line
from pages._ui.board.screen import REPLACING, Screen
from pages._ui.state import undo
from pages._ui.state.controls import on_enter, on_tap
from pages._ui.text import counted
from pages._ui.widgets import refusing

_SEARCH = "board_search"
_LONGEST_TITLE = 40


def mana_and_hand(screen: Screen) -> None:
    mana = None
    with suppress(InputError):  # the answer has said what is wrong
        mana = whole("Mana", screen.entry.mana, FULL_MANA)

    def choose(amount: int) -> None:
        screen.take("the mana", editing.with_text, "mana", str(amount))

    crystals = drawing.numbers("Mana", "mana", range(FULL_MANA + 1), mana, choose, "crystals")
    held = _held(screen) or [line("Your hand is empty.", "aside")]
    drawing.show(crystals, cards.row(held, "Your hand"), look="hand")


def search_box(screen: Screen) -> str:
    """What is typed here changes nothing until something that it finds is taken."""

    def take_if_certain(text: str) -> None:
        wanted = CardSearch.of(text)
        if name := wanted.certain:
            _taking(screen.typed.action(f"adding {name}", editing.with_card, name), wanted.rest)

    on_enter(_SEARCH, take_if_certain)
    label = "Add a card, or paste a deck code"
    return st.text_input(
        label,
        key=_SEARCH,
        type="search",
        icon="",
        placeholder=label,
        autocomplete="off",
        live=True,
        label_visibility="collapsed",
    ).strip()


def found(screen: Screen, text: str) -> None:
    """The deck, or the cards, that the search box's text may mean."""
    if find_codes(text):
        with refusing():
            deck = MyDeck.read(text)
            use = partial(_taking, partial(screen.use_deck, deck))
            words = f"Use this deck: {deck.title}, {counted(len(deck.cards), 'card')}"
            drawing.show(drawing.button(words, "use deck", use, "main wide"))
        return
    wanted = CardSearch.of(text)
    if len(wanted.letters) < FEWEST_LETTERS:
        drawing.show(line(f"Type {FEWEST_LETTERS} or more letters of its name.", "aside"))
    elif wanted.costs:
        drawing.show(cards.row(_chips(screen, wanted.costs, rest=wanted.rest), "Cards found"))
    elif wanted.is_power:
        drawing.show(line("To set your Hero Power, tap your hero.", "aside"))
    else:
        advice = "No card has that in its name, and it is no deck code. Check the spelling."
        drawing.show(line(advice, "doubt"))


def deck_chips(screen: Screen) -> None:
    """They never change places, so that the thumb learns them."""
    if deck := screen.deck.cards:
        left = screen.entry.left_in_deck or deck
        costs = {name: find(name).cost for name in (COIN, *deck)}
        gone = frozenset(deck) - frozenset(left)
        drawing.show(
            cards.row(_chips(screen, costs, gone), "Your deck"),
            line(f"Your deck: {screen.deck.title}. Paste another code to replace it.", "aside"),
        )
        undo.warn_if_unsaved(screen.kept_deck)
        if screen.kept_deck.to_undo(REPLACING) or screen.kept_deck.to_redo(REPLACING):
            undo.show(screen.kept_deck, REPLACING)


def _held(screen: Screen) -> list[str]:
    """Cards, then the Hero Power and locations."""
    course = screen.course
    titles = {f"h{place}": held.title for place, held in enumerate(screen.entry.hand)}
    costs, looks = prices(course.now) if course else {}, screen.looks
    for source in costs:
        if course and source not in titles and (card := source_of(course.now, source)):
            titles[source] = card.name
    return [
        cards.card(
            (shown_name(title) or title)[:_LONGEST_TITLE],
            costs.get(source),
            looks=[looks.get(source, "resting"), *["power"] * (source == POWER)],
            tap=on_tap(f"{source} {title[:_LONGEST_TITLE]}", partial(screen.touch, source)),
        )
        for source, title in titles.items()
    ]


def _chips(
    screen: Screen, costs: Mapping[str, int], gone: frozenset[str] = frozenset(), rest: str = ""
) -> list[str]:
    def chip(name: str) -> str:
        add = partial(_taking, screen.typed.action(f"adding {name}", editing.with_card, name), rest)
        looks = ["chip", *["resting"] * (name in gone)]
        return cards.card(name, costs[name], looks=looks, tap=on_tap(f"add {name}", add))

    return list(map(chip, costs))


def _taking(action: Callable[[], None], rest: str = "") -> None:
    """Once what was searched for is taken, the box holds only the rest of a list."""
    action()
    st.session_state[_SEARCH] = rest
