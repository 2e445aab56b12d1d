"""The match as it stands: my chance, what to do now, and the record of what happened."""

import numpy as np
import streamlit as st

from engine.matches import Move, Position, Solution
from engine.matches.workspace.model import Workspace
from pages._ui import charts
from pages._ui.matches.certainty import interval_caption
from pages._ui.matches.desk import TOP, Desk
from pages._ui.matches.wording import Choice, mix_in_brief, move_in_words
from pages._ui.text import percent, plain


def live_match(desk: Desk, solution: Solution, positions: list[Position]) -> None:
    workspace, position = desk.workspace, positions[-1]
    results = [move.won for move in workspace.moves]
    score = f"{results.count(True)}–{results.count(False)}"
    if position.phase == "over":
        st.metric("You won the match" if results[-1] else "You lost the match", score)
    else:
        choice = Choice.of(solution.decision(position), workspace)
        with st.container(horizontal=True, gap="large"):
            st.metric("Match win chance", percent(choice.decision.value), width="content")
            st.metric(f"Score, {_race(solution)}", score, width="content")
        interval_caption(workspace, position)
        st.markdown(choice.advice())
        _pick_chart(workspace, solution, choice)
        _recorder(desk, choice)
    if workspace.moves:
        lines = map(move_in_words, [workspace] * len(results), positions, workspace.moves)
        st.caption("\n".join(f"1. {line}" for line in lines))
        with st.container(horizontal=True):
            st.button(
                "Undo",
                icon=":material/undo:",
                on_click=lambda: desk.edit(moves=desk.workspace.moves[:-1]),
            )
            st.button("New match", on_click=lambda: desk.edit(moves=()))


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


def _recorder(desk: Desk, choice: Choice) -> None:
    decision, state, moves = choice.decision, st.session_state, desk.workspace.moves
    is_game = decision.position.phase == "game"
    moment = hash(
        (moves, tuple(choice.mine.values()), tuple(choice.my_mix), tuple(choice.their_mix))
    )
    mine_key, theirs_key = f"matches-my-move-{moment}", f"matches-their-move-{moment}"
    state.setdefault(mine_key, decision.my_likeliest)
    if not is_game or len(choice.theirs) == 1:
        state.setdefault(theirs_key, decision.their_likeliest)

    def draw() -> None:
        state[mine_key] = decision.draw(np.random.default_rng())
        desk.tell("draw", f"The draw says: {choice.verb} {choice.mine[state[mine_key]]}.")

    def record(won: bool | None) -> None:
        if desk.workspace.moves == moves and state[theirs_key] is not None:  # not a second tap
            with desk.trying(TOP):
                desk.edit(moves=(*moves, Move(state[mine_key], state[theirs_key], won)))

    grid = st.grid(2, min_column_width=140)
    grid.selectbox(
        f"You {choice.verb}",
        choice.mine,
        format_func=choice.mine.__getitem__,
        key=mine_key,
        filter_mode=None,
    )
    theirs = grid.selectbox(
        f"They {choice.verb}",
        choice.theirs,
        index=None if is_game else 0,
        format_func=choice.theirs.__getitem__,
        key=theirs_key,
        placeholder="Their deck",
        filter_mode=None,
    )
    with st.container(horizontal=True):
        if is_game:
            st.button("I won", on_click=record, args=(True,), disabled=theirs is None)
            st.button("I lost", on_click=record, args=(False,), disabled=theirs is None)
        else:
            st.button(f"Record the {choice.verb}s", type="primary", on_click=record, args=(None,))
        if len(choice.my_mix) > 1:
            st.button(
                f"Draw a {'pick' if is_game else choice.verb}",
                icon=":material/casino:",
                on_click=draw,
            )
    desk.show_message("draw")
