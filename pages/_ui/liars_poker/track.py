"""A game at a real table: cards left, who opens, the bids so far, and what to do."""

from typing import get_args

import streamlit as st

from engine.liars_poker.advice import Advice
from engine.liars_poker.any_round.solver import solver_for
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.typed_position import EXAMPLE, Result, TypedPosition
from pages._ui import background, markup
from pages._ui.liars_poker import table
from pages._ui.liars_poker.advice import answer, assumptions, chart
from pages._ui.liars_poker.inputs import Typed, bid_form, line, pick_next_opener, pick_rule
from pages._ui.liars_poker.words import bounded
from pages._ui.state.visit import digest
from pages._ui.text import counted
from pages._ui.widgets import refusing

_MOST_OFFERED = 3


def show(typed: Typed) -> None:
    game, advice = typed.value, None
    standing = game.standing()
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        if standing.is_over:
            st.html(markup.answer(f"You {'won' if standing.mine else 'lost'} the game"))
        else:
            advice = _follow_round(typed)
        _offer_results(typed)
    with left:
        if not game.results:
            st.caption(
                "After a challenge, tap who won. To join a game under way, do so for each round."
            )
        pick_rule(typed)
        pick_next_opener(typed)
    with right:
        if not standing.is_over:
            chance = standing.win_chance(game.next_opener, solver_for(game.chosen_rule))
            notes = [assumptions(advice)] if advice else []
            notes.append(f"Your chance to win the game, before this deal: {bounded(chance)}.")
            st.caption("\n\n".join(notes))
        if advice:
            chart(advice)


def _follow_round(typed: Typed) -> Advice | None:
    game, advice = typed.value, None
    turn = digest(game.results, game.said)
    is_example = (game.hand, game.said) == (EXAMPLE.hand, EXAMPLE.said)
    cards = f"Your {counted(game.standing().mine, 'card')}"
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        line(typed, "hand", f"{cards} (made-up game)" if is_example else cards, "Such as As 10h q♦")
        if not game.results:
            typed.field(st.segmented_control, "Who opens", "first", ("You", "They"), required=True)
    with refusing():
        advice = _show_round(typed, turn)
    label = "Your bid" if game.is_my_turn else "Their bid"
    bid_form(label, "Add", lambda text: typed.change(typed.value.with_bids(text)), f"track_{turn}")
    return advice


def _show_round(typed: Typed, turn: str) -> Advice | None:
    game, standing, advice = typed.value, typed.value.standing(), None
    cards = read_cards(game.hand)
    news = _last_round(game)
    if not game.is_my_turn:
        box = markup.answer("Their turn", news, "Add their bid. If they challenge, tap who won.")
    elif not cards:
        box = markup.answer("Your turn", news, "Type your cards for advice.")
    else:
        advice = background.compute("lp_tracked", game, game.tracked_advice, "", quick=True)
        bids = [str(option.move) for option in advice.options if option.move][:_MOST_OFFERED]
        buttons = [
            markup.button(
                f"You bid {bid}", typed.action(TypedPosition.with_bids, bid), f"{bid} {turn}"
            )
            for bid in bids
        ]
        rough = ["Approximate: this round is too large to solve."] * advice.bounds.approximate
        box = answer(advice, *rough) + (markup.buttons(buttons) if bids else "")
    mine = table.face_up(cards) or table.not_typed(standing.mine)
    st.html(
        table.hands(mine, table.face_down(standing.theirs))
        + table.bidding(game.bids_said(), standing.my_seat)
        + box
    )
    return advice


def _last_round(game: TypedPosition) -> str:
    """Until the bidding starts, so that a tap on the wrong result is noticed."""
    if not game.results or game.said:
        return ""
    loser = "they give" if game.results[-1] == "won" else "you give"
    return f"You {game.results[-1]} round {len(game.results)}, so {loser} up a card."


def _offer_results(typed: Typed) -> None:
    """A result's name holds its round, so that a late tap cannot decide the next one."""
    game = typed.value
    buttons = [
        markup.button(
            f"You {result}",
            typed.action(TypedPosition.with_result, result),
            f"{result} round {len(game.results) + 1}",
        )
        for result in (() if game.standing().is_over else get_args(Result))
    ]
    undo = markup.button("Undo", typed.undo, enabled=typed.can_undo)
    new_game = markup.button("New game", typed.action(TypedPosition.with_new_game))
    st.html(markup.buttons([*buttons, undo, new_game]))
