from dataclasses import replace
from itertools import combinations
from math import sqrt
from random import Random

import numpy as np
import pytest

from engine import InputError
from engine.liars_poker import advise, solve_final_round, solve_round
from engine.liars_poker.advice import Position
from engine.liars_poker.any_round.strategies import Decision
from engine.liars_poker.bids import CHALLENGE, high
from engine.liars_poker.cards import SUITS, Card
from engine.liars_poker.final_round.showdowns import tally
from engine.liars_poker.game import Standing
from engine.liars_poker.play import Deal, Sitting
from engine.liars_poker.reading.bid_reader import read_bid
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rounds import OPENER, OTHER
from engine.liars_poker.rules import Rule
from tests.engine.liars_poker.slow_poker import deck, playable


def mix(advice):
    return {str(o.move or "challenge"): o.share for o in advice.options if o.share}


def test_the_chance_by_luck_ignores_what_the_bid_reveals():
    assert advise("7s").true_by_luck is None
    assert advise("7s", "jack high").true_by_luck == pytest.approx(4 / 51)
    assert advise("A A 5", "three kings", 3).true_by_luck == pytest.approx(4 / 18424)


def test_opening_advice_agrees_with_the_exact_solution():
    solved = solve_final_round()
    for card, chance in tally(solved).opener_wins.items():
        advice = Position(solve_round(1, 1), [Card(card)], ()).advice()
        assert advice.win_chance == pytest.approx(float(chance))
        assert mix(advice) == pytest.approx({str(b): p for b, p in solved.openings[card].items()})


@pytest.mark.parametrize(
    ("sizes", "rule"), [((2, 1), "exact"), ((1, 2), "present"), ((1, 3), "exact")], ids=str
)
def test_opening_win_chances_average_to_the_rounds_value(sizes, rule):
    solved = solve_round(*sizes, rule=rule)
    kinds = solved.round.kinds(OPENER)
    hands = [[Card(rank, SUITS[suit]) for rank, suit in hand] for hand in kinds.examples]
    chances = [Position(solved, hand, ()).advice().win_chance for hand in hands]
    assert solved.low - 1e-6 <= kinds.chances @ chances <= solved.high + 1e-6


def test_suits_count_once_a_flush_is_possible():
    assert advise("As 9s 4d", "ace-high flush", 2).certain
    assert not advise("As 9s 4s", "ace-high flush", 2).certain
    assert not advise("As 9s 4d", "ace-high flush", 3).certain
    assert advise("A 9 4", "ace-high flush", 2).suits_assumed


@pytest.mark.parametrize("rule", ["exact", "present"])
def test_the_first_round_is_approximate_and_never_challenges_what_it_holds(rule):
    advice = advise("7s 7d 7c", "pair of 7s" if rule == "present" else "three 7s", 3, rule=rule)
    assert "challenge" not in mix(advice)
    assert advice.bounds.approximate
    assert advice.bounds.low == pytest.approx(1 - solve_round(3, 3, rule=rule).high)


def test_under_the_house_rule_a_pair_does_not_spoil_a_high_card():
    assert advise("5s 5d", "ace high", 1).certain
    assert not advise("5s 5d", "ace high", 1, rule="present").certain


@pytest.mark.parametrize(
    ("cards", "bid", "theirs"),
    [("Ks", "queen high", 1), ("5s 5d", "ace high", 2), ("As", "2 high", 1), ("As", "AAA", 1)],
)
def test_a_bid_that_cannot_be_true_is_challenged(cards, bid, theirs):
    advice = advise(cards, bid, theirs)
    assert mix(advice) == {"challenge": 1}
    assert advice.win_chance == pytest.approx(1)
    assert advice.certain


def test_the_bid_tells_what_they_hold():
    advice = advise("7s", "jack high")
    assert advice.they_hold[11] == pytest.approx(0.5)
    assert advice.they_hold[14] == 0
    assert not advice.unexpected
    assert [option.win_chance for option in advice.options] == pytest.approx([0.5, 0.5])


def test_a_bid_that_the_equilibrium_never_makes_tells_nothing():
    advice = advise("3s", "5 high")
    assert advice.unexpected
    assert mix(advice) == {"challenge": 1}
    assert advice.win_chance == pytest.approx(47 / 51)


def test_the_solvers_noise_is_not_read_as_a_signal():
    solved = solve_round(1, 1)
    shares = np.array([[0.998, 0.002]] + [[1, 0]] * 12, dtype=np.float32)
    noisy = replace(
        solved, high=solved.low + 0.0005, decisions={(): Decision((high(14), high(9)), shares)}
    )
    advice = Position(noisy, [Card(4)], (high(9),)).advice()
    assert advice.unexpected
    assert advice.win_chance == pytest.approx(47 / 51)


def test_advice_after_my_own_mistake_is_the_best_move_left():
    advice = advise("Ks Qd 5c", "queen high; king high")
    assert advice.off_course
    assert mix(advice) == {"king high, queen kicker": 1}
    assert advice.win_chance == pytest.approx(36 / 49)


