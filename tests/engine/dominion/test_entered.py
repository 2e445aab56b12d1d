import re
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.dominion import BigMoney, BuyOrder, DukePlayer
from engine.dominion.buy_orders import OrderName, named_orders
from engine.dominion.cards import Card
from engine.dominion.entered.followed_game import (
    FOLLOWED_GAME,
    GAME_LINK,
    LONGEST_RECORD,
    FollowedGame,
)
from engine.dominion.entered.full_games import OWN
from engine.dominion.entered.planner import LINK, Planner
from engine.dominion.entered.rivals import CONTESTER, DUKE_RIVAL, RivalName
from tests.engine.properties import accepted


def entered(**query):
    planner, notes = LINK.read({f"duke_{name}": [str(value)] for name, value in query.items()})
    assert not notes
    return planner


def test_the_piles_follow_the_number_of_players():
    three = Planner().with_full_piles().after_i_buy(Card.DUCHY).with_players(3)
    assert (three.duchies, three.duchies_left, three.dukes_left) == (1, 11, 12)
    assert three.with_players(4).position().rival_duchies == 0
    assert three.with_players(2).duchies_left == 7
    assert entered(players=3, duchies_left=1).with_players(2).duchies_left == 0


@pytest.mark.parametrize(
    ("before", "after"), [("You", "The rival"), ("You, twice", "You"), ("The rival", "The rival")]
)
def test_a_buy_passes_the_turn(before, after):
    assert entered(next=before).after_i_buy(Card.DUKE).next == after
    assert entered(next=before).after_rival_buys(Card.DUKE).next == "You"


def test_only_my_buys_count_the_turns_down_and_never_past_the_last():
    planner = Planner(turns=2).after_rival_buys(Card.DUKE)
    assert planner.turns == 2
    assert planner.after_i_buy(Card.DUKE).turns == 1
    last = planner.after_i_buy(Card.DUKE).after_i_buy(Card.DUKE)
    assert (last.turns, last.with_full_piles().turns) == (1, 8)


def test_an_empty_pile_sells_nothing():
    planner = Planner(duchies_left=0)
    assert planner.after_i_buy(Card.DUCHY) == planner.after_rival_buys(Card.DUCHY) == planner


def test_every_player_can_be_named_in_a_link():
    assert get_args(OrderName) == tuple(named_orders())
    assert get_args(RivalName) == (*BigMoney, CONTESTER, DUKE_RIVAL)


def test_a_search_is_for_one_rival_and_seed_and_its_player_can_be_adopted():
    found = DukePlayer(BuyOrder(6, 4, 5), 12, 3, 2, 1, coppers=False)
    planner = Planner().with_search().with_thresholds(found)
    assert planner.my_players()[OWN] == found
    assert planner.is_searching
    for other in (replace(planner, seed=1), replace(planner, rival=DUKE_RIVAL)):
        assert not other.is_searching


def test_buys_keep_both_decks_the_supply_the_score_and_the_turn():
    followed = FollowedGame(coins=5).new_game(went_first=False)
    for card in (Card.SILVER, Card.DUCHY, None, Card.DUKE, "Other 2"):
        followed = followed.after_turn(card)
    game = followed.game()
    assert game.mine == {"Copper": 7, "Estate": 3, "Duchy": 1, "Duke": 1}
    assert game.theirs == {"Copper": 7, "Estate": 3, "Silver": 1, "Other 2": 1}
    assert (game.left[Card.DUCHY], game.left[Card.ESTATE], game.left[Card.SILVER]) == (7, 8, 39)
    assert (game.scores, game.my_turn, len(followed.steps)) == ((7, 3), True, 6)
    assert GAME_LINK.read(GAME_LINK.write(followed)) == (followed, [])


def test_my_coins_outlast_the_rivals_buy_but_not_mine():
    followed = FollowedGame(went_first=False, coins=4).after_turn(None)
    assert followed.game().coins == 4
    assert followed.after_turn(Card.SILVER).coins is None


def test_gains_and_trashing_do_not_pass_the_turn_and_the_trash_is_not_the_supply():
    followed = FollowedGame().with_copies(Card.ESTATE, 1, mine=True)
    followed = followed.with_copies(Card.CURSE, 1, mine=False)
    game = followed.game()
    assert (game.scores, game.my_turn, game.left[Card.ESTATE]) == ((1, 2), True, 8)
    assert followed.taken_back().game().scores == (1, 3)


