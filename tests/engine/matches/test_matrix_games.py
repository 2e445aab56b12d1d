import numpy as np
import pytest
from scipy.optimize import minimize

from benchmarks.match_baseline import game_value
from engine.matches.solver import matrix_games
from engine.matches.solver.matrix_games import column_payoffs, game_values, row_payoffs, solve_games

SHAPES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 5), (4, 2), (3, 3), (4, 6), (8, 8)]


def random_games(shape, count, ties):
    generator = np.random.default_rng(0)
    size = (*shape, count)
    return generator.integers(0, 3, size) / 2 if ties else generator.random(size)


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_neither_player_can_do_better(shape, ties):
    games = random_games(shape, 500, ties)
    solved = solve_games(games)
    for mixes in (solved.rows, solved.columns):
        assert mixes.min() >= 0
        assert mixes.sum(axis=0) == pytest.approx(1)
    assert column_payoffs(games, solved.rows).min(axis=0) == pytest.approx(solved.values, abs=1e-10)
    assert row_payoffs(games, solved.columns).max(axis=0) == pytest.approx(solved.values, abs=1e-10)
    assert game_values(games) == pytest.approx(solved.values, abs=1e-10)
    assert solved.values[:5] == pytest.approx([game_value(games[..., k]) for k in range(5)])


def test_a_duplicated_row_shares_its_weight():
    solved = solve_games(np.array([[1.0, 0], [1, 0], [0, 1]]))
    assert solved.rows == pytest.approx([0.25, 0.25, 0.5])


def test_ties_get_the_mix_that_a_general_optimiser_finds_most_even():
    games = random_games((4, 4), 60, ties=True)
    solved = solve_games(games)
    for k, value in enumerate(solved.values):
        constraints = [
            {"type": "eq", "fun": lambda x: x.sum() - 1},
            {"type": "ineq", "fun": lambda x, k=k, value=value: x @ games[..., k] - value + 1e-9},
        ]
        best = minimize(
            lambda x: x @ x,
            np.full(4, 0.25),
            bounds=[(0, 1)] * 4,
            constraints=constraints,
            tol=1e-12,
        )
        assert solved.rows[:, k] == pytest.approx(best.x, abs=1e-4)


def test_games_on_which_the_simplex_cycles_go_to_scipy(monkeypatch):
    games = random_games((3, 4), 5, ties=False)
    expected = solve_games(games).values
    monkeypatch.setattr(matrix_games, "_pivot", lambda tableau, labels: None)
    assert solve_games(games).values == pytest.approx(expected, abs=1e-9)
