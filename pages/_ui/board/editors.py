"""The panel under the hand for whatever was tapped: its move, and what can be changed about it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.board import Action, Scenario
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.library import find, questions
from engine.board.coaching import editing
from engine.board.coaching.following import making
from engine.board.coaching.my_deck import HERO_POWERS
from engine.board.coaching.results import open_actions, places_matter, prices
from engine.board.coaching.wording import choices_of, source_of, unit_words
from engine.board.reading.card_names import meanings, write_name
from engine.board.reading.held_cards import COST, TARGET, UNPLAYED, HeldCard, Setting, settings
from engine.board.reading.notation import ANSWER, LETTERS
from engine.board.reading.typed_board import MY_FIELDS, THEIR_FIELDS, whole
from engine.board.rules.conversion import POWER
from engine.board.scenario import FRIENDLY_HERO, FULL_HEALTH, FULL_MANA, Pool, Unit
from pages._ui.board.entry import MEANINGS, box
from pages._ui.board.screen import Pick, Screen
from pages._ui.board.words import unit_name
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest
from pages._ui.text import plain

_TAPPED_FIGURES, _TAPPED_HEALTH = range(11), range(1, 12)
"""Larger ones are typed."""
_HERO_STATES = ("shield", "immune", "frozen", "attacked")
_ONLY_MINE = ("asleep", "attacked", "rush", "charge")
_POOLS = {
    Pool.ENEMIES: "All enemies",
    Pool.ENEMY_MINIONS: "Enemy minions",
    Pool.FRIENDLY_MINIONS: "My minions",
    Pool.ALL_MINIONS: "All minions",
    Pool.ALL_CHARACTERS: "All characters",
}


def editor(screen: Screen, pick: Pick) -> None:
    name, board = pick.action.source, None
    with suppress(InputError):  # the answer has said what is wrong
        board = screen.entry.board()
    with st.container(border=True, gap="xsmall", key="board_editor"):
        if name.startswith("h"):
            _card(screen, pick, board)
        elif name.endswith("hero"):
            _hero(screen, pick, board)
        elif board is None:
            _title(screen, "Mend the line above first")
        elif name in board.units:
            _minion(screen, pick, board)
        elif name in prices(board):
            _gear(screen, pick, board)
        else:
            _title(screen, "That minion has gone")


def _title(
    screen: Screen, title: str, removals: Mapping[str, Callable[[], None]] | None = None
) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xxsmall"):
        st.markdown(f"**{plain(title[:60])}**", width="stretch")
        for label, remove in (removals or {}).items():
            button(label, remove, key=screen.key(label), size="small")
        button("Close", partial(screen.set_pick, None), key="board_close", size="small")


def _minion(screen: Screen, pick: Pick, board: Scenario) -> None:
    name = pick.action.source
    unit = board.units[name]
    remove = screen.typed.action(editing.without_minion, name)
    _title(screen, unit_name(board, name), {"Remove": remove})
    _move(screen, pick, None)
    if unit.abilities:
        card = find(unit.abilities, Kind.MINION)
        _text(card, card.modelled_in_play)
        _namesakes(screen, name, card)
        _unit_questions(screen, name, unit, card)
    _figure(screen, name, unit, "attack", _TAPPED_FIGURES)
    _figure(screen, name, unit, "health", _TAPPED_HEALTH)
    theirs = Pool.ENEMIES.holds(name)
    _states(screen, name, unit, [s for s in LETTERS.values() if not (theirs and s in _ONLY_MINE)])
    if theirs and not unit.dormant:
        aim = screen.typed.action(editing.with_goal, name)
        button("Find a line that kills it", aim, key=screen.key(f"kill_{name}"), width="stretch")


def _namesakes(screen: Screen, name: str, card: Definition) -> None:
    others = meanings(editing.names_typed(screen.entry)[name], Kind.MINION)
    if len(others) > 1:
        control(
            st.pills,
            "Did you mean",
            [each.name for each in others],
            key=_key(screen, name, f"namesake_{digest(others[0].name)}"),
            shows=card.name,
            edit=partial(screen.adjust, editing.with_minion_named, name),
            format_func=plain,
            required=True,
            label_visibility="collapsed",
        )


def _hero(screen: Screen, pick: Pick, board: Scenario | None) -> None:
    """Its boxes stay while they cannot be read, so that they can be mended."""
    name = pick.action.source
    mine = name == FRIENDLY_HERO
    *_, weapon, power, ongoing = MY_FIELDS if mine else THEIR_FIELDS
    _title(screen, "Your hero" if mine else "Their hero")
    with st.container(gap="xsmall"):
        if board:
            unit = board.units[name]
            _move(screen, pick, None)
            _figure(screen, name, unit, "health", range(1, FULL_HEALTH + 1))
            _figure(screen, name, unit, "armor", _TAPPED_FIGURES)
            if mine:
                _figure(screen, name, unit, "attack", _TAPPED_FIGURES)
            _states(screen, name, unit, _HERO_STATES if mine else _HERO_STATES[:-1])
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        box(screen, weapon, "Weapon", "3/2, or a name")
        _power(screen, power)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        box(screen, ongoing, "Secrets and locations", "Names")
        if mine:
            box(screen, "spell", "Spell Damage", str(board.spell_damage if board else 0), width=92)
            box(screen, "mana", "Mana left", str(FULL_MANA), width=68)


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
        edit=lambda text: screen.adjust(editing.with_text, field, text or ""),
        format_func=lambda text: labels.get(text, text),
        accept_new_options=True,
    )


def _gear(screen: Screen, pick: Pick, board: Scenario) -> None:
    """My Hero Power, or a location or Secret of mine."""
    name = pick.action.source
    unit, card = editing.unit_of(board, name), source_of(board, name)
    assert card
    _title(screen, card.name)
    _text(card, card.modelled_in_play)
    _move(screen, pick, card)
    _unit_questions(screen, name, unit, card)
    if name == POWER:
        _figure(screen, name, replace(unit, cost=unit.cost or card.cost), "cost", _TAPPED_FIGURES)
    control(
        st.toggle,
        "Already used",
        key=_key(screen, name, "used"),
        shows=not unit.attacks,
        edit=lambda used: _change(screen, name, attacks=int(not used)),
    )


def _card(screen: Screen, pick: Pick, board: Scenario | None) -> None:
    name, course = pick.action.source, screen.course
    place = int(name[1:])
    held = screen.entry.hand[place]
    removals = {"Remove": screen.typed.action(editing.without_card, place, screen.deck)}
    if screen.entry.deck:  # it does not go back to the deck
        removals = {"Used up": screen.typed.action(editing.without_card, place)} | removals
    _title(screen, held.title, removals)
    card = find(held.title) if held.is_real else None
    if card:
        _text(card, card.modelled_in_hand)
    elif held.printed:
        st.caption(plain(held.printed.text))
    _move(screen, pick, source_of(course.now, name) if course else None)
    edit = partial(screen.adjust, editing.with_card_edited, place)
    for key in card.questions if card else ():
        _question(screen, name, key, held.get(ANSWER + key, ""), partial(edit, ANSWER + key))
    cost = prices(course.now)[name] if course else None
    _numbers(screen, name, "Cost", cost, _TAPPED_FIGURES, lambda n: edit(COST, str(n)))
    with st.expander("Numbers, order and target", expanded=not card):
        if held.printed:
            _damage(screen, name, held, settings(held.printed))
        _in_order(screen, place, held, board)


def _text(card: Definition, modelled: bool) -> None:
    if card.text or not modelled:
        st.caption(plain(card.text) + ("" if modelled else " :orange[**Not modelled.**]"))


def _move(screen: Screen, pick: Pick, card: Definition | None) -> None:
    """The choices that come before a target, then a button or a word on what to tap."""
    course, action = screen.course, pick.action
    if not course or course.question:
        return
    now = course.now
    moves = [each for each in open_actions(course.now) if each.source == action.source]
    if card and len(card.plays) > 1 and moves:
        _option(screen, pick, "choice", dict(enumerate(choices_of(card))))
    if any(each.place is not None for each in moves) and places_matter(now):
        lefts = range(len(now.friendly.minions))
        places = {k: f"Left of {unit_words(now, f'f{k}')}" for k in lefts}
        _option(screen, pick, "place", {**places, None: "On the right"})
    if action in moves:
        play = screen.typed.action(making, action)
        button("Play it", play, key=screen.key(f"play_{action}"), type="primary", width="stretch")
    elif pick.aiming and any(replace(each, target=None) == action for each in moves):
        verb = "attack" if action.source in now.units else "play it"
        st.markdown(f":green[To {verb}, tap a ringed target.]")
    elif action.source not in now.units:
        st.markdown(":gray[It cannot be played now.]")


def _option(screen: Screen, pick: Pick, field: str, labels: dict[Any, str]) -> None:
    values = list(labels)

    def choose(index: int) -> None:
        changes: dict[str, Any] = {field: values[index]}
        screen.set_pick(replace(pick.action, **changes), aiming=True)

    control(
        st.pills,
        field.title(),
        range(len(values)),
        key=_key(screen, pick.action.source, f"{field}_{digest(labels)}"),
        shows=values.index(getattr(pick.action, field)),
        edit=choose,
        format_func=lambda index: plain(labels[values[index]]),
        required=True,
        label_visibility="collapsed",
    )


def _figure(screen: Screen, name: str, unit: Unit, field: str, offered: Iterable[int]) -> None:
    def edit(number: int) -> None:
        _change(screen, name, **{field: number})

    _numbers(screen, name, field.title(), getattr(unit, field), offered, edit)


def _numbers(
    screen: Screen,
    name: str,
    label: str,
    shown: int | None,
    offered: Iterable[int],
    edit: Callable[[Any], None],
) -> None:
    control(
        st.pills,
        label,
        sorted({*offered, *([] if shown is None else [shown])}),
        key=_key(screen, name, f"figure_{label}"),
        shows=shown,
        edit=edit,
        required=True,
    )


def _states(screen: Screen, name: str, unit: Unit, offered: Iterable[str]) -> None:
    offered = list(offered)
    held = [state for state in offered if getattr(unit, state)]

    def edit(chosen: list[str]) -> None:
        changes: dict[str, Any] = {state: state in chosen for state in {*held} ^ {*chosen}}
        _change(screen, name, **changes | {k: int(v) for k, v in changes.items() if k == "shield"})

    control(
        st.pills,
        "Keywords",
        offered,
        key=_key(screen, name, "states"),
        shows=held,
        edit=edit,
        selection_mode="multi",
        format_func=MEANINGS.get,
        label_visibility="collapsed",
    )


def _unit_questions(screen: Screen, name: str, unit: Unit, card: Definition) -> None:
    def edit(key: str, text: str) -> None:
        answers = dict(unit.answers) | {key: whole("The answer", text, 0)}
        _change(screen, name, answers=tuple(sorted(answers.items())))

    for key in card.questions_in_play if card.kind is Kind.MINION else card.questions:
        _question(screen, name, key, str(dict(unit.answers).get(key, "")), partial(edit, key))


def _question(
    screen: Screen, name: str, key: str, answer: str, edit: Callable[[Any], None]
) -> None:
    """Nothing is chosen until the player answers, and the headline says what it assumed."""
    question = questions()[key]
    draw = partial(control, key=_key(screen, name, f"ask_{key}"))
    if question.is_switch:
        labels = {"0": "No", "1": "Yes"}
        draw(
            st.pills,
            plain(question.wording),
            labels,
            shows=answer if answer in labels else None,
            edit=edit,
            format_func=labels.get,
            required=True,
        )
    else:
        label = plain(question.wording)
        draw(
            st.text_input, label, shows=answer, edit=lambda text: edit(text or "0"), placeholder="0"
        )


def _damage(screen: Screen, name: str, held: HeldCard, offered: list[Setting]) -> None:
    """Numbers are typed as text, so that a slip is refused and never run together."""

    def edit(setting: Setting, value: object) -> None:
        text = str(int(value) if isinstance(value, bool) else value).strip()
        changed = None if text in ("", setting.printed) else text
        screen.adjust(editing.with_card_edited, int(name[1:]), setting.key, changed)

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for setting in offered:
            text = held.get(setting.key, setting.printed)
            draw = partial(
                control, key=_key(screen, name, setting.key), edit=partial(edit, setting)
            )
            if setting.kind == "switch":
                draw(st.toggle, setting.label, shows=text == "1")
            elif setting.kind == "pool":
                pool = Pool(text) if text in list(Pool) else None
                draw(
                    st.pills,
                    setting.label,
                    Pool,
                    shows=pool,
                    required=True,
                    format_func=_POOLS.get,
                    wrap=True,
                )
            else:
                draw(st.text_input, setting.label, shows=text, autocomplete="off", width=92)
    if held.is_real:
        st.caption("Damage may be a range, such as 3-6. An edited card does its damage alone.")


def _in_order(screen: Screen, place: int, held: HeldCard, board: Scenario | None) -> None:
    """Its part in the fixed line that the Odds, Health and Boards tabs are about."""
    name, edit = f"h{place}", partial(screen.adjust, editing.with_card_edited, place)
    with suppress(InputError):
        if board and held.played and (offered := held.targets(board)):
            card = held.in_order(board)
            control(
                st.pills,
                "Its target, when the cards are played in order",
                offered,
                key=_key(screen, name, f"target_{digest(offered)}"),
                shows=card and card.target,
                edit=partial(edit, TARGET),
                format_func=lambda target: plain(unit_name(board, target)),
                required=True,
            )
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        control(
            st.toggle,
            "Leave it out of that order",
            key=_key(screen, name, UNPLAYED),
            shows=not held.played,
            edit=lambda out: edit(UNPLAYED, "1" if out else None),
        )
        if place:
            button("Earlier", partial(_earlier, screen, place), key=screen.key("earlier"))


def _earlier(screen: Screen, place: int) -> None:
    screen.take(editing.with_card_earlier, place)
    screen.set_pick(Action(f"h{place - 1}"), aiming=True)


def _change(screen: Screen, name: str, **changes: Any) -> None:
    screen.adjust(editing.with_unit_changed, name, changes)


def _key(screen: Screen, name: str, what: str) -> str:
    """It changes when the name comes to mean something else."""
    entry = screen.entry
    rows = [len(getattr(entry, row).split()) for row in editing.ROWS.values()]
    return f"board_{what}_{name}_{digest(rows, [held.name for held in entry.hand])}"
