"""Solved rounds are the same for everyone, so all visitors share them."""

from functools import partial

from engine.liars_poker import solve_round
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.rounds import MOST_CARDS
from pages._ui import background


def equilibrium(*sizes: int) -> Equilibrium:
    text = "Solving the {} v {} round, once for all visitors…".format(*sizes)
    work, quick = partial(solve_round, *sizes), sum(sizes) < MOST_CARDS
    return background.compute("lp_round", sizes, work, text, quick=quick, shared=True)
