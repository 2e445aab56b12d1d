"""The panel of a card in hand."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from engine import InputError
from engine.board import Action, Scenario
from engine.board.cards.library import find
from engine.board.coaching import editing
from engine.board.coaching.results import prices
from engine.board.coaching.wording import source_of
from engine.board.reading.held_cards import COST, TARGET, UNPLAYED, HeldCard, Setting, settings
from engine.board.reading.notation import ANSWER
from engine.board.scenario import Pool
from pages._ui.board import drawing
from pages._ui.board.drawing import group, line
from pages._ui.board.panels.panel import TAPPED_FIGURES, Panel, Questions, card_text
from pages._ui.board.screen import Screen
from pages._ui.board.words import unit_name
from pages._ui.state.controls import control

Edit = Callable[[str, str | None], None]
"""Sets one of the card's edits, or with None undoes it."""

_POOLS = {
    Pool.ENEMIES.value: "Their hero and minions",
    Pool.ENEMY_MINIONS.value: "Their minions",
    Pool.FRIENDLY_MINIONS.value: "Your minions",
    Pool.ALL_MINIONS.value: "All minions",
    Pool.ALL_CHARACTERS.value: "Everyone",
}


def card(panel: Panel, board: Scenario | None) -> None:
    screen, course, place = panel.screen, panel.screen.course, int(panel.name[1:])
    held = screen.entry.hand[place]
    real = find(held.title) if held.is_real else None
    edit: Edit = partial(screen.adjust, "the card's edit", editing.with_card_edited, place)
    removals = {
        "Remove": screen.typed.action("removing a card", editing.without_card, place, screen.deck)
    }
    if screen.entry.deck:  # it does not go back to the deck
        removals = {
            "Used up": screen.typed.action("removing a card", editing.without_card, place)
        } | removals
    answers = {key: held.get(ANSWER + key, "") for key in (real.questions if real else ())}
    asked = Questions(panel, answers, lambda key, text: edit(ANSWER + key, text))
    cost = prices(course.now)[panel.name] if course else None
    custom_text = held.printed.text if held.printed else ""
    drawing.show(
        panel.title(held.title, removals),
        card_text(real, real.modelled_in_hand) if real else line(custom_text, "aside"),
        panel.move(source_of(course.now, panel.name) if course else None),
        asked.switches(),
        drawing.numbers(
            "Cost", panel.key(COST), TAPPED_FIGURES, cost, lambda n: edit(COST, str(n))
        ),
        look="panel",
    )
    asked.boxes()
    key = "board_more" if real else "board_more_custom"
    more = st.expander("Damage, order and target", not real, key=key, on_change="rerun")
    if more.open:
        with more, st.container(horizontal=True, gap="xsmall"):
            effects = _effects(panel, held, edit)
            drawing.show(effects, _in_order(panel, held, board, edit), look="panel")


def _effects(panel: Panel, held: HeldCard, edit: Edit) -> str:
    """Numbers are typed in boxes, so that a slip is refused and never run together.

    The other settings come back as HTML.
    """

    def change(setting: Setting, text: str) -> None:
        edit(setting.key, None if text.strip() in ("", setting.printed) else text.strip())

    pools, switches = [], []
    for setting in settings(held.printed) if held.printed else ():
        label, key = setting.label, panel.key(setting.key)
        text, choose = held.get(setting.key, setting.printed), partial(change, setting)
        if setting.kind == "switch":
            toggle = partial(choose, "0" if text == "1" else "1")
            switches.append(drawing.button(label, key, toggle, pressed=text == "1"))
        elif setting.kind == "pool":
            pools.append(drawing.choices(label, key, _POOLS, text, choose))
        else:
            control(
                st.text_input, label, key=key, shows=text, edit=choose, autocomplete="off", width=92
            )
    parts = [*pools, group("pushes", *switches)] if switches else pools
    if held.printed and held.is_real:
        note = "Damage may be a range, such as 3-6. Once edited, the card does nothing else."
        parts.append(line(note, "aside"))
    return "".join(parts)


def _in_order(panel: Panel, held: HeldCard, board: Scenario | None, edit: Edit) -> str:
    """Its part in the fixed line that the Odds, Health and Boards tabs are about."""
    screen, place, targets = panel.screen, int(panel.name[1:]), ""
    with suppress(InputError):
        if board and held.played and (offered := held.targets(board)):
            aimed = held.in_order(board)
            targets = drawing.choices(
                "Its target, when you play your cards in order",
                panel.key(TARGET),
                {target: unit_name(board, target) for target in offered},
                aimed.target if aimed else None,
                partial(edit, TARGET),
            )
    leave = partial(edit, UNPLAYED, "1" if held.played else None)
    earlier = partial(_earlier, screen, place)
    return targets + group(
        "pushes",
        drawing.button(
            "Leave it out of the order", panel.key(UNPLAYED), leave, pressed=not held.played
        ),
        drawing.button("Play it earlier", screen.key("earlier"), earlier, disabled=not place),
    )


def _earlier(screen: Screen, place: int) -> None:
    screen.take("the cards' order", editing.with_card_earlier, place)
    screen.set_pick(Action(f"h{place - 1}"), aiming=True)
