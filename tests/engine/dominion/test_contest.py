import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError
from engine.dominion import Position, solve_contest
from engine.dominion.exact.contest import lead_by_order
from tests.support import reference


def score(deck):
    return deck.count("D") * (3 + deck.count("K"))


def twin(mine, theirs, supply, turns):
    """My lead, by trying every line. `turns` says who makes each buy."""
    if not supply:
        return score(mine) - score(theirs)
    rest = {card: supply.replace(card, "", 1) for card in supply}
    if turns[0] == "me":
        return max(twin(mine + card, theirs, rest[card], turns[1:]) for card in rest)
    return min(twin(mine, theirs + card, rest[card], turns[1:]) for card in rest)


@pytest.mark.parametrize("case", reference("dominion")["contest"])
def test_known_contests(case):
    start = Position(duchies_left=case["pile"], dukes_left=case["pile"], pile=case["pile"])
    contest = solve_contest(start, case["head_start"])
    line = "".join({"Duchy": "dD", "Duke": "kK"}[buy.card][buy.mine] for buy in contest.line)
    assert line == case["one_line"]
    assert contest.lead == case["lead"]
    assert list(contest.scores) == case["scores_on_that_line"]
    leads = lead_by_order(start, case["head_start"])
    assert leads["Greedy"] == case["lead_if_A_greedy_tie_duke"]
    assert leads["All Duchies first"] == case["lead_if_A_all_duchies_first"]


@given(*[st.integers(0, 4)] * 4, st.integers(-3, 3))
def test_the_lead_matches_a_search_of_every_line(duchies, dukes, duchies_left, dukes_left, head):
    position = Position(
        duchies=duchies, dukes=dukes, duchies_left=duchies_left, dukes_left=dukes_left
    )
    theirs = "D" * (8 - duchies - duchies_left) + "K" * (8 - dukes - dukes_left)
    supply = "D" * duchies_left + "K" * dukes_left
    turns = ["me"] * head + ["rival"] * -head + ["me", "rival"] * 4
    contest = solve_contest(position, head)
    assert contest.lead == twin("D" * duchies + "K" * dukes, theirs, supply, turns)
    assert [buy.mine for buy in contest.line] == [who == "me" for who in turns[: len(supply)]]
    best = max if head >= 0 else min
    assert best(contest.lead_after.values(), default=contest.lead) == contest.lead


def test_the_cost_of_the_other_card():
    # Either way I get one card: 5 Duchies against 3 and a Duke, or 4 and a Duke against 4.
    contest = solve_contest(Position(duchies=4, duchies_left=1, dukes_left=1))
    assert contest.lead_after == {"Duchy": 5 * 3 - 3 * 11, "Duke": 4 * 4 - 4 * 10}


def test_the_largest_piles_split_evenly():
    assert solve_contest(Position(duchies_left=40, dukes_left=40, pile=40)).scores == (460, 460)


def test_three_players_are_refused():
    with pytest.raises(InputError, match="between two players"):
        solve_contest(Position(duchies_left=12, dukes_left=12, players=3))
