from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import block_array, dok_array

from engine import InputError
from engine.liars_poker import game_chance, solve_round
from engine.liars_poker.any_round import cfr
from engine.liars_poker.any_round.equilibrium import Bounds
from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.cards import Deck
from engine.liars_poker.rounds import OPENER, OTHER, Round
from tests.engine.liars_poker.slow_poker import deck, true_of_ranks
from tests.support import reference

KNOWN = reference("liars_poker")["multi_card"]


def sizes(case):
    return case["opener_cards"], case["other_cards"], case["ranks"], case["suits"]


def deals(opener_cards, other_cards, ranks, suits):
    """The chance of each pair of hands, by dealing actual cards."""
    cards = deck(ranks, suits)
    counts = Counter(
        (tuple(rank for rank, _ in first), tuple(rank for rank, _ in second))
        for first in combinations(cards, opener_cards)
        for second in combinations([card for card in cards if card not in first], other_cards)
    )
    return {hands: count / counts.total() for hands, count in counts.items()}


def unpruned_value(*game):
    """The sequence-form linear program, with every rising sequence of bids."""
    chances = deals(*game)
    bids = sorted({bid for first, second in chances for bid in true_of_ranks(first + second)})
    histories = [h for length in range(len(bids) + 1) for h in combinations(bids, length)]
    numbers, flows = [{None: 0}, {None: 0}], [[{0: 1}], [{0: 1}]]

    def number(seat, hand, moves):
        return numbers[seat].setdefault((hand, moves) if moves else None, len(numbers[seat]))

    for history in histories:
        seat = len(history) % 2
        moves = [b for b in bids if not history or b > history[-1]] + [CHALLENGE] * bool(history)
        for hand in {hands[seat] for hands in chances}:
            flow = {number(seat, hand, (*history, move)): 1 for move in moves}
            flows[seat].append(flow | {number(seat, hand, history[:-1]): -1})
    payoffs = dok_array((len(numbers[0]), len(numbers[1])))
    for hands, chance in chances.items():
        true = true_of_ranks(hands[0] + hands[1])
        for history in histories[1:]:
            challenger = len(history) % 2
            if (history[-1] in true) == (challenger == OTHER):
                ends = [(*history, CHALLENGE) if seat == challenger else history for seat in (0, 1)]
                payoffs[number(0, hands[0], ends[0]), number(1, hands[1], ends[1])] = chance
    mine, theirs = (dok_array((len(flows[seat]), len(numbers[seat]))) for seat in (0, 1))
    for matrix, rows in ((mine, flows[0]), (theirs, flows[1])):
        for row, flow in enumerate(rows):
            for column, sign in flow.items():
                matrix[row, column] = sign
    plans, values = mine.shape[1], theirs.shape[0]
    rows = block_array([[-payoffs.T, theirs.T], [mine, None]]).tocsr()
    return -linprog(
        -np.eye(1, plans + values, plans)[0],
        A_ub=rows[: theirs.shape[1]],
        b_ub=np.zeros(theirs.shape[1]),
        A_eq=rows[theirs.shape[1] :],
        b_eq=np.eye(1, mine.shape[0])[0],
        bounds=[(0, None)] * plans + [(None, None)] * values,
    ).fun


def unpruned_best_response(solved, seat):
    """What `seat` wins against the strategy as it is played, trying every legal bid."""
    round = solved.round
    pools = [
        [
            true_of_ranks(a + b) if max(map((a + b).count, a)) < 5 else ()
            for b in round.hands[1 - seat]
        ]
        for a in round.hands[seat]
    ]
    true = {bid: np.array([[bid in p for p in row] for row in pools]) for bid in round.bids}

    def wins(history, reach):
        if len(history) % 2 == seat:
            options = [wins((*history, b), reach) for b in round.bids if (b,) > history[-1:]]
            challenge = [(reach * ~true[history[-1]]).sum(axis=1)] if history else []
            return np.max(options + challenge, axis=0)
        decision = solved.decide(history)
        return sum(
            (reach * shares * true[history[-1]]).sum(axis=1)
            if move is CHALLENGE
            else wins((*history, move), reach * shares)
            for move, shares in zip(decision.moves, decision.shares.T, strict=True)
            if (reach * shares).any()
        )

    return wins((), round.chances(seat)).sum()


