import shutil
from dataclasses import replace

import pytest

from benchmarks.saving import saved_in
from engine.matches import Move
from engine.matches.workspace.model import sample_workspace
from engine.matches.workspace.seat import Seat
from engine.storage.store import FILE_NAME
from pages._ui.tools import TOOLS
from tests.support import RELEASES, drawn_text, open_page, tap, taps

IN_PROGRESS = r'<section class="shelf resume">.*?</section>'


def in_progress():
    return drawn_text(open_page("home.py"), IN_PROGRESS)


def test_looking_at_the_examples_is_no_work():
    for tool in TOOLS:
        open_page(tool.script)
    assert in_progress() == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "link", "shown"),
    [
        ("board_clear.py", {"enemy": "6/7t", "card": "Volcano", "mana": "6"}, "Taunt 6 7"),
        ("board_clear.py", {"enemy": "", "card": "Volcano", "mana": "6"}, "5 Volcano"),
        ("board_clear.py", {"enemy": "3/x/"}, "Your board, still being entered"),
        ("predictor.py", {"hero_class": "Mage", "card": "Fireball"}, "Mage 4 Fireball"),
        ("duke_duchy.py", {"duke_record": "SSDP"}, "Points: yours 6, theirs 9"),
        ("liars_poker.py", {"lp_cards": "Qh"}, "Your hand Q"),
        ("liars_poker.py", {"lp_results": "won"}, "Your game, round 2"),
    ],
)
def test_the_last_position_of_a_tool_is_drawn(script, link, shown):
    open_page(script, **link)
    assert shown in in_progress()


def test_a_match_under_way_shows_its_score_and_a_tap_resumes_it(data_folder):
    moves = Move((0,), (0,)), Move((1,), (1,), won=True)
    playing = Seat.of(replace(sample_workspace(), name="<b>Cup</b>")).with_moves(moves)
    saved_in(data_folder, playing)
    saved_in(data_folder, replace(sample_workspace(), name="Later"))
    home = open_page("home.py")
    assert "You 1–0 them Conquest lineup editor <b>Cup</b>" in drawn_text(home, IN_PROGRESS)
    (match,) = (name for name in taps(home) if "player=" in name)
    assert "first to 3 1–0" in drawn_text(tap(home, match))


def test_a_chosen_lineup_with_no_opponent_yet_leads_to_tournament_prep(data_folder):
    seat = Seat.of(replace(sample_workspace(), name="Cup"))
    saved_in(data_folder, seat.choosing(seat.player.mine))
    assert "Cup Tournament prep" in in_progress()
    assert seat.player.mine[0] in in_progress()
    assert seat.player.theirs[0] not in in_progress()


def test_a_shared_server_shows_nobody_elses_work(data_folder, monkeypatch):
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    saved = saved_in(data_folder, replace(sample_workspace(), name="Secret"))
    open_page("board_clear.py", enemy="6/7t")
    holder = open_page("bans.py", w=saved.id)
    assert "Secret" in drawn_text(holder.switch_page("home.py").run(), IN_PROGRESS)
    assert in_progress() == ""


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_store_shows_its_workspaces(release, data_folder):
    data_folder.mkdir()
    shutil.copy(release / FILE_NAME, data_folder)
    assert "Conquest lineup editor" in in_progress()


def test_a_damaged_store_still_leaves_the_tools(data_folder):
    data_folder.mkdir()
    (data_folder / FILE_NAME).write_bytes(b"not a database" * 100)
    assert TOOLS[0].question in drawn_text(open_page("home.py"))
