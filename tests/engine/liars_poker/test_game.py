from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine import InputError
from engine.liars_poker import game_chance, solve_round
from engine.liars_poker.any_round.equilibrium import Bounds
from engine.liars_poker.followed_game import GAME_LINK, FollowedGame
from engine.liars_poker.game import Standing


@pytest.mark.parametrize(("next_opener", "cards"), list(product(["loser", "winner"], [1, 2, 3])))
def test_the_whole_game_against_playing_it_out(next_opener, cards):
    random = Random(cards)
    values = {hands: random.uniform(0.3, 0.6) for hands in product((1, 2, 3), repeat=2)}

    def opener_wins(mine, theirs):
        if not mine or not theirs:
            return float(mine > 0)
        if next_opener == "loser":
            won, lost = 1 - opener_wins(theirs - 1, mine), opener_wins(mine - 1, theirs)
        else:
            won, lost = opener_wins(mine, theirs - 1), 1 - opener_wins(theirs, mine - 1)
        return values[mine, theirs] * won + (1 - values[mine, theirs]) * lost

    exact = Standing(cards, cards).win_chance(
        next_opener, lambda *hands: Bounds(values[hands], values[hands])
    )
    assert (exact.low, exact.high) == pytest.approx((opener_wins(cards, cards),) * 2)
    solved = game_chance(next_opener, cards=cards)
    values = {hands: solve_round(*hands).value for hands in values}
    assert solved.low <= opener_wins(cards, cards) <= solved.high
    assert solved.gap < (0.001 if cards < 3 else solve_round(3, 3).gap)


def test_an_unknown_next_opener():
    with pytest.raises(InputError, match="loser or the winner"):
        game_chance("dealer")


def test_the_game_starts_from_two_cards_unless_told():
    assert game_chance() == game_chance(cards=2) != game_chance(cards=2, rule="present")
    with pytest.raises(InputError, match="from 1 to 3"):
        game_chance(cards=4)
    with pytest.raises(InputError, match="“exact” or “present”"):
        game_chance(rule="loose")


def test_a_real_game_is_followed_to_its_end():
    game = FollowedGame(first="They", hand="Ks 9d 4c")
    assert not game.is_my_turn
    game = game.with_bids("a pair of nines")
    assert game.is_my_turn
    assert game.advice().bounds.approximate
    assert GAME_LINK.read(GAME_LINK.write(game)) == (game, [])
    with pytest.raises(InputError, match="not higher"):
        game.with_bids("ace high")

    game = game.with_result("lost")
    assert (game.standing(), game.said, game.hand) == (Standing(2, 3, i_open=True), (), "")
    assert replace(game, next="The winner").standing() == Standing(2, 3, i_open=False)
    with pytest.raises(InputError, match="typed 3 and should hold 2"):
        replace(game, hand="K Q 2").advice()
    for result in ("won", "won", "won"):
        game = game.with_result(result)
    assert game.standing() == Standing(2, 0, i_open=False)
    with pytest.raises(InputError, match="the game is over"):
        game.with_result("lost")
    assert game.new_game().standing() == Standing(3, 3, i_open=False)


def test_bids_are_taken_back_before_results():
    game = FollowedGame(results=("won",), said=("9 high",))
    assert game.taken_back() == FollowedGame(results=("won",))
    assert game.taken_back().taken_back() == FollowedGame()


def test_a_second_advised_bid_is_not_taken_for_theirs():
    with pytest.raises(InputError, match="their turn"):
        FollowedGame().with_my_bid("9 high").with_my_bid("king high")


def test_the_house_rule_takes_no_kickers():
    with pytest.raises(InputError, match="say “pair of 9s”"):
        FollowedGame(rule="Present").with_bids("99K")
