"""Their turn, my next one, and the draws that would help."""

from itertools import combinations

import pytest

from engine.board import Action
from engine.board.coaching.advice import STUDY, advise
from engine.board.coaching.editing import with_text
from engine.board.coaching.following import course_of, making
from engine.board.coaching.next_turns import answering, danger, next_turn
from engine.board.coaching.outs import outs_for
from tests.engine.board.scenarios import entry


@pytest.mark.parametrize(
    ("typed", "goal", "burst", "dies", "short"),
    [
        (entry("3/2 4/5", me="10"), None, 0, 0, 3),
        (entry("3/2 4/5", me="10"), None, 3, 1, 0),
        (entry("3/2 4/5", me="7", mine="0/3t"), None, 0, 0, 3),
        (entry("3/2w 4/5f", me="7+1", enemy_power="steady shot"), None, 0, 1, 0),
        (entry("3/2 4/5f", me="5"), None, 0, 0, 2),
        (entry("1/1", me="2+5"), None, 0, 0, 6),
        (entry("", me="5", enemy_weapon="3/2"), None, 0, 0, 2),
        (entry("5/1", "Arcane Missiles", me="5"), "clear", 0, 1 / 8, 0),
        (entry("5/1", "Fireball", me="5", hero="6"), "lethal", 9, 0, None),
        (entry("5/1", me="5i"), None, 9, 0, None),
    ],
)
def test_whether_they_can_kill_me(typed, goal, burst, dies, short):
    found = danger(typed.turn(), goal, burst, STUDY)
    assert (found.lethal.chance, found.short, found.proved) == (pytest.approx(dies), short, True)


def test_a_card_of_mine_that_is_not_modelled_is_named_in_their_turn_too():
    assert danger(entry("1/1", '"Newest"').turn(), "clear", 0, STUDY).lethal.ignored == ("Newest",)


def test_the_next_turn_carries_the_board_over():
    typed = entry("1/5 2/2f", "The Coin", "Chillwind Yeti", "Fireball", mine="3/2", mana="3")
    typed = making(typed, Action("f0", "e0"), Action("h0"), Action("h0"))
    after = next_turn(with_text(typed, "hero", "12"))
    assert (after.enemy, after.hero, after.mine) == ("1/2(5) 2/2", "12", "3/1(2) ChillwindYeti:4/5")
    assert (after.mana, after.card, after.move, after.fact) == ("4", ("Fireball",), (), ())


def test_a_random_end_of_turn_is_asked_about_first():
    ending = next_turn(entry("4/4", mine="ragnaros the firelord"))
    [kills] = [each for each in course_of(ending).question.options if "dies" in each.words]
    assert advise(course_of(ending), STUDY).prospects["clear"].chance == 0.5
    after = answering(ending, kills.seen)
    assert (after.enemy, after.hero, after.move) == ("", "", ())


def test_four_outs_in_seventeen_cards_with_two_draws():
    deck = ("Fireball*2", "Frostbolt*2", "Wisp*13")
    found = outs_for(entry("", hero="3", deck=deck).turn(), "lethal", STUDY)
    assert [(out.name, out.copies) for out in found.outs] == [("Fireball", 2), ("Frostbolt", 2)]
    assert (found.in_deck, round(found.chance_of_one(2), 3)) == (17, 0.426)
    assert outs_for(entry("", hero="3", deck=deck, mana="3").turn(), "lethal", STUDY).count == 2


def test_outs_that_need_luck_agree_with_every_pair_of_draws():
    worths = {"Arcane Missiles": 7 / 8, "Frostbolt": 1, "Wisp": 0}
    deck = ("Arcane Missiles", "Arcane Missiles", "Frostbolt", "Wisp", "Wisp", "Wisp")
    found = outs_for(entry("1", deck=deck).turn(), "clear", STUDY)
    pairs = [max(map(worths.get, pair)) for pair in combinations(deck, 2)]
    assert found.chance_of_goal(2) == pytest.approx(sum(pairs) / len(pairs))
    assert found.chance_of_one(9) == 1