@pytest.mark.parametrize(
    ("cards", "bids", "theirs", "message"),
    [
        ("", "", 1, "Type your cards"),
        ("As Kd Qc 2c", "", 2, "you have 4"),
        ("As", "", 0, "from 1 to 3"),
        ("As", "king high; queen high", 1, "not higher"),
        ("As", "a pair", 1, "names its ranks"),
    ],
)
def test_bad_questions_get_a_sentence(cards, bids, theirs, message):
    with pytest.raises(InputError, match=message):
        advise(cards, bids, theirs)


@pytest.mark.parametrize(("cards", "theirs"), [("Ks", 1), ("Ks 5d", 1), ("9s", 2)])
def test_every_legal_bid_gets_a_sensible_answer(cards, theirs):
    mine = read_cards(cards)
    solved = solve_round(theirs, len(mine))
    rivals = combinations([card for card in deck() if card not in mine], theirs)
    possible = set().union(*(playable((*mine, *hand)) for hand in rivals))
    for bid in solved.round.bids:
        advice = Position(solved, mine, (bid,)).advice()
        assert advice.certain == (bid not in possible)
        assert sum(mix(advice).values()) == pytest.approx(1)
        assert all(option.move is CHALLENGE or option.move > bid for option in advice.options)
        if advice.certain:
            assert mix(advice) == {"challenge": 1}


def test_the_opponent_never_sees_my_cards():
    for seed in range(20):
        hands = [Deal(OPENER, read_cards(mine), read_cards("4d")) for mine in ("Ks", "2s")]
        first, second = (hand.after(high(13), Random(seed)) for hand in hands)
        assert (first.bids, first.over) == (second.bids, second.over)


def advised(hand, random):
    solved = solve_round(*hand.standing.sizes, rule=hand.rule)
    shares = Position(solved, hand.mine, hand.bids).mix()
    return random.choices(list(shares), list(shares.values()))[0]


@pytest.mark.parametrize(
    ("standing", "rule"), [(Standing(1, 1), Rule.EXACT), (Standing(1, 2, False), Rule.PRESENT)]
)
def test_following_the_advice_wins_the_value(standing, rule):
    random, hands, wins = Random(2), 500, 0
    for _ in range(hands):
        hand = Deal.shuffled(standing, rule, random)
        assert len(set(hand.mine + hand.theirs)) == sum(standing.sizes)
        while not hand.over:
            hand = hand.after(advised(hand, random), random)
        wins += hand.i_won
    value = solve_round(*standing.sizes, rule=rule).value
    assert wins / hands == pytest.approx(
        value if standing.i_open else 1 - value, abs=1.5 / sqrt(hands)
    )


@pytest.mark.parametrize("rule", Rule)
def test_a_whole_game_runs_from_three_cards_each_to_none(rule):
    random = Random(1)
    sitting, cards, rounds = Sitting.start("Whole game", rule, random), [3, 3], 0
    while not sitting.won + sitting.lost:
        assert [len(sitting.hand.mine), len(sitting.hand.theirs)] == cards
        while not sitting.hand.over:
            sitting = sitting.after(advised(sitting.hand, random), random)
        i_won, rounds = sitting.hand.i_won, rounds + 1
        cards[i_won] -= 1
        sitting = sitting.next_hand("loser", random)
        assert not all(cards) or sitting.hand.standing.i_open != i_won
    assert 3 <= rounds <= 5
    assert (sitting.won, sitting.lost, sitting.cost) == (not cards[1], not cards[0], 0)
    assert sitting.hand.standing == Standing(3, 3, i_open=True)


def test_what_a_mistake_costs():
    hand = Deal(OTHER, read_cards("As"), read_cards("Kd"), (high(13),))
    done = hand.after(high(14, 13), Random(0))
    king = advise("As", "king high").they_hold[13]
    assert (done.over, done.i_won, done.i_challenged) == (True, True, False)
    assert done.reviews()[0].cost == pytest.approx(1 - king)  # lucky, but the challenge was certain
    sitting = Sitting(hand, won=2, cost=0.25).after(high(14, 13), Random(0))
    assert (sitting.won, sitting.cost) == (3, pytest.approx(0.25 + 1 - king))


def test_illegal_moves_are_refused():
    hand = Deal(OPENER, read_cards("As"), read_cards("Kd"))
    with pytest.raises(InputError, match="no bid to challenge"):
        hand.after(CHALLENGE, Random(0))
    with pytest.raises(InputError, match="not higher"):
        replace(hand, my_seat=OTHER, bids=(high(13),)).after(read_bid("9 high"), Random(0))
    with pytest.raises(InputError, match="hand is over"):
        replace(hand, over=True).after(high(14), Random(0))
    with pytest.raises(InputError, match="Finish this hand"):
        Sitting(hand).next_hand("loser", Random(0))