@pytest.mark.parametrize(
    ("before", "duchies", "after"),
    [
        ("", 2, "aDaD"),
        ("aDaDbDpaG", 1, "aDbDpaG"),  # a slip, so the card goes back to its pile
        ("aDSS", 0, "aDSSxD"),
        ("DSaD", 0, "DSxD"),
        ("DSxD", 2, "DSaD"),
        ("DS", 1, "DS"),
    ],
)
def test_a_new_count_corrects_this_turns_entries_before_it_adds_any(before, duchies, after):
    assert FollowedGame(record=before).with_copies(Card.DUCHY, duchies, mine=True).record == after


def test_a_game_is_joined_under_way():
    followed = (
        FollowedGame(coins=5).with_copies(Card.GOLD, 2, mine=False).with_first_player(mine=False)
    )
    assert not followed.game().my_turn
    assert followed.with_turn(mine=False) == followed
    followed = followed.with_turn(mine=True)
    game = followed.game()
    assert (game.my_turn, game.went_first, game.theirs[Card.GOLD], game.coins) == (
        True,
        False,
        2,
        5,
    )
    assert followed.with_first_player(mine=True) == followed
    assert (followed.turn, FollowedGame(record="SSaGS").turn) == (None, 2)


def test_other_piles_end_the_game_and_an_extra_buy_still_counts():
    over = FollowedGame(record="D" * 8).with_other_empty_piles(2)
    assert over.game().is_over
    assert over.with_other_empty_piles(1).record == "D" * 8 + "p"
    assert over.with_copies(Card.ESTATE, 4, mine=False).game().scores == (15, 16)
    with pytest.raises(InputError, match="Gold cannot be recorded: the game is over"):
        over.after_turn(Card.GOLD)


@pytest.mark.parametrize(
    ("record", "sentence"),
    [
        ("K" * 9, "no Duke left"),
        ("yE" * 4, "They have no Estate to trash"),
        ("SZ", "“Z”, which stands for no card"),
        ("a-", "“a-”, which stands for no card"),
        ("-" * (LONGEST_RECORD + 1), "start a new game"),
    ],
)
def test_a_record_that_cannot_occur_is_refused(record, sentence):
    with pytest.raises(InputError, match=sentence):
        FollowedGame(record=record).game()


LETTERS = {"C": "Copper", "S": "Silver", "E": "Estate", "D": "Duchy", "K": "Duke", "5": "Other 5"}


def assert_follows(game, record, went_first):
    """Against moving the cards one at a time."""
    mine, theirs = (Counter(Copper=7, Estate=3) for _ in range(2))
    supply, my_turn = Counter(Copper=46, Silver=40, Estate=8, Duchy=8, Duke=8), went_first
    for change, letter in re.findall("([abxy]?)([^p])", record):
        deck = mine if change in ("a", "x") or (my_turn and not change) else theirs
        if card := LETTERS.get(letter):
            deck[card] += -1 if change in ("x", "y") else 1
            supply[card] -= change not in ("x", "y")
        my_turn ^= not change
    del supply["Other 5"]
    assert (game.mine, game.theirs, game.my_turn) == (+mine, +theirs, my_turn)
    assert {card: game.left[card] for card in supply} == supply
    assert game.other_empty_piles == record.count("p")


@settings(max_examples=40)
@given(st.text([*LETTERS, *"-abxyp?"], min_size=3, max_size=60), st.booleans())
def test_any_record_is_refused_or_followed_card_by_card(record, went_first):
    game = accepted(FollowedGame(record=record, went_first=went_first).game)
    assert_follows(game, record, went_first)


@settings(max_examples=20)
@given(st.permutations([*"CSSEDDDKK5--", "aD", "bK", "xC", "yE", "p"]), st.booleans())
def test_any_record_that_can_occur_is_followed(entries, went_first):
    record = "".join(entries)
    assert_follows(FollowedGame(record=record, went_first=went_first).game(), record, went_first)


@pytest.mark.parametrize(
    ("record", "name"),
    [
        ("SD", "Duchy"),
        ("S-", "no buy"),
        ("S3", "other card"),
        ("SbU", "gained Curse"),
        ("SxC", "trashed Copper"),
        ("Sp", "empty pile"),
    ],
)
def test_the_last_entry_is_named_and_taken_back_alone(record, name):
    followed = FollowedGame(record)
    assert (followed.last_entry, followed.taken_back().record) == (name, "S")


def test_a_game_is_saved_without_what_was_worked_out_from_it():
    followed = FollowedGame("SaD-", went_first=False, coins=0, against=DUKE_RIVAL)
    fresh = FOLLOWED_GAME.to_parts(followed)
    followed.game()
    assert FOLLOWED_GAME.to_parts(followed) == fresh
    assert FOLLOWED_GAME.from_parts(fresh) == followed
