from itertools import product

import pytest

from engine import InputError
from engine.dominion import BuyOrder, plan_purchases
from engine.dominion.buy_orders import GREEDY, named_orders
from engine.dominion.exact.puzzle import follow
from tests.support import reference

KNOWN = reference("dominion")


def letters(plan):
    return "".join({"Duchy": "D", "Duke": "K"}[card] for card in plan.order)


def every_order(duchies, dukes, bought=""):
    if bought.count("D") == duchies or bought.count("K") == dukes:
        return [bought]
    return [order for card in "DK" for order in every_order(duchies, dukes, bought + card)]


def holding(order):
    return order.count("D"), order.count("K")


def scores(order):
    """Card by card, as the rules have it."""
    decks = (order[: bought + 1] for bought in range(len(order)))
    return tuple(sum(3 if card == "D" else deck.count("D") for card in deck) for deck in decks)


def test_the_articles_two_listings():
    for plan, name in ((plan_purchases(), "plan"), (follow(GREEDY, 8, 8), "greedy")):
        assert letters(plan) == KNOWN["source_listings"][name]["sequence"]
        assert list(plan.scores) == KNOWN["source_listings"][name]["scores"]


@pytest.mark.parametrize(
    "case", KNOWN["piles"], ids=lambda case: "{duchies}x{dukes}".format(**case)
)
def test_known_piles(case):
    piles, known = (case["duchies"], case["dukes"]), case["source_rule"]
    plan = plan_purchases(*piles)
    assert letters(plan) == known["one_plan"]
    assert list(plan.scores) == known["reverse_greedy_scores"]
    assert plan.scores[-1] == known["best_final"]
    assert plan.all_orders == known["all_sequences"]
    assert plan.best_orders == known["sequences_reaching_best"]
    assert plan.tied_orders == known["reverse_greedy_ties"]
    for ties, order in (("tie_duke", GREEDY), ("tie_duchy", BuyOrder(lead=4))):
        greedy = follow(order, *piles)
        assert {"sequence": letters(greedy), "final": greedy.scores[-1]} == known["greedy"][ties]
    unstopped = follow(GREEDY, *piles, both_piles=True)
    assert list(unstopped.scores) == case["no_pile_stop"]["greedy_scores"]
    assert unstopped.scores[-1] == case["no_pile_stop"]["final"]


@pytest.mark.parametrize(("duchies", "dukes"), list(product(range(1, 9), range(1, 7))))
def test_counts_and_forks_match_a_list_of_every_order(duchies, dukes):
    backwards = {order: scores(order)[::-1] for order in every_order(duchies, dukes)}
    best = max(backwards.values())
    tied = [order for order, run in backwards.items() if run == best]
    steps = {(holding(o[:n]), holding(o[: n + 1])) for o in tied for n in range(len(o))}

    plan = plan_purchases(duchies, dukes)
    assert plan.scores == best[::-1]
    assert letters(plan) == min(tied)
    assert plan.all_orders == len(backwards)
    assert plan.best_orders == sum(run[0] == best[0] for run in backwards.values())
    assert plan.tied_orders == len(tied)
    assert sorted(plan.tied_steps) == sorted(steps)
    assert set(plan.forks) == {a for a, b in steps for c, d in steps if a == c and b != d}


@pytest.mark.parametrize(("duchies", "dukes"), [(8, 8), (2, 9), (9, 2), (40, 13)])
def test_without_the_stop_greedy_is_never_behind(duchies, dukes):
    for bought, score in enumerate(follow(GREEDY, duchies, dukes, both_piles=True).scores, start=1):
        splits = [(d, bought - d) for d in range(duchies + 1) if 0 <= bought - d <= dukes]
        assert score == max(d * (3 + k) for d, k in splits)


@pytest.mark.parametrize("pile", [8, 12, 40])
def test_the_named_order_is_the_articles_plan(pile):
    order = named_orders(pile)["The article's plan"]
    assert follow(order, pile, pile).order == plan_purchases(pile, pile).order


def test_the_largest_piles_are_counted_in_whole_numbers():
    plan = plan_purchases(40, 40)
    assert plan.scores[-1] == 40 * 42
    assert plan.all_orders == 107_507_208_733_336_176_461_620
    assert plan.tied_orders == 2 ** len(plan.forks) == 2**36


@pytest.mark.parametrize("size", [0, -1, 41, 10**30, 2.5, "8", None])
def test_impossible_piles_are_refused(size):
    with pytest.raises(InputError, match=r"Dukes in the pile cannot be .* from 1 to 40"):
        plan_purchases(8, size)
