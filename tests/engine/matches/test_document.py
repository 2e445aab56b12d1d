import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.matches import Move, Rules
from engine.matches.lineups.legal import Limits
from engine.matches.workspace.document import from_json, from_parts, to_json, to_parts
from engine.matches.workspace.editor import Editor
from engine.matches.workspace.model import sample_workspace
from engine.matches.workspace.seat import Seat
from engine.storage.store import FILE_NAME, Store
from engine.storage.workspaces import SavedWorkspaces
from tests.engine.properties import accepted
from tests.support import FIXTURES

VERSION_1 = (FIXTURES / "released" / "b6823c9" / "workspace.json").read_bytes()
SAMPLE = sample_workspace()


def assert_whole(workspace):
    seat, (layer,) = Seat.of(workspace), workspace.layers.values()
    player, table = seat.player, layer.table
    assert workspace.name == "Robert'); DROP TABLE 杯"
    assert (player.mine, player.theirs) == (("C", "A", "B"), ("A", "B", "C"))
    assert table.winrates[0].tolist() == [0.5, 0.625, 0.5]
    assert table.missing[0].tolist() == [False, False, True]
    assert np.array_equal(table.games[0], [np.nan, 40, 0], equal_nan=True)
    assert table.notes == ("A note.",)
    assert np.array_equal(workspace.table.winrates, table.winrates)
    assert workspace.rules == Rules("lhs", bans=1, shields=1, wins_needed=(2, 1))
    assert player.moves == (Move((0,), (1,)), Move((0,), (2,)), Move((1,), (2,), won=True))
    assert workspace.field.weights == {("A", "B", "C"): 2.5}
    assert seat.limits == Limits(2, True, ("A",), ("B",), {"C": "Mage"})
    assert (player.skill, workspace.confidence, workspace.shrink) == ({"A": 0.02}, 40, True)


def weekend():
    """Something in every part of the format."""
    workspace = from_json(VERSION_1).with_typed_rates("a/0", {("A", "B"): 0.9}, mirror=True)
    workspace = workspace.with_layer("a/0", weight=2, most_games=30).treating("C", "B")
    workspace = Seat.of(Seat.of(workspace).against("Zed")).restarted()
    workspace = Seat.of(workspace).with_teammate("Ann").with_moves([Move((0,), (1,))])
    return workspace.with_event(players=9, rounds=0).counting_history(True)


def test_a_version_1_file_opens_whole():
    assert_whole(from_json(VERSION_1))
    assert_whole(from_json(to_json(from_json(VERSION_1))))


def test_a_version_1_store_opens_whole(data_folder):
    data_folder.mkdir()
    shutil.copy(FIXTURES / "released" / "b6823c9" / FILE_NAME, data_folder)
    editor = Editor(SavedWorkspaces(Store(data_folder / FILE_NAME)))
    editor.open("KMPp-UtXORmmeMmORWJGLw")
    assert_whole(editor.workspace)
    editor.open("pbDKHrBD0QBzNKwN2bS3_w")
    moves = (Move((0,), (1,)), Move((0,), (1,), True))
    played = replace(Seat.of(SAMPLE).with_moves(moves), name="Regionals")
    assert to_json(editor.workspace) == to_json(played).replace(b"Ladder", b"Table")


def test_a_version_1_store_takes_a_change_and_its_undo(data_folder):
    data_folder.mkdir()
    shutil.copy(FIXTURES / "released" / "b6823c9" / FILE_NAME, data_folder)
    editor, other = (Editor(SavedWorkspaces(Store(data_folder / FILE_NAME))) for _ in range(2))
    editor.open("KMPp-UtXORmmeMmORWJGLw")
    other.open(editor.id)
    editor.change(replace(editor.workspace, name="Next"))
    assert other.refresh()
    assert to_json(other.workspace) == to_json(editor.workspace)
    other.undo()
    assert_whole(other.workspace)


def test_the_parts_hold_all_that_the_file_does():
    assert_whole(from_parts(to_parts(from_json(VERSION_1))))
    saved = weekend()
    for opened in (from_parts(to_parts(saved)), from_json(to_json(saved))):
        assert opened.table.fingerprint == saved.table.fingerprint
        assert vars(replace(opened, layers=saved.layers)) == vars(replace(saved))


@pytest.mark.parametrize(
    ("content", "message"),
    [(VERSION_1[:-40], "cut short"), (b"deck,rate", "not an Oddsmith"), (b"[]", "not an Oddsmith")],
)
def test_other_files_are_told_apart(content, message):
    with pytest.raises(InputError, match=message):
        from_json(content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    assert_whole(from_json(VERSION_1.decode().encode(encoding)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "update Oddsmith"),
        ({"version": 0}, "no valid version"),
        ({"skill": {"A": "high"}}, r"damaged.*skill"),
        ({"kind": "x"}, "not an Oddsmith"),
        ({"mine": ["Z"]}, "damaged"),
    ],
)
def test_refused_files(change, message):
    with pytest.raises(InputError, match=message):
        from_json(json.dumps(json.loads(VERSION_1) | change).encode())


VERSIONS = VERSION_1, to_json(weekend())
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["A", "", "\ud800", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["A", "mine"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=40)
@given(st.data())
def test_any_damage_gives_a_sentence_or_a_workspace_that_saves(data):
    node = document = json.loads(data.draw(st.sampled_from(VERSIONS)))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    workspace = accepted(from_json, json.dumps(document).encode())
    assert workspace.name == document["name"]
    assert np.all(np.abs(workspace.table.winrates - 0.5) <= 0.5)
    saved = to_json(workspace)
    assert to_json(from_json(saved)) == to_json(from_parts(to_parts(workspace))) == saved


def test_nan_from_a_script_means_no_data():
    document = json.loads(VERSION_1)
    document["table"]["winrates"][0][2] = float("nan")
    assert_whole(from_json(json.dumps(document).encode()))


def test_a_name_that_cannot_be_saved_is_refused():
    document = json.loads(VERSION_1) | {"name": "\ud800"}
    with pytest.raises(InputError, match="damaged"):
        from_json(json.dumps(document).encode())
