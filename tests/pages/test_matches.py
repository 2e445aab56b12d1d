import json
import re
from dataclasses import replace

import pytest

from benchmarks.saving import saved_in
from engine.matches import Move, Rules
from engine.matches.lineups.pairings import pair_against
from engine.matches.workspace.document import to_json
from engine.matches.workspace.model import PRESETS, sample_workspace
from engine.matches.workspace.seat import Seat
from engine.paths import data_folder
from pages._ui.matches.event.ban_sheet import ban_sheet
from pages._ui.state import owner
from tests.support import open_page

SAMPLE = sample_workspace()
TABS = {
    "conquest.py": ("matches-editor-tab", ["Scores", "Strategy", "Habits", "Certainty"]),
    "bans.py": ("matches-ban-tab", ["Table", "Certainty"]),
    "tournament.py": ("matches-tournament-tab", ["Ranking", "No field"]),
}


def workspace_of(app):
    return app.session_state["visit"].kept["workspace"].workspace


def player_of(app):
    return Seat.of(workspace_of(app)).player


def labelled(widgets, label):
    (found,) = [widget for widget in widgets if widget.label == label]
    return found


def run(app, **state):
    """Rerun with these panels or tabs open; AppTest forgets them after each run."""
    for key, value in state.items():
        app.session_state[f"matches-{key.replace('_', '-')}"] = value
    assert not app.run().exception
    return app


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def open_saved(script, workspace):
    return open_page(script, w=saved_in(data_folder(), workspace).id)


@pytest.mark.parametrize("preset", [name for name in PRESETS if "5" in name])
@pytest.mark.parametrize("script", TABS)
def test_every_view_draws_in_every_format(script, preset):
    app = open_saved(script, SAMPLE.with_format(*PRESETS[preset]))
    assert labelled(app.selectbox, "Format").value == preset
    key, tabs = TABS[script]
    for tab in tabs:
        app.session_state[key] = tab
        assert not run(app).error
    assert bool(app.metric) == (script != "bans.py" or "ban" in preset)


@pytest.mark.parametrize("script", TABS)
def test_opening_the_sample_stores_nothing(script):
    assert "made-up" in words(open_page(script).caption)
    assert not data_folder().exists()


def test_a_match_is_followed_to_its_end_and_undone():
    app = open_page("conquest.py")
    labelled(app.button, "Record the bans").click()
    run(app)
    for _ in range(3):
        labelled(app.selectbox, "They queue").select_index(0)
        run(app)
        labelled(app.button, "I won").click()
        run(app)
    assert (app.metric[0].label, app.metric[0].value) == ("You won the match", "3–0")
    assert "The match ended **3–0**" in words(run(app, editor_tab="Scores").markdown)
    labelled(app.button, "Undo").click()
    run(app)
    assert app.metric[1].value == "2–0"


def test_a_lineup_too_short_for_the_rules_gets_a_sentence():
    app = open_page("bans.py")
    labelled(app.multiselect, "My lineup").set_value(["Tempo Mage"])
    run(app)
    assert "needs at least 2 decks" in words(app.error)
    assert player_of(app).mine == ("Tempo Mage",)


def test_an_expected_ban_gets_its_best_reply():
    app = open_page("bans.py")
    labelled(app.selectbox, "Do you expect a certain ban?").set_value((1,))
    run(app)
    assert "Then ban **Combo Priest** for 52.8%" in words(app.markdown)
    assert labelled(app.selectbox, "You ban").value == (3,)


def test_the_ban_advisor_keeps_a_match_that_is_under_way():
    moves = (Move((1,), (2,)), Move((0,), (0,), won=True))
    app = open_saved("bans.py", Seat.of(SAMPLE).with_moves(moves))
    assert labelled(app.button, "Back to the match with these bans")
    labelled(app.selectbox, "You ban").set_value((0,))
    assert "The one with 1 game played goes to the history" in words(run(app).warning)


def test_a_field_of_another_size_is_pointed_out():
    app = open_saved("tournament.py", SAMPLE.with_format(Rules(bans=1), 3))
    assert "The field brings 4 decks and you bring 3" in words(app.warning)


def test_a_bad_upload_leaves_the_table():
    app = run(open_page("conquest.py"), table=True)
    app.file_uploader[0].upload("bad.csv", b",A,B\nA,50,y\nB,40,50")
    assert "Row 2 (“A”), column “B”" in words(run(app, table=True).error)
    assert workspace_of(app) is SAMPLE


def test_a_misspelt_deck_in_the_field_is_named_and_the_text_stays():
    app = run(open_page("tournament.py"), field=True)
    app.text_area[0].set_value("Zoo Warlok, Tempo Mage")
    labelled(app.button, "Use this field").click()
    assert "did you mean “Zoo Warlock”" in words(run(app, field=True).info)
    assert app.text_area[0].value == "Zoo Warlok, Tempo Mage"
    assert workspace_of(app).field == SAMPLE.field


