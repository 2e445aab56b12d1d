"""Rounds with more cards, by counterfactual regret minimisation.

This is CFR+ with alternating updates, discounting old regrets and averaging late strategies most
(after Brown and Sandholm's discounted CFR). Each step handles every decision at one depth of the
tree at once. It stops when best responses to the two average strategies are within the gap, so
the stated bounds hold whatever one thinks of the tuning.
"""

from itertools import count
from math import log

import numpy as np

from engine.liars_poker.any_round.equilibrium import Decision, Equilibrium
from engine.liars_poker.any_round.sequence_form import ABSENT, Level, Node, Tree
from engine.liars_poker.rounds import OPENER, OTHER, Floats, Round
from engine.progress import Progress, silent

_STEPS_BETWEEN_CHECKS = 20


def solve(round: Round, gap: float, progress: Progress = silent) -> Equilibrium:
    tree = Tree(round)
    opener, other = _Learner(tree, OPENER), _Learner(tree, OTHER)
    done = 0.0
    for step in count(1):
        opener.learn(other, step)
        other.learn(opener, step)
        if step % _STEPS_BETWEEN_CHECKS == 0:
            openers, others = opener.average(step), other.average(step)
            low = -other.best_response(opener.plan_of(openers))
            high = opener.best_response(other.plan_of(others))
            if high - low <= gap:
                break
            # The gap falls as a power of the steps, so its logarithm is a fair measure of the work.
            done = max(done, (log(high - low) / log(gap)) ** 3)
            progress(done)
    progress(1.0)
    decisions = {
        node.history: _decision(node, shares)
        for seat, shares in ((OPENER, openers), (OTHER, others))
        for node in tree.nodes[seat]
    }
    return Equilibrium(min(low, high), high, round, decisions)


class _Learner:
    """One player. `shares` give each choice's chance at its own decision."""

    def __init__(self, tree: Tree, seat: int) -> None:
        self.tree, self.seat, self.levels = tree, seat, tree.levels[seat]
        self.regrets = np.zeros(tree.sizes[seat])
        self.weighted_plans = np.zeros(tree.sizes[seat])
        self.shares = self._normalised(self.regrets)
        self.plan = self.random_plan = self.plan_of(self.shares)

    def learn(self, opponent: "_Learner", step: int) -> None:
        # A fading trace of random play teaches good answers to bids that no solved player makes.
        faced = opponent.plan + 0.9**step * opponent.random_plan
        values = self.tree.payoffs(self.seat, faced)
        self.regrets *= step**1.5 / (step**1.5 + 1)
        for level in reversed(self.levels):
            mine, regrets = values[level.choices], self.regrets[level.choices]
            expected = np.add.reduceat(mine * self.shares[level.choices], level.starts)
            np.maximum(regrets + mine - np.repeat(expected, level.sizes), 0, out=regrets)
            self.shares[level.choices] = _in_proportion(regrets, level)
            np.add.at(values, level.parents, expected)
        self.plan = self.plan_of(self.shares)
        self.weighted_plans += float(step) ** 3 * self.plan

    def average(self, step: int) -> Floats:
        """The average strategy, rid of the traces of early mistakes."""
        # Where the player's own earlier choices never lead, the latest strategy stands in.
        shares = self._normalised(self.weighted_plans / self.weighted_plans[0] + 1e-5 * self.shares)
        return self._normalised(np.where(shares < 0.2 / step, 0, shares))

    def plan_of(self, shares: Floats) -> Floats:
        plan = shares.copy()
        for level in self.levels:
            plan[level.choices] *= np.repeat(plan[level.parents], level.sizes)
        return plan

    def best_response(self, their_plan: Floats) -> float:
        values = self.tree.payoffs(self.seat, their_plan)
        for level in reversed(self.levels):
            best = np.maximum.reduceat(values[level.choices], level.starts)
            np.add.at(values, level.parents, best)
        return float(values[0])

    def _normalised(self, weights: Floats) -> Floats:
        parts = [_in_proportion(weights[level.choices], level) for level in self.levels]
        return np.concatenate([[1.0], *parts])


def _in_proportion(weights: Floats, level: Level) -> Floats:
    """Each decision's weights as chances; equal chances where they are all zero."""
    totals = np.add.reduceat(weights, level.starts)
    if (blank := totals == 0).any():
        weights = weights + np.repeat(blank, level.sizes)
        totals = np.where(blank, level.sizes, totals)
    return np.asarray(weights / np.repeat(totals, level.sizes))


def _decision(node: Node, shares: Floats) -> Decision:
    table = np.zeros((len(node.before), len(node.moves)), dtype=np.float32)
    table[:, 0] = 1  # a hand that rules out the bid challenges it
    table[node.hands] = np.where(node.choices == ABSENT, 0, shares[node.choices])
    made = np.flatnonzero(table.any(axis=0))
    return Decision(tuple(node.moves[column] for column in made), table[:, made])
