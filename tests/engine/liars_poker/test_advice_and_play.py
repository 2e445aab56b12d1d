from dataclasses import replace
from math import sqrt
from random import Random

import numpy as np
import pytest

from engine import InputError
from engine.liars_poker import advise, solve_final_round, solve_round
from engine.liars_poker.advice import Position
from engine.liars_poker.any_round.equilibrium import Decision
from engine.liars_poker.bids import CHALLENGE, high
from engine.liars_poker.final_round.showdowns import tally
from engine.liars_poker.play import Deal, choose, deal, play
from engine.liars_poker.reading.bid_reader import read_bid, read_bids
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rounds import OPENER, OTHER


def mix(advice):
    return {str(o.move or "challenge"): o.share for o in advice.options if o.share}


def test_opening_advice_agrees_with_the_exact_solution():
    solved = solve_final_round()
    for card, chance in tally(solved).opener_wins.items():
        advice = Position(solve_round(1, 1), (card,), ()).advice()
        assert advice.win_chance == pytest.approx(float(chance))
        assert mix(advice) == pytest.approx({str(b): p for b, p in solved.openings[card].items()})


@pytest.mark.parametrize("sizes", [(2, 1), (1, 2), (2, 2)], ids=str)
def test_opening_win_chances_average_to_the_rounds_value(sizes):
    solved = solve_round(*sizes)
    priors = solved.round.chances(OPENER).sum(axis=1)
    chances = [Position(solved, hand, ()).advice().win_chance for hand in solved.round.hands[0]]
    assert solved.low - 1e-6 <= priors @ chances <= solved.high + 1e-6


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
    advice = Position(noisy, (4,), (high(9),)).advice()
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
        ("As Kd Qc", "", 2, "this one has 5"),
        ("As", "", 0, "from 1 to 3"),
        ("As", "king high; queen high", 1, "not higher"),
        ("As", "a pair", 1, "names its ranks"),
    ],
)
def test_bad_questions_get_a_sentence(cards, bids, theirs, message):
    with pytest.raises(InputError, match=message):
        advise(cards, bids, theirs)


@pytest.mark.parametrize("sizes", [(1, 1), (2, 1), (1, 2)], ids=str)
def test_every_legal_bid_gets_a_sensible_answer(sizes):
    solved = solve_round(*sizes)
    round = solved.round
    openings = [(bid,) for bid in round.bids]
    for history in openings + [(high(9), bid) for bid in round.bids if bid > high(9)]:
        decision = solved.decide(history)
        possible = round.possible(len(history) % 2, history[-1])
        assert decision.shares.sum(axis=1) == pytest.approx(1, abs=1e-6)
        for move, shares in zip(decision.moves, decision.shares.T, strict=True):
            if move is not CHALLENGE:
                assert move > history[-1]
                assert history[-1].covers(move)
                assert not shares[~possible].any()  # a sure win is never passed up


def test_a_bluffer_does_not_challenge_a_bid_that_its_own_cards_make_likely():
    bids = read_bids("queen high; king high")
    assert choose(solve_round(3, 1), (13, 12, 5), bids, Random(0)) == high(13, 12)


def test_the_opponent_never_sees_my_cards():
    solved = solve_round(1, 1)
    for seed in range(50):
        hands = [Deal(OPENER, read_cards(mine), read_cards("4d")) for mine in ("Ks", "2s")]
        first, second = (play(solved, hand, high(13), Random(seed)) for hand in hands)
        assert (first.bids, first.over) == (second.bids, second.over)


@pytest.mark.parametrize(("sizes", "seat"), [((1, 1), OPENER), ((2, 1), OTHER)])
def test_following_the_advice_costs_nothing_and_wins_the_value(sizes, seat):
    solved, random, hands, wins = solve_round(*sizes), Random(2), 1000, 0
    for _ in range(hands):
        hand = deal(solved, seat, random)
        assert len(set(hand.mine + hand.theirs)) == sum(sizes)
        while not hand.over:
            move = choose(solved, tuple(card.rank for card in hand.mine), hand.bids, random)
            hand = play(solved, hand, move, random)
        assert not any(review.cost for review in hand.reviews(solved))
        wins += hand.i_won
    expected = solved.value if seat == OPENER else 1 - solved.value
    assert wins / hands == pytest.approx(expected, abs=2 / sqrt(hands))


def test_what_a_mistake_costs():
    hand = Deal(OTHER, read_cards("As"), read_cards("Kd"), (high(13),))
    done = play(solve_round(1, 1), hand, high(14, 13), Random(0))
    king = advise("As", "king high").they_hold[13]
    assert (done.over, done.i_won, done.i_challenged) == (True, True, False)
    assert done.reviews(solve_round(1, 1))[0].cost == pytest.approx(
        1 - king
    )  # lucky, but the challenge was certain


def test_illegal_moves_are_refused():
    solved, hand = solve_round(1, 1), Deal(OPENER, read_cards("As"), read_cards("Kd"))
    with pytest.raises(InputError, match="no bid to challenge"):
        play(solved, hand, CHALLENGE, Random(0))
    with pytest.raises(InputError, match="not higher"):
        play(solved, replace(hand, my_seat=OTHER, bids=(high(13),)), read_bid("9 high"), Random(0))
    with pytest.raises(InputError, match="hand is over"):
        play(solved, replace(hand, over=True), high(14), Random(0))
