from fractions import Fraction
from functools import cache
from itertools import product
from math import inf, isnan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.dominion import BuyOrder, Outlook, Position, advise, expected_points
from engine.dominion.exact.advisor import points_by_order
from engine.dominion.exact.policy import Policy
from tests.support import reference

CHANCES = st.sampled_from([Fraction(0), Fraction(1, 10), Fraction(1, 3), Fraction(3, 4), 1])
OUTLOOKS = st.builds(Outlook, CHANCES, CHANCES, CHANCES)


@st.composite
def positions(draw, most_left=4):
    left = st.integers(0, most_left)
    return Position(
        duchies=draw(st.integers(0, 8 - most_left)),
        dukes=draw(st.integers(0, 8 - most_left)),
        duchies_left=draw(left),
        dukes_left=draw(left),
        players=draw(st.integers(2, 4)),
    )


def twin(position, outlook):
    """For each first buy, the chance of each final holding: turn by turn, in fractions."""

    def mix(*branches):
        ends = {}
        for chance, branch in branches:
            for end, share in (branch() if chance else {}).items():
                ends[end] = ends.get(end, 0) + chance * share
        return ends

    @cache
    def buys(d, k, duchies, dukes):
        after = {"Duchy": (d + 1, k, duchies - 1, dukes), "Duke": (d, k + 1, duchies, dukes - 1)}
        return {
            card: mix(
                (outlook.end_chance, lambda state=state: {state[:2]: 1}),
                (1 - outlook.end_chance, lambda state=state: rivals(position.players - 1, *state)),
            )
            for card, state in after.items()
            if min(state) >= 0
        }

    @cache
    def rivals(to_move, d, k, duchies, dukes):
        if not to_move:
            return max(buys(d, k, duchies, dukes).values(), key=mean, default={(d, k): 1})
        duchy = outlook.duchy_chance if duchies else 0
        duke = (1 - duchy) * outlook.duke_chance if dukes else 0
        return mix(
            (duchy, lambda: rivals(to_move - 1, d, k, duchies - 1, dukes)),
            (duke, lambda: rivals(to_move - 1, d, k, duchies, dukes - 1)),
            (1 - duchy - duke, lambda: rivals(to_move - 1, d, k, duchies, dukes)),
        )

    return buys(position.duchies, position.dukes, position.duchies_left, position.dukes_left)


def mean(ends):
    return sum(chance * (3 * d + k * d) for (d, k), chance in ends.items())


@pytest.mark.parametrize("case", reference("dominion")["hazard"])
def test_known_expected_points(case):
    pile, known = case["pile"], case["expected_vp"]
    end, snipe = Fraction(case["end_chance"]), Fraction(case["snipe_chance"])
    start, outlook = Position(duchies_left=pile, dukes_left=pile, pile=pile), Outlook(end, snipe)
    by_order = points_by_order(start, outlook)
    assert known == pytest.approx(
        {
            "optimal": expected_points(pile, pile, float(end), float(snipe)),
            "greedy_tie_duke": by_order["Greedy"],
            "greedy_tie_duchy": Policy(start, outlook, BuyOrder(lead=4)).expected_points,
            "seven_first": by_order["Seven Duchies first"],
            "all_duchies_first": by_order["All Duchies first"],
        },
        abs=1e-8,
    )
    assert advise(start, outlook).expected_points == pytest.approx(known["optimal"], abs=1e-8)


@settings(max_examples=150)
@given(positions(), OUTLOOKS)
def test_advice_matches_the_twin(position, outlook):
    advice, ends = advise(position, outlook), twin(position, outlook)
    means = {card: mean(end) for card, end in ends.items()}
    assert {o.card: o.expected_points for o in advice.options} == pytest.approx(means)
    assert advice.buy == max(means, key=means.get, default=None)
    if len(means) == 2:
        assert advice.cost_of_other == pytest.approx(abs(means["Duchy"] - means["Duke"]), abs=1e-9)
    else:
        assert advice.cost_of_other is None
    final = ends.get(advice.buy, {(position.duchies, position.dukes): 1})
    assert {end: p for end, p in np.ndenumerate(advice.final) if p} == pytest.approx(final)
    for option in advice.options:
        assert option.expected_copies["Duchy"] == pytest.approx(
            sum(d * chance for (d, _), chance in ends[option.card].items())
        )


@given(positions(), OUTLOOKS, st.integers(0, 10))
def test_the_distribution_agrees_with_the_other_figures(position, outlook, provinces):
    advice = advise(position, outlook)
    scores, passing = advice.final_points, advice.passing(provinces)
    assert sum(scores.values()) == pytest.approx(1)
    assert sum(score * p for score, p in scores.items()) == pytest.approx(advice.expected_points)
    assert passing.chance == pytest.approx(sum(p for s, p in scores.items() if s > 6 * provinces))
    assert passing.by_turn[0] == (position.points > 6 * provinces)
    assert min(np.diff(passing.by_turn), default=0) > -1e-12
    assert max(points_by_order(position, outlook).values()) <= advice.expected_points + 1e-9


