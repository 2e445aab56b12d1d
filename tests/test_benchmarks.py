from itertools import count

import numpy as np
import pytest

from benchmarks import __main__ as command
from benchmarks import matches, measure
from benchmarks.match_baseline import game_value
from benchmarks.measure import Figure, Unavailable, side_by_side


def run_with(monkeypatch, *steps):
    """The command, on a section that gives these figures and raises these errors."""

    def run():
        for step in steps:
            if isinstance(step, Exception):
                raise step
            yield step

    monkeypatch.setattr(matches, "run", run)
    return command.main(["matches"])


def test_the_command_passes_only_if_every_target_is_met(monkeypatch, capsys):
    assert run_with(monkeypatch, Figure("Speed", "3", "2")) == 0
    assert capsys.readouterr().err == ""
    assert run_with(monkeypatch, Figure("Speed", "1", "2", met=False)) == 1
    assert capsys.readouterr().err == "matches: missed its target: Speed\n"


@pytest.mark.parametrize("lack", [Unavailable("needs X"), ModuleNotFoundError("No module X")])
def test_a_section_that_stops_part_way_fails_and_says_why(monkeypatch, capsys, lack):
    assert run_with(monkeypatch, Figure("Speed", "3"), lack) == 1
    printed = capsys.readouterr()
    assert "| Speed | 3 |" in printed.out
    assert printed.err == f"matches: not run to the end: {lack}\n"


def test_without_the_real_files_or_a_browser_each_section_says_so(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(measure, "REAL_FILES", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ODDSMITH_BROWSER", raising=False)
    assert command.main(["replays", "reruns"]) == 1
    replays, reruns = capsys.readouterr().err.splitlines()
    assert "needs the real file replays/full_logs.zip" in replays
    assert "needs Chromium" in reruns


def test_both_sides_of_a_ratio_get_as_many_runs_in_turns():
    order, clock = [], (tick**2 for tick in count())
    times = side_by_side(
        lambda: order.append("a"), lambda: order.append("b"), runs=2, clock=clock.__next__
    )
    assert (order, times) == (["a", "b", "a", "b"], [1, 5])


@pytest.mark.parametrize("shape", [(1, 3), (2, 2), (2, 4), (3, 2), (3, 3)])
def test_the_baselines_shortcuts_change_no_value(shape):
    for game in np.random.default_rng(0).random((20, *shape)):
        assert game_value(game, shortcuts=True) == pytest.approx(game_value(game))
