"""The match as it stands: my chance, what to do now, and the record of what happened."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine import InputError
from engine.matches import Move, Position, Solution
from engine.matches.rules import Decks
from engine.matches.workspace.model import Workspace
from pages._ui import charts
from pages._ui.matches.certainty import interval_caption
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.wording import Choice, mix_in_brief, move_in_words
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message, tell
from pages._ui.state.streamlit_internals import Place
from pages._ui.state.visit import digest
from pages._ui.text import percent, plain

_HERE = "recorder"


def live_match(editor: OpenWorkspace, solution: Solution, positions: list[Position]) -> None:
    workspace, position = editor.workspace, positions[-1]
    score = "{}–{}".format(*workspace.score)
    if position.phase == "over":
        st.metric("You won the match" if workspace.moves[-1].won else "You lost the match", score)
    else:
        choice = Choice.of(solution.decision(position), workspace)
        with st.container(horizontal=True, gap="large"):
            st.metric("Match win chance", percent(choice.decision.value), width="content")
            st.metric(f"Score, {_race(solution)}", score, width="content")
        interval_caption(workspace, position)
        st.markdown(choice.advice())
        _pick_chart(workspace, solution, choice)
        _recorder(editor, choice)
    if workspace.moves:
        lines = map(partial(move_in_words, workspace), positions, workspace.moves)
        st.caption("\n".join(f"1. {line}" for line in lines))
        with st.container(horizontal=True):
            undo = editor.action(Workspace.without_last_move)
            button("Undo", undo, key=f"matches-back-{len(workspace.moves)}", icon=":material/undo:")
            restart = editor.action(lambda workspace: replace(workspace, moves=()))
            button("New match", restart, key="matches-new-match")


def _race(solution: Solution) -> str:
    mine, theirs = solution.match.wins_needed
    return f"first to {mine}" if mine == theirs else f"racing {mine} to {theirs}"


def _pick_chart(workspace: Workspace, solution: Solution, choice: Choice) -> None:
    """The pick mix now or, before the bans, after the likeliest ones."""
    while (decision := choice.decision).position.phase != "game":
        move = Move(decision.my_likeliest, decision.their_likeliest)
        if decision.position.phase == "ban":
            mine, theirs = plain(choice.mine[move.mine]), plain(choice.theirs[move.theirs])
            st.caption(f"If you ban {mine} and they ban {theirs}, queue this often in game 1:")
        choice = Choice.of(
            solution.decision(solution.match.after(decision.position, move)), workspace
        )
    chart = charts.bars(
        list(choice.mine.values()), decision.my_mix, [percent(p, 0) for p in decision.my_mix]
    )
    charts.show(
        chart, f"How often to queue each deck: {mix_in_brief(choice.my_mix)}", "matches-picks"
    )


def _recorder(editor: OpenWorkspace, choice: Choice) -> None:
    decision, shown = choice.decision, editor.workspace
    is_game = decision.position.phase == "game"
    moment = digest(shown.moves, choice.mine, choice.theirs, list(choice.my_mix))
    picks = f"matches-my-move-{moment}", f"matches-their-move-{moment}"

    def draw() -> None:
        drawn = st.session_state[picks[0]] = decision.draw(np.random.default_rng())
        tell(f"The draw says: {choice.verb} {choice.mine[drawn]}.", _HERE)

    def record(won: bool | None, mine: Decks, theirs: Decks | None) -> None:
        if theirs is None:
            raise InputError("Choose the deck that they queued first.")
        editor.change(editor.workspace.with_move(Move(mine, theirs, won), after=shown))

    def recording(label: str, won: bool | None, **arguments: Any) -> None:
        key = f"matches-record-{won}-{moment}"
        button(label, partial(record, won), key=key, fields=picks, place=_HERE, **arguments)

    grid = st.grid(2, min_column_width=140)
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