@settings(max_examples=15)
@given(positions(most_left=3), OUTLOOKS)
def test_each_cell_of_the_map_is_the_advice_for_that_holding(position, outlook):
    edges = advise(position, outlook).duchy_edge
    for (duchies, dukes), edge in np.ndenumerate(edges):
        there = Position(
            duchies=duchies,
            dukes=dukes,
            duchies_left=position.pile_size - position.rival_duchies - duchies,
            dukes_left=position.pile_size - position.rival_dukes - dukes,
            players=position.players,
        )
        values = {option.card: option.expected_points for option in advise(there, outlook).options}
        difference = values.get("Duchy", -inf) - values.get("Duke", -inf)
        assert edge == pytest.approx(difference, abs=1e-8, nan_ok=True)
    assert isnan(edges[-1, -1])


def test_a_best_buy_that_scores_no_more_now_secures_more_copies():
    """The page gives this as the reason."""
    outlooks = Outlook(0.1), Outlook(0.1, 0.75), Outlook(0.3, 0.3, 0.3), Outlook(0, 0.1, 0.75)
    patient_buys = 0
    for duchies, dukes, *left, outlook in product((2, 3, 4), (0, 1, 2), (1, 4), (1, 4), outlooks):
        position = Position(duchies=duchies, dukes=dukes, duchies_left=left[0], dukes_left=left[1])
        advice = advise(position, outlook)
        best, other = advice.options
        if advice.cost_of_other and best.points_now <= other.points_now:
            patient_buys += 1
            assert best.expected_copies[best.card] > other.expected_copies[best.card]
    assert patient_buys > 20


def test_a_rival_makes_a_duchy_worth_more_than_the_duke_that_scores_more():
    position = Position(duchies=5, duchies_left=2, dukes_left=8)
    assert advise(position, Outlook(0.1)).buy == "Duke"
    duchy, duke = advise(position, Outlook(0.1, duchy_chance=0.5)).options
    assert (duchy.card, duchy.points_now, duke.points_now) == ("Duchy", 3, 5)


def test_seven_duchies_and_four_dukes_pass_all_eight_provinces():
    passing = advise(Position(duchies_left=8, dukes_left=8), Outlook(0.1)).passing(8)
    assert (passing.points, passing.soonest) == (48, 11)
    assert passing.by_turn[10:12] == pytest.approx((0, 0.9**10))
    assert passing.chance == pytest.approx(0.9**10)


def test_drawing_level_is_not_passing():
    passing = advise(Position(duchies_left=2, dukes_left=0), Outlook(0)).passing(1)
    assert (passing.chance, passing.soonest) == (0, None)


def test_turns_left_are_the_average_number_of_buys():
    advice = advise(Position(duchies_left=40, dukes_left=40, pile=40), Outlook.lasting(4))
    assert sum(advice.options[0].expected_copies.values()) == pytest.approx(4)


def test_cards_already_owned_count():
    assert expected_points(0, 0, 0.1, 0.1, owned_duchies=7, owned_dukes=4) == 49
    assert expected_points(1, 1, 1, 0, owned_duchies=7, owned_dukes=1) == 35


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"duchies": 5, "duchies_left": 4}, "make 9, but the pile for 2 players holds 8"),
        ({"dukes": 6, "dukes_left": 7, "players": 3}, "pile for 3 players holds 12"),
        ({"dukes": 3, "dukes_left": 3, "pile": 5}, "make 6, but a pile holds 5"),
        ({"dukes": -1}, "Dukes you own cannot be “-1”: give a whole number from 0 to 8"),
        ({"duchies_left": 9}, "Duchies left cannot be “9”"),
        ({"players": 1}, "Players cannot be"),
        ({"pile": 41}, "from 1 to 40"),
    ],
)
def test_impossible_positions_get_a_sentence(fields, sentence):
    with pytest.raises(InputError, match=sentence):
        Position(**{"duchies_left": 0, "dukes_left": 0} | fields)


@pytest.mark.parametrize("chance", [-0.1, 1.1, 25, float("nan"), "0.5", None])
def test_impossible_chances_get_a_sentence(chance):
    with pytest.raises(InputError, match="give a chance from 0 to 1"):
        expected_points(8, 8, 0.1, chance)


ANYTHING = st.integers(-2, 9) | st.floats() | st.integers() | st.text(max_size=3) | st.none()


@given(st.integers(0, 5), ANYTHING | st.floats(0, 1))
def test_just_the_possible_arguments_are_accepted(index, value):
    arguments = [3, 3, 0.1, 0.25, 2, 1]
    arguments[index] = value
    duchies_left, dukes_left, end, snipe, duchies, dukes = arguments
    counts = duchies_left, dukes_left, duchies, dukes
    possible = (
        all(isinstance(count, int) and count >= 0 for count in counts)
        and max(duchies + duchies_left, dukes + dukes_left) <= 40
        and all(isinstance(chance, int | float) and 0 <= chance <= 1 for chance in (end, snipe))
    )
    if possible:
        position = Position(
            duchies=duchies, dukes=dukes, duchies_left=duchies_left, dukes_left=dukes_left, pile=40
        )
        best = max(map(mean, twin(position, Outlook(end, snipe)).values()))
        assert expected_points(*arguments) == pytest.approx(best)
    else:
        with pytest.raises(InputError):
            expected_points(*arguments)