@pytest.mark.parametrize("script", ["bans.py", "tournament.py"])
def test_a_page_switch_changes_nothing(script):
    app = open_saved("conquest.py", replace(SAMPLE, name="Cup"))
    before = workspace_of(app)
    shown = labelled(run(app.switch_page(script)).selectbox, "Format").value
    assert shown == Seat.of(before).preset()
    assert workspace_of(run(app)) is before


def test_a_conflict_is_pointed_out_and_its_copy_opens():
    other = saved_in(data_folder(), SAMPLE)
    app = open_page("bans.py", w=other.id)
    other.change(other.workspace.with_format(*PRESETS["Best of 3"]))
    labelled(app.selectbox, "Format").set_value("Best of 7")
    assert "Yours is kept in a copy" in words(run(app).warning)
    assert labelled(app.selectbox, "Format").value == "Best of 3"
    labelled(app.button, "Open my copy").click()
    assert labelled(run(app).selectbox, "Format").value == "Best of 7"


def test_a_change_that_ends_a_match_offers_it_back():
    moves = (Move((1,), (2,)), Move((0,), (0,), won=True))
    app = open_saved("conquest.py", Seat.of(SAMPLE).with_moves(moves))
    labelled(app.selectbox, "Format").set_value("Best of 3")
    assert not player_of(run(app)).moves
    labelled(app.button, "Bring it back").click()
    assert player_of(run(app)).moves == moves


def test_deleting_asks_first_and_an_export_imports():
    app = run(open_saved("bans.py", replace(SAMPLE, name="Cup")), menu=True)
    store = app.session_state["visit"].kept["workspace"].saved
    labelled(app.button, "Delete").click()
    run(app, menu=True)
    assert list(store.names().values()) == ["Cup"]
    labelled(app.button, "Yes, delete it").click()
    run(app, menu=True)
    assert not store.names()
    app.file_uploader[0].upload("cup.json", to_json(replace(SAMPLE, name="Imported")))
    run(app, menu=True)
    assert list(store.names().values()) == ["Imported"]


def test_on_a_shared_server_nobody_meets_anothers_work(monkeypatch):
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    first = run(open_saved("bans.py", replace(SAMPLE, name="Cup")), menu=True)
    assert labelled(first.selectbox, "Open a saved workspace").options == ["1. Cup"]
    second = run(open_page("bans.py"), menu=True)
    assert workspace_of(second) is SAMPLE
    assert "Open a saved workspace" not in [box.label for box in second.selectbox]


def test_on_ones_own_machine_the_last_workspace_opens(monkeypatch):
    monkeypatch.setattr(owner, "is_hosted", lambda: False)
    open_saved("bans.py", replace(SAMPLE, name="Cup"))
    assert workspace_of(open_page("tournament.py")).name == "Cup"


def test_a_full_server_says_so_and_keeps_the_change_on_the_page(monkeypatch):
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    monkeypatch.setenv("ODDSMITH_MOST_WORKSPACES", "1")
    saved_in(data_folder(), SAMPLE)
    app = open_page("conquest.py")
    labelled(app.button, "Record the bans").click()
    assert "limit of 1 workspaces" in words(run(app).warning)
    assert len(player_of(app).moves) == 1


def test_with_a_damaged_store_the_tools_keep_working():
    data_folder().mkdir()
    store = data_folder() / "workspaces.sqlite3"
    store.write_bytes(b"garbage" * 100)
    app = open_page("conquest.py", w="anything")
    assert "is damaged" in words(app.error)
    labelled(app.button, "Record the bans").click()
    run(app)
    assert "is damaged" in words(app.warning)
    assert len(player_of(app).moves) == 1
    assert store.read_bytes() == b"garbage" * 100


@pytest.mark.parametrize("link", ["", "' OR 1=1 --", "\0", "x" * 5000])
def test_an_unknown_link_opens_the_sample(link):
    saved_in(data_folder(), replace(SAMPLE, name="Private"))
    app = open_page("conquest.py", w=link)
    assert workspace_of(app) is SAMPLE
    assert bool(app.error) == bool(link)


def test_names_stay_text_in_charts_and_on_the_ban_sheet():
    name = "<b>x</b>"
    workspace = replace(
        SAMPLE.renamed({"Zoo Warlock": name}), name=name, rules=Rules(bans=1, shields=1)
    )
    for chart in open_saved("bans.py", workspace).get("plotly_chart"):
        assert "<b>" not in json.dumps(json.loads(chart.proto.spec)["layout"]["yaxis"])
    field = workspace.field.lineups(workspace.limits)
    seat = Seat.of(workspace)
    pairings = pair_against(workspace.table, seat.player.theirs, field, workspace.rules)
    sheet = ban_sheet(seat, seat.player.theirs, pairings).decode()
    assert name not in sheet
    assert len(re.findall(r"Shield .*they shield .*: ban", sheet)) == len(field)
