"""What recording one game costs beside a small table and beside the largest."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.lineups import random_table
from benchmarks.measure import Figure, duration, side_by_side
from engine.matches import Move, solve_match
from engine.matches.workspace.document import WORKSPACE
from engine.matches.workspace.editor import Editor
from engine.matches.workspace.loading import with_loaded_table
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.seat import Seat
from engine.matches.workspace.starting import sample_workspace
from engine.storage.shelf import Shelf
from engine.storage.store import FILE_NAME, Store

_BANS, _GAME = Move((0,), (0,)), Move((1,), (1,), won=True)


def saved_in(folder: Path, workspace: Workspace) -> Editor:
    """The workspace, open and saved in the store of this folder."""
    editor = Editor(Shelf(Store(folder / FILE_NAME), WORKSPACE), "coach")
    editor.add(workspace)
    return editor


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        recorders = _recorder(10, Path(first)), _recorder(1_000, Path(second))
        small, large = side_by_side(*recorders, runs=40, clock=time.perf_counter)  # with the disk
    yield Figure(
        "Recording a game beside 1,000 decks, against beside 10",
        f"{large / small:.2f} times ({duration(large)} against {duration(small)})",
        "2 at most",
        large <= 2 * small,
    )


def _recorder(decks: int, folder: Path) -> Callable[[], None]:
    """Saves the game, or takes it back, and solves the match from the saved workspace."""
    workspace = with_loaded_table(sample_workspace(), random_table(decks))
    editor = saved_in(folder, workspace)

    def record() -> None:
        seat = Seat.of(editor.workspace)
        moves = (_BANS,) if seat.player.moves[1:] else (_BANS, _GAME)
        editor.move("a game", seat, lambda now: now.with_moves(moves))
        editor.catch_up()
        solve_match(Seat.of(editor.workspace).pairing.winrates, workspace.rules)

    return record
