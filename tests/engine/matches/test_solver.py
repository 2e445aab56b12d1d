from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks.match_baseline import match_value
from engine import InputError
from engine.matches import Move, Position, Rules, solve_match
from engine.matches.solver import solution as solver
from tests.support import reference

FORMATS = ["conquest", "lhs"]


def random_rates(seed, *shape):
    return np.random.default_rng(seed).uniform(0.2, 0.8, shape)


def successors(solution, winrates, position, mine, theirs):
    """The positions that two choices lead to, each with its chance."""
    if position.phase != "game":
        return [(solution.match.after(position, Move(mine, theirs)), 1)]
    rate = winrates[mine[0], theirs[0]]
    return [
        (solution.match.after(position, Move(mine, theirs, won)), chance)
        for won, chance in ((True, rate), (False, 1 - rate))
    ]


def final_score(solution, position):
    return solution.match.score(len(position.mine), len(position.theirs))


@pytest.mark.parametrize("case", reference("matches")["cases"], ids=lambda case: case["name"])
def test_known_answers(case):
    rules = Rules(case["format"], case["bans"], case["shields"], case["wins_needed"])
    solution = solve_match(case["winrates"], rules)
    assert solution.value == pytest.approx(case["value"], abs=1e-9)
    assert solution.gap < 1e-9


@pytest.mark.parametrize("seed", range(5))
def test_best_of_three_has_the_articles_closed_form_and_even_picks(seed):
    (a, b), (c, d) = winrates = random_rates(seed, 2, 2)
    closed_form = (
        2 * a * c + a * d + b * c + 2 * b * d - a * c * d - a * b * d - a * b * c - b * c * d
    ) / 2
    decision = solve_match(winrates).decision()
    assert decision.value == pytest.approx(closed_form)
    assert [*decision.my_mix, *decision.their_mix] == pytest.approx([0.5] * 4)


def test_uniform_picks_are_optimal_in_best_of_three_but_not_of_five():
    assert solve_match(random_rates(0, 2, 2)).habit_costs()["uniform"] == pytest.approx(0)
    five = solve_match(random_rates(0, 3, 3))
    assert five.habit_costs()["uniform"] > 1e-3
    assert five.decision().my_mix != pytest.approx([1 / 3] * 3, abs=0.01)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("shape", "bans", "shields", "wins"),
    [((3, 4), 1, 1, None), ((4, 3), 1, 2, (2, 1)), ((5, 4), 2, 1, None), ((4, 2), 0, 1, (1, 2))],
)
def test_agrees_with_one_linear_program_a_position(name, shape, bans, shields, wins):
    winrates, rules = random_rates(1, *shape), Rules(name, bans, shields, wins)
    assert solve_match(winrates, rules).value == pytest.approx(match_value(winrates, rules))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("seed", range(4))
def test_the_two_seats_sum_to_one_and_deck_order_does_not_matter(name, seed):
    winrates, rules = random_rates(seed, 6, 5).round(1), Rules(name, 2, 1, (3, 2))
    value = solve_match(winrates, rules).value
    assert solve_match(1 - winrates.T, rules.swapped()).value == pytest.approx(1 - value)
    assert solve_match(winrates[::-1, ::-1], rules).value == pytest.approx(value)


@pytest.mark.parametrize("name", FORMATS)
def test_playing_the_mixes_by_the_rules_gives_the_values_and_the_final_scores(name):
    winrates = random_rates(2, 4, 4)
    solution = solve_match(winrates, Rules(name, bans=1, shields=1))

    @cache
    def scores(position):
        if position.phase == "over":
            return {final_score(solution, position): 1}
        decision, total = solution.decision(position), Counter()
        for i, j in np.ndindex(decision.payoffs.shape):
            won = 0
            options = decision.my_options[i], decision.their_options[j]
            for later, chance in successors(solution, winrates, position, *options):
                for score, share in scores(later).items():
                    total[score] += decision.my_mix[i] * decision.their_mix[j] * chance * share
                    won += chance * share * (score[0] == 3)
            assert decision.payoffs[i, j] == pytest.approx(won)
        for score, chance in solution.final_scores(position).items():
            assert chance == pytest.approx(total[score])
        return total

    assert sum(scores(solution.match.start).values()) == pytest.approx(1)
    for position, value, mine, theirs in solution.states():
        decision = solution.decision(position)
        assert (value, *mine, *theirs) == (decision.value, *decision.my_mix, *decision.their_mix)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("habit", ["uniform", "best_deck"])
