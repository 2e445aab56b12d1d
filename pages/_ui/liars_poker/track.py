"""A game at a real table: cards left, who opens, the bids so far, and what to do."""

from typing import get_args

import streamlit as st

from engine.liars_poker.advice import Advice
from engine.liars_poker.any_round.solver import solver_for
from engine.liars_poker.followed_game import EXAMPLE, FOLLOWED_GAME, GAME_LINK, FollowedGame, Result
from engine.liars_poker.reading.card_reader import read_cards
from pages._ui import background, markup
from pages._ui.liars_poker import table
from pages._ui.liars_poker.advice import answer, assumptions, chart
from pages._ui.liars_poker.inputs import bid_form, line, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import bounded
from pages._ui.state import undo
from pages._ui.state.games import CLEARING, OpenGame, link_to_copy, open_game
from pages._ui.state.visit import digest
from pages._ui.text import counted
from pages._ui.widgets import refusing

_MOST_OFFERED = 3
_SPELT_IN = ("lp_first", "lp_results", "lp_hand", "lp_said")
"""A link has house rules even where it spells no game out."""


def show() -> None:
    followed = open_game(FOLLOWED_GAME, "lp_game", EXAMPLE, link=GAME_LINK, spelt_in=_SPELT_IN)
    game, advice = followed.value, None
    standing = game.standing()
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        if standing.is_over:
            st.html(markup.answer(f"You {'won' if standing.mine else 'lost'} the game"))
        else:
            advice = _follow_round(followed)
        _offer_results(followed)
    with left:
        if not game.results:
            st.caption(
                "After a challenge, tap who won. To join a game under way, do so for each round."
            )
        pick_rule(followed)
        pick_next_opener(followed)
    with right:
        if not standing.is_over:
            chance = standing.win_chance(game.next_opener, solver_for(game.chosen_rule))
            notes = [assumptions(advice)] if advice else []
            notes.append(f"Your chance to win the game, before this deal: {bounded(chance)}.")
            st.caption("\n\n".join(notes))
        if advice:
            chart(advice)
        if game.is_begun:
            st.html(link_to_copy({"lp_view": ["Your game"], **GAME_LINK.write(game)}))


def _follow_round(followed: OpenGame[FollowedGame]) -> Advice | None:
    game, advice = followed.value, None
    turn = digest(game.results, game.said)
    cards = f"Your {counted(game.standing().mine, 'card')}"
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        line(
            followed,
            "hand",
            f"{cards} (made-up game)" if game.is_made_up else cards,
            "Such as As 10h q♦",
        )
        if not game.results:
            followed.field(
                st.segmented_control, "Who opens", "first", ("You", "They"), required=True
            )
    with refusing():
        advice = _show_round(followed)
    label = "Your bid" if game.is_my_turn else "Their bid"
    bid_form(label, "Add", followed.action(label.lower(), FollowedGame.with_bids), f"track_{turn}")
    return advice


def _show_round(followed: OpenGame[FollowedGame]) -> Advice | None:
    game, standing, advice = followed.value, followed.value.standing(), None
    cards = read_cards(game.hand)
    news = _last_round(game)
    if not game.is_my_turn:
        box = markup.answer("Their turn", news, "Add their bid. If they challenge, tap who won.")
    elif not cards:
        box = markup.answer("Your turn", news, "Type your cards for advice.")
    else:
        advice = background.compute("lp_tracked", game, game.advice, "", quick=True)
        bids = [str(option.move) for option in advice.options if option.move][:_MOST_OFFERED]
        buttons = [
            followed.button(
                f"You bid {bid}", followed.action("your bid", FollowedGame.with_my_bid, bid)
            )
            for bid in bids
        ]
        rough = ["Approximate: this round is too large to solve."] * advice.bounds.approximate
        box = answer(advice, *rough) + (markup.buttons(buttons) if bids else "")
    mine = table.face_up(cards) or table.not_typed(standing.mine)
    st.html(
        table.hands(mine, table.face_down(standing.theirs))
        + table.bidding(game.bids_said(), standing.my_seat)
        + f'<div class="round">{box}</div>'
    )
    return advice


def _last_round(game: FollowedGame) -> str:
    """Until the bidding starts, so that a tap on the wrong result is noticed."""
    if not game.results or game.said:
        return ""
    loser = "they give" if game.results[-1] == "won" else "you give"
    return f"You {game.results[-1]} round {len(game.results)}, so {loser} up a card."


def _offer_results(followed: OpenGame[FollowedGame]) -> None:
    game = followed.value
    row = [
        followed.button(
            f"You {result}", followed.action(f"round {result}", FollowedGame.with_result, result)
        )
        for result in (() if game.standing().is_over else get_args(Result))
    ]
    if game.is_begun and (game.said or game.results):
        take_back = followed.action("taking back", FollowedGame.taken_back)
        row.append(followed.button(f"Take back {'bid' if game.said else 'result'}", take_back))
    new_game = followed.button(
        "New game", followed.action("new game", FollowedGame.new_game, subject=CLEARING)
    )
    st.html(markup.buttons(row) + markup.buttons([new_game, *undo.buttons(followed)]))
