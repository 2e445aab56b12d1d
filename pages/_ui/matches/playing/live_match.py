"""The match as it stands: my chance, what to do now, and the record of what happened."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine import InputError
from engine.matches import Move, Position, Solution
from engine.matches.lineups.pairings import chosen_from, likeliest_line, named
from engine.matches.rules import Decks
from engine.matches.workspace.roster import Player
from engine.matches.workspace.seat import Seat
from pages._ui import charts
from pages._ui.matches.certainty import interval_caption
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.wording import Choice, mix_in_brief, move_in_words
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message, tell
from pages._ui.state.streamlit_internals import Place
from pages._ui.state.visit import digest
from pages._ui.text import listed, percent, plain

_HERE = "recorder"
_BOX_PIXELS, _LETTER_PIXELS = 50, 7


def live_match(editor: OpenWorkspace, solution: Solution, positions: list[Position]) -> None:
    player, position = editor.seat.player, positions[-1]
    score = "{}–{}".format(*player.score)
    if not player.moves:
        opponent_line(player)
    if position.phase == "over":
        st.metric("You won the match" if player.moves[-1].won else "You lost the match", score)
    else:
        choice = Choice.of(solution.decision(position), player)
        with st.container(horizontal=True, gap="large"):
            st.metric("Match win chance", percent(choice.decision.value), width="content")
            st.metric(f"Score, {_race(solution)}", score, width="content")
        interval_caption(editor.seat, position)
        st.markdown(choice.advice())
        _recorder(editor, choice)
        _pick_chart(player, solution, choice)
        if position.phase == "game":
            st.caption(
                "A drawn game? Record nothing and play it again: with the same decks if your "
                "event says so, or else from the same mix."
            )
    if player.moves:
        lines = map(partial(_move_line, player), positions, player.moves)
        st.caption("\n".join(f"1. {plain(line)}" for line in lines))
        with st.container(horizontal=True):
            undo, moment = editor.action(editor.seated(Seat.without_last_move)), len(player.moves)
            button("Undo", undo, key=f"matches-back-{moment}", icon=":material/undo:")
            restart = editor.action(editor.seated(Seat.restarted))
            button("New match", restart, key="matches-new-match")


def opponent_line(player: Player) -> None:
    if player.opponent:
        st.markdown(f"**{plain(player.opponent)}** brings {listed(map(plain, player.theirs))}.")
        if not player.chosen:
            st.caption(
                f"You have not chosen a lineup: this is for {listed(map(plain, player.mine))}."
            )


def _move_line(player: Player, position: Position, move: Move) -> str:
    mine, theirs = chosen_from(player.mine, player.theirs, position.phase)
    return move_in_words(
        position.phase, named(move.mine, mine), named(move.theirs, theirs), move.won
    )


def _race(solution: Solution) -> str:
    mine, theirs = solution.match.wins_needed
    return f"first to {mine}" if mine == theirs else f"racing {mine} to {theirs}"


def _pick_chart(player: Player, solution: Solution, choice: Choice) -> None:
    """The pick mix now or, before the bans, after the likeliest ones."""
    *before, decision = likeliest_line(solution, choice.decision)
    if before:
        ban = Choice.of(before[-1], player)
        mine, theirs = ban.mine[ban.decision.my_likeliest], ban.theirs[ban.decision.their_likeliest]
        st.caption(
            f"If you ban {plain(mine)} and they ban {plain(theirs)}, queue this often in game 1:"
        )
    choice = Choice.of(decision, player)
    chart = charts.bars(
        list(choice.mine.values()), decision.my_mix, [percent(p, 0) for p in decision.my_mix]
    )
    charts.show(
        chart, f"How often to queue each deck: {mix_in_brief(choice.my_mix)}", "matches-picks"
    )


def _recorder(editor: OpenWorkspace, choice: Choice) -> None:
    decision, shown = choice.decision, editor.seat
    is_game = decision.position.phase == "game"
    moment = digest(shown.key, shown.player.pairing, shown.player.moves, list(choice.my_mix))
    picks = f"matches-my-move-{moment}", f"matches-their-move-{moment}"

    def draw() -> None:
        drawn = st.session_state[picks[0]] = decision.draw(np.random.default_rng())
        tell(f"The draw says: {choice.verb} {choice.mine[drawn]}.", _HERE)

    def record(won: bool | None, mine: Decks, theirs: Decks | None) -> None:
        if theirs is None:
            raise InputError("Choose the deck that they queued first.")
        seat = Seat(editor.workspace, shown.key)
        editor.change(seat.with_move(Move(mine, theirs, won), after=shown))

    def recording(label: str, won: bool | None, **arguments: Any) -> None:
        key = f"matches-record-{won}-{moment}"
        button(label, partial(record, won), key=key, fields=picks, place=_HERE, **arguments)

    grid = pick_grid(choice)
    pick(grid, f"You {choice.verb}", choice.mine, decision.my_likeliest, picks[0])
    is_known = not is_game or len(choice.theirs) == 1
    likeliest = decision.their_likeliest if is_known else None
    theirs = pick(grid, f"They {choice.verb}", choice.theirs, likeliest, picks[1])
    with st.container(horizontal=True):
        if is_game:
            recording("I won", True, disabled=theirs is None)
            recording("I lost", False, disabled=theirs is None)
        else:
            recording(f"Record the {choice.verb}s", None, type="primary")
        if len(choice.my_mix) > 1:
            label = f"Draw a {'pick' if is_game else choice.verb}"
            button(label, draw, key=f"matches-draw-{moment}", icon=":material/casino:")
    show_message(_HERE)


def pick_grid(choice: Choice) -> Place:
    """Both players' boxes: side by side, unless that would cut a name short."""
    longest = max(map(len, [*choice.mine.values(), *choice.theirs.values()]))
    return st.grid(
        2, min_column_width=min(_BOX_PIXELS + _LETTER_PIXELS * longest, 300), gap="xsmall"
    )


def pick(
    place: Place, label: str, names: Mapping[Decks, str], suggested: Decks | None, key: str
) -> Decks | None:
    """One player's half of a move, which is not kept until a button records it."""
    return place.selectbox(
        label,
        list(names),
        None if suggested is None else list(names).index(suggested),
        format_func=names.__getitem__,
        key=key,
        placeholder="Their deck",
        filter_mode=None,
        persist_state="session",
    )
