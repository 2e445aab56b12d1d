"""The board notation, and any scenario as a link."""

from random import Random
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import legal_actions, read_scenario
from engine.board.cards.library import entries, find, table
from engine.board.coaching.results import results_of
from engine.board.links import read_link, write_link
from engine.board.reading.notation import read_hero, read_units, write_hero, write_unit
from engine.board.reading.typed_board import TypedBoard
from engine.board.rules.conversion import position_of
from engine.board.scenario import Unit
from tests.engine.board.boards import LETTERS
from tests.engine.board.scenarios import random_scenario
from tests.engine.properties import accepted


@pytest.mark.parametrize(
    ("line", "minions"),
    [
        ("", ()),
        ("2 2 1", (Unit(2), Unit(2), Unit(1))),
        ("3D,4r; ５", (Unit(3, shield=1), Unit(4, reborn=True), Unit(5))),
        ("1dd 1d3 2zi", (Unit(1, shield=2), Unit(1, shield=3), Unit(2, 0, 0, True, dormant=True))),
        ("3/2t 4/5d", (Unit(2, attack=3, taunt=True), Unit(5, attack=4, shield=1))),
        ("3/2(5)w", (Unit(2, attack=3, max_health=5, windfury=True, attacks=2),)),
        (
            "1/1a 1/1n",
            (Unit(1, attack=1, attacks=0, attacked=True), Unit(1, attack=1, asleep=True)),
        ),
    ],
)
def test_figures_and_letters(line, minions):
    assert read_units(line) == minions


@pytest.mark.parametrize(
    ("text", "hero"),
    [
        ("", Unit(30)),
        ("30 + 5", Unit(30, 5)),
        ("30+", Unit(30)),
        ("9a2di", Unit(9, 2, 1, immune=True)),
        ("2/21+5", Unit(21, 5, attack=2)),
    ],
)
def test_a_hero(text, hero):
    assert read_hero(text) == hero


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("3/2t 4/5d belcher 2", ["", "", "Sludge Belcher", ""]),
        ("Sludge Belcher water elem", ["Sludge Belcher", "Water Elemental"]),
        ("acolyte of pain:1/2 wisp wisp", ["Acolyte of Pain", "Wisp", "Wisp"]),
        ("sen’jin “Wisp” belcher3/2", ["Sen'jin Shieldmasta", "Wisp", "Sludge Belcher"]),
    ],
)
def test_names(line, names):
    assert [minion.abilities for minion in read_units(line)] == names


def test_a_name_brings_its_figures_and_a_colon_changes_them():
    card = find("Tirion Fordring")
    whole, hurt = read_units("tirion tirion:2-d")
    assert (whole.attack, whole.health, whole.taunt, whole.shield) == (
        card.attack,
        card.health,
        1,
        1,
    )
    assert (hurt.attack, hurt.health, hurt.max_health, hurt.shield) == (
        card.attack,
        2,
        card.health,
        0,
    )
    assert write_unit(hurt) == f"TirionFordring:{card.attack}/2-d"


def test_an_aura_is_added_only_to_figures_that_were_left_to_the_card():
    board = TypedBoard(enemy="stormwind champ, chillwind, chillwind:4/2 2/2").turn()
    assert [(each.attack, each.health) for each in board.enemy.minions[1:]] == [
        (5, 6),
        (4, 2),
        (2, 2),
    ]
    assert_comes_back(board)


def test_named_minions_give_their_spell_damage_unless_it_is_typed():
    assert TypedBoard(mine="kobold geo").board().spell_damage == 1
    assert TypedBoard(mine="kobold geo", spell="0").board().spell_damage == 0


LINES = st.tuples(
    st.sampled_from(["", "3", "12", "3/2"]),
    st.text('0123456789drizatnw+ ,-/²():~"', max_size=8) | st.text(max_size=8),
).map("".join)


@settings(max_examples=30)
@given(LINES.filter(str.strip))
def test_any_hero_is_refused_or_reads_back(line):
    hero = accepted(read_hero, line)
    assert read_hero(write_hero(hero)) == hero


@settings(max_examples=30)
@given(LINES.filter(str.strip))
def test_any_line_of_minions_is_refused_or_reads_back(line):
    assert_comes_back(accepted(TypedBoard(enemy=line).turn))


MINIONS = st.tuples(st.integers(0, 9_999), st.integers(1, 9_999), st.sets(st.sampled_from("tdrsi")))


@given(st.lists(MINIONS, max_size=7), st.sampled_from([" ", ",", ", ", ";  "]))
def test_any_sound_line_is_read(minions, gap):
    words = (f"{attack}/{health}{''.join(sorted(keys))}" for attack, health, keys in minions)
    assert read_units(gap.join(words)) == tuple(
        Unit(health, attack=attack, **{LETTERS[key]: 1 for key in keys})
        for attack, health, keys in minions
    )


def assert_comes_back(scenario):
    query = parse_qs(urlencode(write_link(scenario), doseq=True), keep_blank_values=True)
    assert position_of(read_link(query)) == position_of(scenario), query


def random_turn(random):
    """Real cards, of which most have text that is modelled, and some that the table lacks."""
    pool = [*entries(), *random.sample(list(table()), 200)]

    def names(kind, most):
        fitting = [name for name in pool if table()[name].kind in kind]
        return random.sample(fitting, random.randint(0, most))

    def side():
        minions = [
            {"abilities": name, "health": random.randint(1, 6)} for name in names("minion", 3)
        ]
        minions.append({"abilities": 'New "card" ~ 2', "health": 2, "rush": True})
        gear = dict(zip(["power"], names("power", 1), strict=False))
        for name in names("weapon", 1):
            gear["weapon"] = {"name": name, "durability": 2}
        return {"hero": 20, "minions": minions, "ongoing": names("location", 1), **gear}

    hand = [{"play": name} for name in (*names(("spell", "minion", "weapon"), 6), "Not a card~")]
    deck = names(("spell", "minion"), 2) * 2
    return read_scenario({"enemy": side(), "friendly": side(), "hand": hand, "deck": deck})


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_every_scenario_of_a_turn_comes_back_from_its_link(seed):
    random = Random(seed)
    scenario = random_turn(random)
    assert_comes_back(scenario)
    for _ in range(4):
        if actions := [action for action in legal_actions(scenario) if not action.answers]:
            scenario = random.choice(results_of(scenario, random.choice(actions))).scenario
            assert_comes_back(scenario)


@settings(max_examples=100)
@given(st.integers(0, 10**6))
def test_a_scenario_of_effects_comes_back_from_its_link(seed):
    assert_comes_back(read_scenario(random_scenario(Random(seed), rewinds=0.3)))


def test_an_edited_card_is_written_as_its_edits():
    edited = TypedBoard(card=("Arcane Missiles~n:5", "Custom volley")).turn()
    assert_comes_back(edited)
    assert not any("effects" in card for card in write_link(edited)["card"])
