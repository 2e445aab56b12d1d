"""The panels of what is in play: a minion, a hero, the Hero Power or a location."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from engine.board import Scenario
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.library import find
from engine.board.coaching import editing
from engine.board.coaching.my_deck import HERO_POWERS
from engine.board.coaching.wording import source_of
from engine.board.reading.card_names import meanings, write_name
from engine.board.reading.notation import LETTERS
from engine.board.reading.typed_board import MY_FIELDS, THEIR_FIELDS, whole
from engine.board.rules.conversion import POWER
from engine.board.scenario import FRIENDLY_HERO, FULL_HEALTH, FULL_MANA, Pool, Unit
from pages._ui.board import drawing
from pages._ui.board.drawing import group
from pages._ui.board.entry import box
from pages._ui.board.panels.panel import TAPPED_FIGURES, Panel, Questions, card_text
from pages._ui.board.screen import Screen
from pages._ui.board.words import STATES, unit_name
from pages._ui.state.controls import control

_TAPPED_HEALTH = range(1, 12)
_HERO_STATES = ("shield", "immune", "frozen", "attacked")
_ONLY_YOURS = ("asleep", "attacked", "rush", "charge")


def minion(panel: Panel, board: Scenario) -> None:
    screen, name = panel.screen, panel.name
    unit = board.units[name]
    card = find(unit.abilities, Kind.MINION) if unit.abilities else None
    asked = _questions(panel, unit, card.questions_in_play if card else ())
    remove = screen.typed.action("removing a minion", editing.without_minion, name)
    parts = [panel.title(unit_name(board, name), {"Remove": remove}), panel.move()]
    if Pool.ENEMY_MINIONS.holds(name) and not unit.dormant:
        aim = screen.typed.action("the goal", editing.with_goal, name)
        parts.append(drawing.button("Find a line that kills it", panel.key("kill"), aim, "wide"))
    if card:
        parts += card_text(card, card.modelled_in_play), _namesakes(panel, card), asked.switches()
    drawing.show(
        *parts,
        _figure(panel, unit, "attack", TAPPED_FIGURES),
        _figure(panel, unit, "health", _TAPPED_HEALTH),
        _states(panel, unit, LETTERS.values()),
        look="panel",
    )
    asked.boxes()


def hero(panel: Panel, board: Scenario | None) -> None:
    """Its boxes stay while they cannot be read, so that they can be mended."""
    screen, yours = panel.screen, panel.name == FRIENDLY_HERO
    parts = [panel.title("Your hero" if yours else "Their hero")]
    if board:
        unit = board.units[panel.name]
        parts += (
            panel.move(),
            _figure(panel, unit, "health", range(1, FULL_HEALTH + 1), "tens"),
            _figure(panel, unit, "armor", TAPPED_FIGURES),
            _figure(panel, unit, "attack", TAPPED_FIGURES) if yours else "",
            _states(panel, unit, _HERO_STATES),
        )
    drawing.show(*parts, look="panel")
    *_, weapon, power, ongoing = MY_FIELDS if yours else THEIR_FIELDS
    box(screen, weapon, "Weapon", "3/2, or a name")
    _power(screen, power)
    box(screen, ongoing, "Secrets and locations", "Names")
    if yours:
        box(screen, "spell", "Spell Damage", str(board.spell_damage if board else 0))
        box(screen, "mana", "Mana left", str(FULL_MANA))


def gear(panel: Panel, board: Scenario) -> None:
    """Your Hero Power, or a location or Secret of yours."""
    unit, card = editing.unit_of(board, panel.name), source_of(board, panel.name)
    assert card
    asked = _questions(panel, unit, card.questions)
    priced, used = (
        replace(unit, cost=card.cost if unit.cost is None else unit.cost),
        not unit.attacks,
    )
    toggle = partial(_change, panel, "attacks", int(used))
    drawing.show(
        panel.title(card.name),
        card_text(card, card.modelled_in_play),
        panel.move(card),
        asked.switches(),
        _figure(panel, priced, "cost", TAPPED_FIGURES) if panel.name == POWER else "",
        group("pushes", drawing.button("Already used", panel.key("used"), toggle, pressed=used)),
        look="panel",
    )
    asked.boxes()


def _namesakes(panel: Panel, card: Definition) -> str:
    screen = panel.screen
    others = meanings(editing.names_typed(screen.entry)[panel.name], Kind.MINION)
    if len(others) < 2:
        return ""
    names = {each.name: each.name for each in others}
    rename = partial(screen.adjust, "naming a minion", editing.with_minion_named, panel.name)
    return drawing.choices("Did you mean", panel.key("namesake"), names, card.name, rename)


def _figure(panel: Panel, unit: Unit, field: str, offered: range, look: str = "") -> str:
    choose = partial(_change, panel, field)
    return drawing.numbers(
        field.title(), panel.key(field), offered, getattr(unit, field), choose, look
    )


def _states(panel: Panel, unit: Unit, offered: Iterable[str]) -> str:
    def switch(state: str) -> str:
        held = bool(getattr(unit, state))
        toggle = partial(_change, panel, state, int(not held) if state == "shield" else not held)
        return drawing.button(STATES[state], panel.key(state), toggle, pressed=held)

    hidden = _ONLY_YOURS if Pool.ENEMIES.holds(panel.name) else ()
    return group("pushes states", *(switch(state) for state in offered if state not in hidden))


def _questions(panel: Panel, unit: Unit, keys: Iterable[str]) -> Questions:
    given = dict(unit.answers)

    def answer(key: str, text: str) -> None:
        answers = given | {key: whole("The answer", text, 0)}
        _change(panel, "answers", tuple(sorted(answers.items())))

    return Questions(panel, {key: str(given.get(key, "")) for key in keys}, answer)


def _power(screen: Screen, field: str) -> None:
    labels = {"": "None"} | {
        write_name(power, Kind.POWER): f"{hero_class}: {power}"
        for hero_class, power in HERO_POWERS.items()
    }
    shown = getattr(screen.entry, field)
    control(
        st.selectbox,
        "Hero Power",
        dict.fromkeys((*labels, shown)),
        key=f"board_{field}",
        shows=shown,
        edit=lambda text: screen.adjust("the Hero Power", editing.with_text, field, text or ""),
        format_func=lambda text: labels.get(text, text),
        accept_new_options=True,
    )


def _change(panel: Panel, field: str, value: Any) -> None:
    panel.screen.adjust("the edit", editing.with_unit_changed, panel.name, {field: value})