def test_habit_costs_match_a_plain_best_response(name, habit):
    winrates = random_rates(3, 3, 3)
    solution = solve_match(winrates, Rules(name))

    def exploited(position):
        if position.phase == "over":
            return final_score(solution, position)[0] == 3
        mine, theirs = solution.match.options(position)
        if habit == "best_deck":
            mine = [max(mine, key=lambda i: np.mean([winrates[i[0], j] for (j,) in theirs]))]

        def worth(i, j):
            return sum(
                p * exploited(later) for later, p in successors(solution, winrates, position, i, j)
            )

        return min(np.mean([worth(i, j) for i in mine]) for j in theirs)

    assert solution.habit_costs()[habit] == pytest.approx(
        solution.value - exploited(solution.match.start)
    )


@pytest.mark.parametrize("side", ["rows", "columns"])
def test_the_gap_shows_a_wrong_strategy_of_either_player(side, monkeypatch):
    solve_games = solver.solve_games

    def reversed_mixes(payoffs):
        solved = solve_games(payoffs)
        return replace(solved, **{side: getattr(solved, side)[::-1]})

    monkeypatch.setattr(solver, "solve_games", reversed_mixes)
    assert solve_match(random_rates(0, 3, 3)).gap > 1e-3


def test_each_player_bans_the_others_deck():
    winrates = np.full((3, 3), 0.5)
    winrates[:, 2], winrates[0] = 0.1, 0.9  # their last deck is the threat, and my first
    decision = solve_match(winrates, Rules(bans=1)).decision()
    assert (decision.my_likeliest, decision.their_likeliest) == ((2,), (0,))


def test_a_tie_is_shown_as_an_even_and_free_choice():
    decision = solve_match(np.full((4, 4), 0.6), Rules(bans=1)).decision()
    assert decision.my_mix == pytest.approx([0.25] * 4)
    assert decision.free_choices == decision.my_options


def test_best_reply_states_its_gain_and_its_risk():
    decision = solver.Decision(
        None,
        0.5,
        [(0,), (1,)],
        [(0,), (1,)],
        np.full(2, 0.5),
        np.full(2, 0.5),
        np.array([[0.6, 0.4], [0.4, 0.6]]),
    )
    reply = decision.best_reply((1,))
    assert (reply.option, reply.punished_by) == ((1,), (0,))
    assert (reply.value, reply.gain, reply.risk) == pytest.approx((0.6, 0.1, 0.1))


def test_draws_follow_the_mix():
    decision, generator = solve_match(random_rates(0, 3, 3)).decision(), np.random.default_rng(0)
    drawn = Counter(decision.draw(generator) for _ in range(4000))
    assert [drawn[option] / 4000 for option in decision.my_options] == pytest.approx(
        decision.my_mix, abs=0.03
    )


@pytest.mark.parametrize("name", FORMATS)
def test_the_largest_match_is_solved(name):
    assert solve_match(random_rates(0, 8, 8), Rules(name, bans=3, shields=2)).gap < 1e-9


@pytest.mark.parametrize(
    ("winrates", "rules", "message"),
    [
        (np.full((9, 2), 0.5), {}, "9 decks; choose 1 to 8"),
        ([[55]], {}, "row 1, column 1 is 55"),
        ([[0.5, float("nan")]], {}, "column 2 is nan"),
        ([[0.5], [0.5, 0.5]], {}, "rows of one length"),
        ([0.5], {}, "a row for each"),
        ([[0.5]], {"bans": 1}, "at least 2 decks"),
        ([[0.5]], {"wins_needed": 2}, "allow only 1"),
        ([[0.5]], {"bans": 4}, "Bans cannot be “4”: give a whole number from 0 to 3"),
        ([[0.5]], {"shields": 0.5}, "Shields cannot be “0.5”"),
        ([[0.5]], {"wins_needed": (1, 0)}, "Wins needed"),
        ([[0.5]], {"format": "swiss"}, "use conquest or lhs"),
    ],
)
def test_refusals(winrates, rules, message):
    with pytest.raises(InputError, match=message):
        solve_match(winrates, Rules(**rules))


@pytest.mark.parametrize(
    "position",
    [
        Position("game", (0, 5), (0, 1)),
        Position("game", (0, 1, 2), (0, 1)),
        Position("ban", (0, 1), (0, 1)),
        Position("game", (0,), (0, 1), holder=("theirs", 0)),
        Position("over", (), (0, 1)),
    ],
)
def test_a_position_outside_the_match_is_refused(position):
    solution = solve_match(np.full((2, 2), 0.5))
    for ask in (solution.decision, solution.final_scores):
        with pytest.raises(InputError, match=r"never reaches|is over"):
            ask(position)


def test_a_retired_deck_cannot_be_played_again():
    match = solve_match(np.full((2, 2), 0.5)).match
    with pytest.raises(InputError, match="cannot be chosen"):
        match.replay((Move((0,), (0,), won=True), Move((0,), (1,), won=True)))
