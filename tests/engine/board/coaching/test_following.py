"""The best line in words, and following it move by move."""

from dataclasses import replace

import pytest

from engine import InputError
from engine.board import Action
from engine.board.coaching.advice import GLANCE, STUDY, advise
from engine.board.coaching.following import as_it_stands, course_of, making, rewinding, seeing
from tests.engine.board.scenarios import entry


def advice(typed, budget=STUDY):
    return advise(course_of(typed), budget)


def played(typed):
    return making(typed, *advice(typed).best.steps)


def saw(typed, words):
    [option] = [each for each in course_of(typed).question.options if each.words == words]
    return seeing(typed, option.seen)


@pytest.mark.parametrize(
    ("typed", "goal", "chance", "words"),
    [
        (
            entry("2/3t 1 1", "Arcane Missiles", mine="3/2"),
            "clear",
            11 / 18,
            "Attack the 2/3 with your 3/2, then Arcane Missiles",
        ),
        (entry("1/7t", hero="3", mine="3/2"), "clear", 0, ""),
        (entry("5/5 " * 7, "Brawl", "Fireball"), "clear", 1, "Brawl, then Fireball on the 5/5"),
        (entry("2/2 3/3", "Brawl", "Fireball"), "clear", 1, "Brawl, then see what happens"),
        (
            entry("", "Hellfire", "Fireball", hero="3", me="3"),
            "lethal",
            1,
            "Fireball on their hero",
        ),
        (
            entry("9/9", hero="4", mine="2/1 2/1"),
            "lethal",
            1,
            "Attack their hero with your left 2/1 and your right 2/1",
        ),
        (entry("1 9", power="fireblast", goal="e0"), "e0", 1, "Fireblast on the 1-Health minion"),
        (entry("2 2", "Starfall"), "clear", 1, "Starfall (2 damage to all enemy minions)"),
    ],
)
def test_the_best_line_in_words(typed, goal, chance, words):
    found = advice(typed)
    assert (found.goal, found.best.words, found.best.exact) == (goal, words, True)
    assert found.best.chance == pytest.approx(chance)


def test_what_happened_leads_to_the_next_move():
    typed = played(entry("2/2 3/3 4/4", "Brawl", "Fireball"))
    options = course_of(typed).question.options
    assert sorted(each.words for each in options) == [f"The {n}/{n} lives" for n in (2, 3, 4)]
    assert advice(typed).best.chance == 1
    typed = saw(typed, "The 3/3 lives")
    assert advice(typed).best.words == "Fireball on the 3/3"
    now = as_it_stands(typed)
    assert (now.enemy, now.mana, now.card) == ("3/3", "5", ("Fireball",))


def test_many_results_are_narrowed_one_unit_at_a_time():
    start = making(entry("2 3 4 1", "Cinderstorm"), Action("h0"))

    def ends(typed, chance):
        if not (question := course_of(typed).question):
            yield course_of(typed).now, chance
            return
        assert len(question.options) <= 9
        for option in question.options:
            yield from ends(seeing(typed, option.seen), chance * option.chance)

    reached = dict(ends(start, 1))
    assert reached == pytest.approx(
        {r.scenario: r.chance for r in course_of(start).made[0].results}
    )


def test_my_own_line_stands_beside_the_best():
    typed = making(entry("1 1d 2", "Arcane Missiles", "Arcane Explosion"), Action("h0"))
    found = advice(typed)
    assert found.at_start.words == "Arcane Explosion, then Arcane Missiles"
    assert (found.at_start.chance, found.own.chance) == pytest.approx((0.6111, 0.3264), abs=1e-4)
    while question := course_of(typed).question:
        typed = seeing(typed, question.options[0].seen)
    assert advice(typed).own == found.own  # luck changes the chance from here, not the line's merit


def test_a_minion_that_is_the_goal_is_followed():
    typed = making(entry("1 6", "Fireball", power="fireblast", goal="e1"), Action("power", "e0"))
    assert advice(typed).best.words == "Fireball on the 6-Health minion"
    assert advice(typed).at_start.chance == advice(played(typed)).at_start.chance == 1


def test_a_loss_on_the_way_fails_a_safe_clear():
    typed = entry(
        "1", "Custom missiles~n:1~pool:all_minions", "Fireball", mine="1", goal="safe_clear"
    )
    assert advice(making(typed, Action("h0"))).own.chance == 0.5


def test_a_poor_roll_is_rewound_once():
    typed = played(entry("1", "Custom missiles~n:1~rewind:1"))
    assert advice(typed).best.chance == pytest.approx(0.75)
    missed = saw(typed, "The 1-Health minion lives")
    assert advice(missed).should_rewind
    assert not advice(saw(typed, "The 1-Health minion dies")).should_rewind
    again = rewinding(missed)
    assert advice(again).best.chance == pytest.approx(0.5)
    assert not advice(saw(again, "The 1-Health minion lives")).should_rewind


def test_a_card_that_is_not_modelled_is_never_exact():
    best = advice(entry('"Newest Minion":3/3', "Fireball")).best
    assert (best.chance, best.ignored, best.exact) == (1, ("Newest Minion",), False)


def test_the_deck_counts_only_when_something_draws():
    deck = ("Fireball", "Newest Spell")
    assert advice(entry("2", "Frostbolt", deck=deck)).best.exact
    assert advice(entry("6", "Novice Engineer", deck=deck)).best.chance == 0.5


def test_a_search_past_its_budget_is_not_proved():
    cards = ("Arcane Missiles", "Cinderstorm", "Avenging Wrath")
    assert not advice(entry("2 3 1 2 1", *cards, mine="1/1 2/2"), GLANCE).proved


def test_too_many_results_give_a_board_that_says_it_is_a_guess():
    typed = making(entry("2 3 4 5 6 7 8", "Volcano", mine="2 3 4 5 6 7 8"), Action("h0"))
    assert course_of(typed).guessed
    assert not course_of(typed).question


@pytest.mark.parametrize("move", ["h5", "f0>e0", "h0|e0=7", "?", "h0>e9"])
def test_a_move_that_cannot_be_made_gets_a_sentence_and_keeps_the_board(move):
    typed = entry("1", "Arcane Missiles", move=(move,))
    with pytest.raises(InputError):
        course_of(typed)
    assert as_it_stands(typed) == replace(typed, move=())
