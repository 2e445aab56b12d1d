"""What recording one game costs beside a small table and beside the largest."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.lineups import random_table
from benchmarks.measure import Figure, duration, seconds
from engine.matches import Move, solve_match
from engine.matches.workspace.editor import Editor
from engine.matches.workspace.model import Workspace, sample_workspace
from engine.matches.workspace.seat import Seat
from engine.storage.store import FILE_NAME, Store
from engine.storage.workspaces import SavedWorkspaces

_BANS, _GAME = Move((0,), (0,)), Move((1,), (1,), won=True)


def saved_in(folder: Path, workspace: Workspace) -> Editor:
    """The workspace, open and saved in the store of this folder."""
    editor = Editor(SavedWorkspaces(Store(folder / FILE_NAME)))
    editor.add(workspace)
    return editor


def run() -> Iterator[Figure]:
    small, large = (_record_a_game(decks) for decks in (10, 1_000))
    yield Figure(
        "Recording a game beside 1,000 decks, against beside 10",
        f"{large / small:.2f} times ({duration(large)} against {duration(small)})",
        "2 at most",
        large <= 2 * small,
    )


def _record_a_game(decks: int) -> float:
    """Saving the game, or taking it back, and solving the match from the saved workspace."""
    workspace = sample_workspace().with_loaded_table(random_table(decks))
    with tempfile.TemporaryDirectory() as folder:
        editor = saved_in(Path(folder), workspace)

        def record() -> None:
            seat = Seat.of(editor.workspace)
            editor.change(seat.with_moves((_BANS,) if seat.player.moves[1:] else (_BANS, _GAME)))
            editor.refresh()
            solve_match(Seat.of(editor.workspace).pairing.winrates, workspace.rules)

        return seconds(record, 40)
