from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest

from engine.dominion.cards import STARTING_DECK, TWO_PLAYER_SUPPLY, Card
from engine.dominion.game import MOST_OTHER_CARDS
from engine.dominion.simulated.decks import Decks
from engine.dominion.simulated.games import Games, play
from engine.dominion.simulated.strategies import Rule

GAMES = 50_000


@dataclass
class Buys:
    cards: tuple = ()

    def rules(self):
        return [Rule(card) for card in self.cards]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def luck(rng):
    return lambda cards: rng.random((cards, GAMES), np.float32)


def decks_of(cards):
    names = (*Card, *cards)
    return Decks({card: np.full(GAMES, cards.get(card, 0), np.int16) for card in names})


def shares(values):
    return {value: number / len(values) for value, number in Counter(values).items()}


def test_the_opening_splits_five_two_in_one_game_of_six(luck):
    decks = Decks.starting(GAMES)
    first, second = decks.play_hand(luck), decks.play_hand(luck)
    assert (first + second == 7).all()
    exact = {2: 1 / 12, 3: 5 / 12, 4: 5 / 12, 5: 1 / 12}
    assert shares(first.tolist()) == pytest.approx(exact, abs=0.007)


def test_a_bought_card_waits_for_the_shuffle(luck):
    decks = Decks.starting(GAMES)
    first = decks.play_hand(luck)
    decks.owned[Card.GOLD] += 1
    assert (first + decks.play_hand(luck) == 7).all()
    assert decks.play_hand(luck).mean() == pytest.approx(5 * 10 / 11, abs=0.02)


def test_hands_match_a_list_of_every_deal(luck):
    """Two Smithies in a hand draw three cards, not six, and drawn ones are dead."""
    cards = {Card.GOLD: 1, Card.SILVER: 2, Card.COPPER: 3, Card.SMITHY: 2, Card.DUKE: 3}
    deck = list(Counter(cards).elements())
    worth = [{Card.GOLD: 3, Card.SILVER: 2, Card.COPPER: 1}.get(card, 0) for card in deck]
    deals = [
        sum(worth[i] for i in (hand + more if Card.SMITHY in [deck[i] for i in hand] else hand))
        for hand in combinations(range(len(deck)), 5)
        for more in combinations(set(range(len(deck))) - set(hand), 3)
    ]
    sampled = decks_of(cards).play_hand(luck).tolist()
    assert shares(sampled) == pytest.approx(shares(deals), abs=0.007)


def test_a_shuffle_in_mid_hand_leaves_the_hand_out(luck):
    decks = decks_of({Card.GOLD: 1, Card.SMITHY: 2, Card.ESTATE: 8})
    assert {int(decks.play_hand(luck).max()) for _ in range(10)} == {3}


def test_a_deck_of_the_whole_supply_does_not_overflow(luck):
    others = Counter({"Other 5": MOST_OTHER_CARDS})
    decks = decks_of(Counter(STARTING_DECK) + Counter(TWO_PLAYER_SUPPLY) + others)
    decks.owned[Card.SMITHY][:], decks.owned[Card.ESTATE][:] = 0, 21
    assert decks.play_hand(luck).mean() == pytest.approx(5 * 523 / 238, abs=0.05)


def test_the_game_ends_on_the_last_province(rng):
    games = play(Buys(), Buys((Card.PROVINCE, Card.GOLD, Card.SILVER)), 500, rng)
    assert games.out_of_provinces.all()
    assert (games.points.T == [3, 51]).all()
    assert (games.turns[0] == games.turns[1]).all()


def test_the_game_ends_at_once_on_a_third_empty_pile(rng):
    games = play(Buys((Card.DUCHY, Card.ESTATE, Card.COPPER)), Buys(), 500, rng)
    assert not games.out_of_provinces.any()
    assert (games.points.T == [3 + 24 + 8, 3]).all()
    assert games.turns.min(axis=1).tolist() == [8 + 8 + 46, 8 + 8 + 46 - 1]
    assert (games.turns[0] == games.turns[1] + 1).all()
    assert games.points_gained.sum(axis=1).tolist() == games.points.sum(axis=1).tolist()


def test_equal_scores_go_to_the_player_with_fewer_turns():
    points = np.array([[30, 30, 31, 29], [30, 30, 30, 30]])
    turns = np.array([[18, 18, 18, 18], [17, 18, 17, 18]])
    games = Games(points, turns, out_of_provinces=None, points_gained=None)
    assert games.won_by(0).tolist() == [False, False, True, False]
    assert games.won_by(1).tolist() == [True, False, False, True]
