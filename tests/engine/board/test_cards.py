"""The shipped cards, and the script that reads them from card text."""

import json
from dataclasses import replace

import pytest

from engine.board import board_odds
from engine.board.cards.library import find
from engine.board.catalog import catalog, find_card
from engine.board.reading.schema import read_card
from tests.engine.board.scenarios import typed
from tests.support import FIXTURES, reference

RELEASED = json.loads((FIXTURES / "released/b6823c9/card_effects.json").read_text("utf-8"))
CORRECTED = {"Disguised Watchman", "Show of Force", "Flames of Infinity"}
REAL = {name: printed for name, printed in catalog().items() if not printed.custom}
REFERENCE_CARDS = {
    effect["card"]: effect
    for case in reference("board")["cases"]
    for effect in case["effects"]
    if effect["card"] in REAL
}


def damage_of(card):
    """Whether a destroy effect is a spell changes no damage."""
    effects = (replace(e, spell=False) if e.op == "destroy" else e for e in card.effects)
    return replace(card, effects=tuple(effects))


def test_every_released_card_keeps_its_damage_and_is_modelled_in_full():
    assert len(RELEASED) == 312
    changed = set()
    for old in RELEASED:
        card = read_card(old["effect"] | {"card": old["name"], "cost": old["cost"]})
        if damage_of(find_card(old["name"]).card) != damage_of(card):
            changed.add(old["name"])
        assert find(old["name"]).modelled_in_hand, old["name"]
    assert changed == CORRECTED


@pytest.mark.parametrize("name", REFERENCE_CARDS)
def test_cards_agree_with_the_reference_cases(name):
    assert damage_of(REAL[name].card).effects == damage_of(read_card(REFERENCE_CARDS[name])).effects


def test_every_card_changes_some_board():
    untouched = board_odds(typed("1 3", mine="2")).health
    for name in catalog():
        assert board_odds(typed("1 3", name, mine="2")).health != untouched, name


def test_no_markup_is_left_in_any_text():
    for printed in REAL.values():
        assert not set(printed.text + printed.condition) & set("<>[]{}$#@&~|_\n")


@pytest.mark.parametrize(
    ("name", "condition"),
    [
        ("Bone Flurry", "Not counted: If a friendly minion died this turn, deal 3 more."),
        ("Aessina", "Assumes: its condition is met."),
        ("Backstab", "Assumes: its condition is met."),
        ("Sporegnasher", "Assumes: Deathrattle."),
        ("Mad Bomber", ""),
    ],
)
def test_conditions_are_flagged(name, condition):
    assert REAL[name].condition == condition


def test_a_card_that_names_a_hero_cannot_be_aimed():
    odds = board_odds(typed("1", "Flame Imp", "Mind Blast", "Spirit Bomb"))
    assert (odds.health["enemy_hero"], odds.health["friendly_hero"]) == ({25: 1}, {23: 1})
    assert not any(REAL[name].card.aimed for name in ("Flame Imp", "Mind Blast", "Steady Shot"))


def test_only_spells_gain_spell_damage():
    def face_damage(name):
        [left] = board_odds(typed("", name, spell="2")).health["enemy_hero"]
        return 30 - left

    assert [face_damage(name) for name in ("Fireball", "Fire Elemental", "Fireblast")] == [8, 4, 1]
