"""Two ways in: plain data, and a URL."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.board import board_odds, legal_actions, read_scenario, solve_turn
from engine.board.catalog import catalog
from engine.board.reading.held_cards import HeldCard
from engine.board.reading.held_cards import settings as card_settings
from engine.board.reading.typed_board import EXAMPLE, LINK, TypedBoard
from tests.engine.board.scenarios import entry, random_scenario, typed
from tests.engine.properties import accepted

MISSILES = {"op": "split", "n": 3, "pool": "enemies"}
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.integers(0, 4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"enemy": {"hero": 0}}, "Enemy side: Health must be from 1 to 9,999, not 0"),
        ({"enemy": {"hero": 1.5}}, "whole number"),
        ({"enemy": {"hero": True}}, "whole number"),
        ({"enemy": {"hero": 1, "armor": 10_000}}, "Armor must be"),
        ({"enemy": {"hero": 1, "minions": [{"health": 1}] * 8}}, "7 minions at most, not 8"),
        (
            {"friendly": {"hero": 1, "minions": [{"health": 1, "sheild": True}]}},
            "no field “sheild”",
        ),
        ({"spell_damage": 100}, "Spell Damage must be from 0 to 99"),
        ({"effects": [MISSILES] * 11}, "10 cards at most"),
        ({"effects": [MISSILES | {"n": 10_000}]}, "Card 1: .* 1 to 200, not 10,000"),
        ({"effects": [MISSILES | {"n": 10**5000}]}, "1 to 200"),
        ({"effects": [MISSILES | {"n": 101, "times": 2}]}, "hits in all"),
        ({"effects": [MISSILES | {"pool": "face"}]}, "one of enemies"),
        ({"effects": [{"op": "split", "n": 3}]}, "needs “pool”"),
        ({"effects": [{"op": "area", "pool": "enemies", "damage": [3, 2]}]}, "low to high"),
        ({"effects": [{"op": "target", "damage": 1, "unit": "e0"}]}, "not on the board"),
        ({"effects": [{"op": "destroy", "pool": "all_minions"}]}, "either “n” or “keep”"),
    ],
)
def test_bad_data_gets_a_sentence(change, message):
    with pytest.raises(InputError, match=message):
        read_scenario({"enemy": {"hero": 30}, "effects": [MISSILES]} | change)


def containers(data):
    if isinstance(data, dict | list) and data:
        yield data
        for value in data.values() if isinstance(data, dict) else data:
            yield from containers(value)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([0, 1, 2.0, 9, True, []]) | JUNK)
def test_damaged_data_is_refused_or_solved_as_it_stands(seed, junk):
    random = Random(seed)
    data = random_scenario(random, cards=1)
    place = random.choice(list(containers(data)))
    place[random.choice(list(place) if isinstance(place, dict) else range(len(place)))] = junk
    scenario = accepted(read_scenario, data)
    given_healths = [data["enemy"]["hero"], *(each["health"] for each in data["enemy"]["minions"])]
    assert [unit.health for unit in (scenario.enemy.hero, *scenario.enemy.minions)] == given_healths
    assert len(scenario.cards) == len(data["effects"])
    assert_add_up(accepted(board_odds, scenario))


def assert_add_up(odds):
    assert (sum(odds.enemy_killed), odds.enemy_killed[-1]) == pytest.approx((1, odds.clear))
    assert odds.dies["enemy_hero"] == pytest.approx(odds.lethal)
    for name, healths in odds.health.items():
        assert (sum(healths.values()), healths.get(0, 0)) == pytest.approx((1, odds.dies[name]))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (entry("1 1 1 1 1 1 1 1"), "Their side: A side holds 7 minions at most, not 8; remove 1."),
        (entry("2 0"), "Health must be from 1 to 9,999, not 0, in “0”"),
        (entry("1", mine="3x"), "Your side: Cannot read “x” in “3x”; use d for"),
        (entry("3/2/1"), "Cannot read “3/2/1”; write it as in 3/2t"),
        (entry("3/2 t"), "Cannot read “t”; put keyword letters right after"),
        (entry("2 belchr"), "No minion has “belchr” in its name"),
        (entry("2~tant"), "no setting “tant”, in “2~tant”"),
        (entry("2~gains:Wisp.0"), "No card gives the text"),
        (entry("1", hero="2 4 1 2"), "Cannot read “2 4 1 2”"),
        (entry("1", spell="2 4 1 2"), "one whole number, not “2 4 1 2”"),
        (entry("1", "Fireball~damage:2 4 1 2"), "not “2 4 1 2”"),
        (entry("1", weapon="3"), "Attack/Durability"),
        (entry("1", power="firebolt"), "No Hero Power has “firebolt”"),
        (entry("3+2"), "use d for"),
        (entry("1", hero="30r"), r"use \+5 for Armor"),
        (entry("9 " * 250), "too long"),
        (entry("1", spell="two"), "Spell Damage must be one whole number"),
        (entry("1", "Firebal"), "no card named “Firebal”"),
        (entry("1", "Cinderstorm~n:10000"), "Cinderstorm: .* 1 to 200, not 10,000"),
        (entry("1", "Fireball~damage:lots"), "a number or a range"),
        (entry("1", "Fireball~colour:red"), "no setting “colour”"),
        (entry("1", *["Fireball"] * 11), "10 cards at most"),
    ],
)
def test_bad_typing_gets_a_sentence(bad, message):
    with pytest.raises(InputError, match=message):
        bad.scenario()


@pytest.mark.parametrize(
    ("in_full", "short"),
    [
        ("2/3 taunt, 3/1 Divine Shield rush 4", "2/3t 3/1du 4"),
        ("water elemental taunt yeti:4/2 frozen", "WaterElemental:t yeti:4/2f"),
        ("3/2~silenced taunt", "3/2t~silenced"),
        ("3/2 frozen crusher", "3/2 FrozenCrusher"),
        ("3/2 senjin shieldmasta", "3/2 senjin"),
        ("3/2, windfury", "3/2 WindfuryHarpy"),
    ],
)
def test_a_keyword_in_full_belongs_to_the_minion_before_it(in_full, short):
    assert entry(in_full).board() == entry(short).board()


def test_a_link_holds_the_whole_entry():
    full = entry(
        "3d 4",
        "Fireball~damage:7-9~at:e1",
        "Volcano~unplayed:1",
        hero="9+2",
        mine="1",
        me="5",
        spell="1",
        mana="7",
        goal="e1",
    )
    for each in (full, EXAMPLE, TypedBoard()):
        assert LINK.read(LINK.write(each)) == (each, [])
    assert not LINK.is_in({"utm_source": ["chat"]})
    [card] = full.scenario().cards
    assert (card.effects[0].damage, card.target) == ((7, 9), "e1")


EDITS = st.lists(
    st.tuples(
        st.sampled_from(
            ["n", "damage", "damage2", "pool", "times", "at", "keep", "pick", "cost", ""]
        ),
        st.sampled_from(["0", "1", "2-3", "3-2", "e0", "all_minions", "²", "9" * 20, ""])
        | st.text(max_size=3),
    ).map(lambda edit: "~{}:{}".format(*edit)),
    max_size=2,
).map("".join)
CARDS = st.tuples(st.sampled_from([*list(catalog())[-7:], "Sleet Storm", "swipe", "?"]), EDITS).map(
    "".join
)
TYPED = st.lists(st.sampled_from(["1", "2", "", "٣"]) | st.text(max_size=4), max_size=1)


@settings(max_examples=40)
@given(
    st.dictionaries(
        st.sampled_from(["enemy", "hero", "mine", "me", "spell", "mana", "goal"]), TYPED, max_size=2
    ),
    st.lists(CARDS, min_size=1, max_size=2),
)
def test_any_link_is_kept_and_then_solved_or_refused(lines, cards):
    linked = LINK.read(lines | {"card": cards})[0]
    assert LINK.read(LINK.write(linked))[0] == linked
    scenario, turn = accepted(linked.scenario), accepted(linked.turn)
    assert len(scenario.cards) == len(turn.held) == len(cards)
    assert_add_up(board_odds(scenario))
    assert set(solve_turn(turn, budget=100).steps[:1]) <= set(legal_actions(turn))


@given(st.lists(st.integers(1, 9), max_size=7), st.integers(1, 9), st.integers(0, 3))
def test_any_sound_link_gives_its_answer(healths, damage, spell):
    link = {
        "enemy": [" ".join(map(str, healths))],
        "spell": [str(spell)],
        "card": [f"Flamestrike~damage:{damage}"],
    }
    linked, notes = LINK.read(link)
    clears = max(healths, default=0) <= damage + spell
    assert not notes
    assert (
        board_odds(linked.scenario()).clear == solve_turn(linked.turn(), "clear").chance == clears
    )


def test_every_setting_reads_back_its_printed_value():
    board = typed("1", mine="1")
    for name, printed in catalog().items():
        edits = tuple((setting.key, setting.printed) for setting in card_settings(printed))
        assert HeldCard(name, edits).in_order(board).at(None) == printed.card


def test_a_target_that_left_the_board_gives_way_to_the_first_on_offer():
    assert typed("1z 2", "Fireball~at:e5").cards[0].target == "e1"
    assert typed("", "Fireball~at:e0").cards[0].target == "enemy_hero"
