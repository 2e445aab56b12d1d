"""The catalogue as a whole: what was released stays, and every definition can be played."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks.turns import DECKS, is_modelled, slots
from engine.board import board_odds
from engine.board.cards.library import BLANK, entries, find, questions, related, search, table
from engine.board.catalog import catalog, find_card
from engine.board.coaching.wording import choices_of
from engine.board.reading.schema import read_card
from engine.board.rules.conversion import position_of
from engine.board.rules.game import Game
from engine.board.rules.moves import END_TURN, playable, ways_to_play
from engine.board.rules.resolution import Effort, sample, started
from engine.paths import ROOT
from tests.engine.board.boards import board, minion
from tests.engine.board.scenarios import typed
from tests.support import FIXTURES, real_file, reference

RELEASED = json.loads((FIXTURES / "released/b6823c9/card_effects.json").read_text("utf-8"))
CORRECTED = {"Disguised Watchman", "Show of Force", "Flames of Infinity"}
SCRIPTED = [name for name, row in table().items() if row.read or name in entries()]
MADE_BY_THE_PARSER = {
    "do",
    "where",
    "union",
    "pick_random",
    "pick_all_but",
    "pick_number",
    "picked",
}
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


def test_every_released_card_keeps_its_damage():
    assert len(RELEASED) == 312
    changed = set()
    for old in RELEASED:
        card = read_card(old["effect"] | {"card": old["name"], "cost": old["cost"]})
        if damage_of(find_card(old["name"]).card) != damage_of(card):
            changed.add(old["name"])
    assert changed == CORRECTED
    partly = {old["name"] for old in RELEASED if not find(old["name"]).modelled_in_hand}
    assert partly == {"Annihilation", "Follow the Fuse"}
    assert all(find(name).plays for name in partly)


def test_the_manual_has_every_word_of_the_language():
    manual = (ROOT / "docs" / "cards.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    words = {word for name in SCRIPTED for word in find(name).words if word.isidentifier()}
    assert words - documented <= MADE_BY_THE_PARSER


def test_every_question_has_a_wording_and_every_choice_a_name():
    cards = list(map(find, SCRIPTED))
    assert {key for card in cards for key in card.questions} == questions().keys()
    for card in (card for card in cards if len(card.plays) > 1):
        assert not any("first choice" in name for name in choices_of(card)), card.name
        assert len(choices_of(card)) == len(card.plays)


def test_a_card_makes_only_cards_that_the_table_has():
    made = related(*map(find, SCRIPTED)) - {BLANK}
    assert [card.name for card in made if not card.text and not card.modelled_in_play] == []


@pytest.mark.slow
def test_every_script_runs_from_the_hand_and_when_it_dies_on_either_side():
    luck = Random(0)
    scripts = {(card.kind, card.phrases): card for card in map(find, SCRIPTED)}
    for card in scripts.values():
        answers = {key: min(questions()[key].most, 4) for key in card.questions}
        body = {"abilities": card.name, "health": 2, "answers": answers}
        row = [minion("5/9"), minion("Faerie Dragon"), *([body] if card.kind == "minion" else [])]
        power = {"power": card.name} if card.kind == "power" else {}
        hand = {"play": card.name, "cost": 0, "answers": answers}, "Moonfire", "Hellfire"
        sides = {"enemy": {"minions": row}, "friendly": {"minions": row, **power}}
        position = position_of(board("30", "30", *hand[card.kind == "power" :], **sides))
        for _ in range(3):
            game = Game(position)
            moves = (move for unit in playable(game) for move in ways_to_play(game, unit, False))
            position = sample(started(position, next(moves, END_TURN)), luck, Effort())
        assert all(body.health > 0 for body in (*position.mine, *position.theirs)), card.name


def test_nine_tenths_of_standard_decks_are_modelled():
    played = slots(real_file(DECKS))
    assert sum(played[name] for name in played if is_modelled(name)) / played.total() >= 0.9


@pytest.mark.parametrize(
    ("letters", "name"), [("belcher", "Sludge Belcher"), ("fireb", "Fireball"), ("cthun", "C'Thun")]
)
def test_a_few_letters_find_a_card(letters, name):
    assert search(letters)[0].name == name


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
