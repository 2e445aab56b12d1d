"""The shipped cards, and the script that reads them from card text."""

import json

import pytest
from hearthstone.cardxml import CardXML
from hearthstone.enums import CardSet, CardType, GameTag

from engine.board import board_odds
from engine.board.catalog import catalog
from engine.board.reading.schema import read_card
from scripts import card_effects
from scripts.card_corrections import LEFT_OUT, READ_AS
from scripts.card_patterns import read_text
from tests.engine.board.scenarios import typed
from tests.support import reference

REAL = {name: printed for name, printed in catalog().items() if not printed.custom}
REFERENCE_CARDS = {
    effect["card"]: effect
    for case in reference("board")["cases"]
    for effect in case["effects"]
    if effect["card"] in REAL
}


def test_the_catalog_is_full():
    assert sum(printed.standard for printed in REAL.values()) >= 120
    assert READ_AS.keys() <= REAL.keys()
    assert not LEFT_OUT.keys() & REAL.keys()
    assert len(REFERENCE_CARDS) >= 15


@pytest.mark.parametrize("name", REFERENCE_CARDS)
def test_cards_agree_with_the_reference_cases(name):
    effect = dict(REFERENCE_CARDS[name])
    if effect["op"] == "destroy":
        del effect["spell"]  # it has no damage to raise
    assert REAL[name].card.effects == read_card(effect).effects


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
        ("Aessina", "Assumes: If 20 friendly minions have died this game."),
        ("Sporegnasher", "Assumes: Deathrattle."),
        ("Backstab", "Assumes: a target that is undamaged."),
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


@pytest.mark.parametrize(
    "text",
    [
        "Deal $1 damage to all undamaged enemies.",
        "Deal $2 damage to all minions except Demons.",
        "Deal 4 damage to this minion.",
        "Destroy all minions with 5 or more Attack.",
        'Give a minion "Deathrattle: Deal 2 damage to all minions."',
    ],
)
def test_text_that_is_not_understood_gives_no_effect(text):
    assert read_text(text).effects == []


def printing(name, text, card_set=CardSet.CORE):
    card = CardXML(name)
    card.strings[GameTag.CARDNAME]["enUS"] = name
    card.strings[GameTag.CARDTEXT_INHAND]["enUS"] = text
    card.tags = {GameTag.COLLECTIBLE: 1, GameTag.CARD_SET: card_set, GameTag.COST: 3}
    card.tags[GameTag.CARDTYPE] = CardType.SPELL
    return card


def test_a_patch_carries_through_and_is_printed_for_checking(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(card_effects, "NOT_COLLECTIBLE", ())
    path = tmp_path / "effects.json"
    cards = {
        "a": printing("Chrono Daggers", "[x]<b>Rewind</b>\nThrow 4 knives that_deal $1 damage."),
        "b": printing("Unlisted", "Deal $1 damage.", CardSet.NAXX),
        "c": printing("Harmless", "Draw a card."),
    }
    card_effects.write_effects(cards, path)
    [written] = json.loads(path.read_text(encoding="utf-8"))
    assert written["text"] == "Rewind. Throw 4 knives that deal 1 damage."
    assert written["effect"] == {
        "op": "volley",
        "n": 4,
        "damage": 1,
        "pool": "enemies",
        "spell": True,
        "rewind": True,
    }
    assert "Check Chrono Daggers" in capsys.readouterr().out
    card_effects.write_effects(cards, path)
    assert "Check" not in capsys.readouterr().out
