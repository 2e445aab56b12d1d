"""Best play for a whole turn."""

from fractions import Fraction

import pytest

from engine.board import read_scenario, solve_turn
from tests.support import reference


@pytest.mark.parametrize("case", reference("turns")["cases"])
def test_the_reference_cases_are_exact(case):
    turn = solve_turn(read_scenario(case["scenario"]), case["goal"])
    assert turn.exact
    assert turn.chance == pytest.approx(float(Fraction(case["chance"])), abs=1e-12)