@pytest.mark.parametrize(
    "case",
    [case for case in KNOWN["bounds"] + KNOWN["pruning_checks"] if sum(sizes(case)[:2]) <= 4],
    ids=lambda case: str(sizes(case)),
)
def test_known_bounds(case):
    solved = solve_round(*sizes(case))
    assert len(solved.round.bids) == case["bids"]
    assert solved.low - 1e-9 <= case["hi"]
    assert case["lo"] <= solved.high + 1e-9
    assert 0 <= solved.gap <= 0.001


@pytest.mark.parametrize(
    "game",
    [
        (1, 1, 3, 4),
        (2, 1, 2, 4),
        (1, 2, 2, 3),
        (2, 2, 2, 4),
        (3, 1, 2, 4),
        (1, 3, 2, 4),
        (2, 1, 4, 1),
        (1, 2, 4, 1),
    ],
    ids=str,
)
def test_pruning_against_the_unpruned_linear_program(game):
    solved = cfr.solve(Round(*game[:2], Deck(*game[2:])), 1e-4)
    assert solved.value == pytest.approx(unpruned_value(*game), abs=1e-4)


@pytest.mark.parametrize("hands", [(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3)], ids=str)
def test_the_bounds_hold_in_the_full_game(hands):
    solved = solve_round(*hands, ranks=5)
    assert unpruned_best_response(solved, OPENER) == pytest.approx(solved.high, abs=1e-6)
    assert 1 - unpruned_best_response(solved, OTHER) == pytest.approx(solved.low, abs=1e-6)


@pytest.mark.parametrize("game", [(2, 2, 3, 3), (3, 1, 4, 2), (1, 2, 4, 4)], ids=str)
def test_the_chances_of_the_deals(game):
    round, expected = Round(*game[:2], Deck(*game[2:])), deals(*game)
    chances = [expected.get(hands, 0) for hands in product(*round.hands)]
    assert round.chances(OPENER).ravel() == pytest.approx(chances)


def test_progress_rises_to_the_end_and_a_second_call_is_free():
    reports = []
    first = solve_round(2, 1, 7, 3, progress=reports.append)
    assert len(reports) > 1
    assert reports[-1] == 1
    assert all(0 <= before <= after for before, after in pairwise(reports))
    assert solve_round(2, 1, 7, 3) is first


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ((3, 2), "up to 4 cards"),
        ((0, 1), "from 1 to 3"),
        ((2, 1, 2, 1), "up to 2 cards"),
        ((2, 2, 14), "over 13 ranks"),
    ],
)
def test_limits(game, message):
    with pytest.raises(InputError, match=message):
        solve_round(*game)


@pytest.mark.parametrize("next_opener", ["loser", "winner"])
def test_the_whole_game_against_playing_it_out(next_opener):
    values = {(2, 2): 0.4, (1, 2): 0.3, (2, 1): 0.55, (1, 1): 0.35}

    def opener_wins(mine, theirs):
        if not mine or not theirs:
            return float(mine > 0)
        if next_opener == "loser":
            won, lost = 1 - opener_wins(theirs - 1, mine), opener_wins(mine - 1, theirs)
        else:
            won, lost = opener_wins(mine, theirs - 1), 1 - opener_wins(theirs, mine - 1)
        return values[mine, theirs] * won + (1 - values[mine, theirs]) * lost

    exact = game_chance(next_opener, solve=lambda *hands: Bounds(values[hands], values[hands]))
    assert (exact.low, exact.high) == pytest.approx((opener_wins(2, 2),) * 2)
    solved = game_chance(next_opener)
    values = {hands: solve_round(*hands).value for hands in values}
    assert solved.low < opener_wins(2, 2) < solved.high < solved.low + 0.001


def test_an_unknown_next_opener():
    with pytest.raises(InputError, match="loser or the winner"):
        game_chance("dealer")


def test_bounds_round_outwards():
    assert Bounds(0.12349, 0.12351).rounded(4) == Bounds(0.1234, 0.1236)
