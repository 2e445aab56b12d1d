"""Each edit of the board and the hand, and my deck."""

import pytest

from engine import InputError
from engine.board.cards.definition import Kind
from engine.board.cards.library import find
from engine.board.coaching import editing
from engine.board.coaching.my_deck import HERO_POWERS, MyDeck
from engine.hearthstone.classes import CLASSES
from tests.engine.board.scenarios import DECK_CODE, entry

AIMED = entry("2 3/4 5", "Fireball~at:e1", "Frostbolt~at:e2", goal="e2")


def targets(typed):
    return [(card.name, typed.board().units[card.target].health) for card in typed.scenario().cards]


@pytest.mark.parametrize(
    "after",
    [
        editing.without_minion(AIMED, "e0"),
        editing.with_text(AIMED, "enemy", "3/4 5"),
        editing.with_text(AIMED, "enemy", "7 7 2 3/4 5"),
        editing.with_text(AIMED, "enemy", "2 1/4t 5"),
        editing.with_text(AIMED, "mine", "1"),
    ],
)
def test_targets_and_the_goal_stay_with_their_minions(after):
    assert targets(after) == [("Fireball", 4), ("Frostbolt", 5)]
    assert after.board().units[after.goal].health == 5


@pytest.mark.parametrize(
    "after", [editing.without_minion(AIMED, "e2"), editing.with_text(AIMED, "enemy", "2 3/4")]
)
def test_a_deleted_target_is_not_replaced_by_another(after):
    assert (targets(after), after.goal) == ([("Fireball", 4)], "")


def test_taps_write_what_could_have_been_typed():
    typed = editing.with_minion(entry("sludge belcher"), "e")
    for changes in ({"attack": 3}, {"health": 2}, {"taunt": True}):
        typed = editing.with_unit_changed(typed, "e1", changes)
    typed = editing.with_unit_changed(typed, "enemy_hero", {"health": 12, "armor": 3})
    assert (typed.enemy, typed.hero) == ("sludge belcher 3/2t", "12+3")
    renamed = editing.with_minion_named(entry("acolyte:1/2"), "e0", "Acolyte of Pain")
    assert renamed.enemy == "AcolyteOfPain:1/2"


def test_a_deck_is_read_from_what_the_game_copies():
    deck = MyDeck.read(f"### Tempo\n# Class: Mage\n#\n{DECK_CODE}\n#\n# To use this deck")
    assert (deck.title, deck.power, len(deck.cards)) == ("Tempo", "Fireblast", 30)
    for text, message in (("hello", "no deck code"), (DECK_CODE[:20], "cut short")):
        with pytest.raises(InputError, match=message):
            MyDeck.read(text)


def test_every_class_has_a_hero_power_that_is_modelled():
    assert all(find(HERO_POWERS[name], Kind.POWER).plays for name in CLASSES)


def test_the_deck_keeps_count_of_what_is_left():
    deck = MyDeck.read(DECK_CODE)
    drawn = editing.with_card(editing.blank(deck), "Fireball")
    assert drawn.left_in_deck.count("Fireball") == 1
    assert editing.without_card(drawn, 0, deck) == editing.blank(deck)
    gone = editing.with_one_fewer(drawn, "Fireball", deck)
    assert len(gone.left_in_deck) == 28
    assert editing.with_one_fewer(gone, "Fireball", deck) == drawn
