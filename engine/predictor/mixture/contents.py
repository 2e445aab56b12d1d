"""What each kind of deck holds, which replays never show directly.

A game with n plays showed n of a deck's 30 cards, so any one copy had a chance p of about n / 30,
less for cards too dear for so short a game. A kind's plays of a card, over the sum of p, estimate
the copies that it runs; its double plays, over the sum of p squared, how often it runs two. The
chance that it runs any is the first less the second.
"""

from dataclasses import dataclass

import numpy as np

from engine.hearthstone.cards import DECK_SIZE
from engine.predictor.histories import Floats, Histories, Integers
from engine.predictor.mixture.clusters import STARTS, game_weights
from engine.predictor.mixture.timelines import LAST_TURN, Timelines, average

_COSTS = np.arange(11)
_ROUNDS = 3
_PRIOR = 1.0  # in copies that had their chance to be played
_FIRMNESS = 1.35  # kinds blur neighbouring decks, which drags every estimate toward the middle
_SETTLING_TURNS = 2  # how soon after it can be paid for a drawn card tends to be played


@dataclass(frozen=True, eq=False)
class Contents:
    """Arrays by card and kind."""

    one: Floats
    """The chance that the deck has at least one copy."""
    two: Floats

    def in_deck(self, timelines: Timelines, belief: Floats, seen: Integers, turn: int) -> Floats:
        """For each row and card, the chance that the deck has a copy beyond those seen."""
        turn = min(turn, LAST_TURN)
        once, twice = timelines.once[turn], timelines.twice[turn]
        unseen = np.maximum((self.one - once) / (1 - once), timelines.later[turn])
        # Two copies make it likelier that just one has shown: 2f(1 - f) against f.
        shown = np.minimum((once + twice) / (self.one + self.two), 0.9)
        pair = 2 * (1 - shown) * self.two
        spare = np.maximum(pair / (pair + self.one - self.two), timelines.again[turn])
        return average(belief, seen, unseen, spare)


def fit_contents(games: Histories, membership: Floats) -> Contents:
    weighted = membership * game_weights(games)[:, None]
    doubles = games.matrix(games.second > 0)
    played = games.matrix() + doubles
    shown = np.minimum(played.sum(axis=1), DECK_SIZE - 1)[:, None]
    turns_in_reach = np.maximum(games.last_turn[:, None] - _COSTS + 1.5, 0.1)
    playable = 1 - np.exp(-turns_in_reach / _SETTLING_TURNS)
    of_cost = (games.costs == _COSTS[:, None]).astype(float)
    extra_room = np.array([max(card.deck_size - DECK_SIZE, 0) for card in games.cards])

    plays = played.T @ weighted
    copies = plays + 1e-6
    size = np.full(weighted.shape[1], float(DECK_SIZE))
    for _ in range(_ROUNDS):  # the chances depend on the decks' mana curves, and those on them
        curves = membership @ (of_cost @ copies * size / copies.sum(axis=0)).T / STARTS
        chance = np.minimum(shown * playable / (curves * playable).sum(axis=1, keepdims=True), 1)
        chances = (chance.T @ weighted)[games.costs]
        copies = _rate(plays, chances)
        size = DECK_SIZE + np.minimum(extra_room @ copies, extra_room.max())
    of_both = chance**2 * (1 - 1 / np.maximum(shown, 1)) * DECK_SIZE / (DECK_SIZE - 1)
    pairs = _rate(doubles.T @ weighted, (of_both.T @ weighted)[games.costs])

    any_copy = copies - np.minimum(pairs, copies / 2)
    doubled = np.maximum(pairs / np.minimum(any_copy, 1), (copies - 1) * (pairs > 0.05))
    one = _as_chance(any_copy, chances)
    two = one * _as_chance(doubled, chances * one)
    return Contents(one.astype(np.float32), two.astype(np.float32))


def _rate(events: Floats, chances: Floats) -> Floats:
    """Events for each chance, drawn toward the whole class's rate."""
    overall = (events.sum(axis=1) + 1e-6) / (chances.sum(axis=1) + STARTS * _PRIOR)
    return np.asarray((events + _PRIOR * overall[:, None]) / (chances + _PRIOR))


def _as_chance(estimate: Floats, chances: Floats) -> Floats:
    """An estimate that may pass 1, capped more gently the fewer chances it rests on."""
    error, logged = 0.5 / np.sqrt(chances + 4), np.log(estimate + 1e-9)
    capped = np.exp(logged - error * np.logaddexp(0, logged / error))
    firm = capped**_FIRMNESS
    return np.asarray(np.clip(firm / (firm + (1 - capped.clip(max=1)) ** _FIRMNESS), 1e-7, 0.998))
