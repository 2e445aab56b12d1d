import csv

import numpy as np
import pytest

from engine.matches import Move, Rules, solve_match
from engine.matches.review import MatchRecord, review, write_history
from engine.matches.rules import Match

# One game decides. Banning their second deck leaves 60% at worst, and their first 30%.
ONE_GAME = ("Zed", ("A", "B"), ("=C", "D"), Rules(bans=1))
RATES = (0.6, 0.3), (0.8, 0.4)


def test_a_bad_ban_and_a_lucky_game_are_told_apart():
    moves = Move((0,), (0,)), Move((1,), (1,), won=True)
    ban, game = review(MatchRecord(*ONE_GAME, moves, RATES)).steps
    assert (ban.mine, ban.advised) == (("=C",), ("D",))
    assert (ban.before, ban.my_cost, ban.their_cost, ban.after) == pytest.approx(
        (0.6, 0.3, 0.2, 0.4)
    )
    assert (game.my_cost, game.their_cost, game.luck) == pytest.approx((0, 0, 0.6))


@pytest.mark.parametrize("rules", [Rules(), Rules("lhs", bans=1), Rules(bans=1, shields=1)])
def test_choices_and_luck_add_up_to_the_result(rules):
    dice, match = np.random.default_rng(1), Match(rules, 3, 3)
    for _ in range(5):
        position, moves = match.start, []
        while position.phase != "over":
            picks = (options[dice.integers(len(options))] for options in match.options(position))
            moves.append(Move(*picks, dice.random() < 0.5 if position.phase == "game" else None))
            position = match.after(position, moves[-1])
        record = MatchRecord("", tuple("ABC"), tuple("DEF"), rules, moves, dice.random((3, 3)))
        found = review(record)
        assert len(found.steps) == len(moves)
        total = found.chance - found.my_cost + found.their_cost + found.luck
        assert total == pytest.approx(float(record.won))


@pytest.mark.parametrize("rules", [Rules(), Rules("lhs"), Rules(bans=1), Rules(bans=1, shields=1)])
def test_luck_averages_nothing_whatever_i_choose(rules):
    """Luck is the remainder, so it adds up with any costs. Only the right ones leave it fair."""
    rates = np.random.default_rng(3).random((3, 3))
    decision = solve_match(rates, rules).decision()

    def luck(*move):
        return review(
            MatchRecord("", tuple("ABC"), tuple("DEF"), rules, (Move(*move),), rates)
        ).luck

    def mean_luck(mine, theirs):
        if rules.bans:
            return luck(mine, theirs)
        rate = rates[mine[0], theirs[0]]
        return rate * luck(mine, theirs, True) + (1 - rate) * luck(mine, theirs, False)

    lucks = np.array(
        [[mean_luck(a, b) for b in decision.their_options] for a in decision.my_options]
    )
    assert lucks @ decision.their_mix == pytest.approx([0] * 3, abs=1e-9)
    assert decision.my_mix @ lucks == pytest.approx([0] * 3, abs=1e-9)


def test_an_unfinished_match_downloads_with_its_names_guarded():
    reviewed = review(MatchRecord(*ONE_GAME, (Move((0,), (0,)),), RATES))
    (row,) = csv.DictReader(write_history([("Ann", 1, reviewed)]).decode("utf-8-sig").splitlines())
    assert (row["Match result"], row["You chose"]) == ("Unfinished 0–0", "'=C")
    assert (row["Your choice cost"], row["Chance after"]) == ("0.3", "0.4")
