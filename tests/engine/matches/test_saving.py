import contextlib
import json
import sqlite3
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.matches import Move, Rules
from engine.matches.lineups.legal import Limits
from engine.matches.workspace.document import from_json, to_json
from engine.matches.workspace.model import sample_workspace
from engine.matches.workspace.store import Conflict, Store, StoreError
from engine.paths import ROOT
from tests.support import RELEASES

VERSION_1 = (RELEASES[0] / "workspace.json").read_bytes()
SAMPLE = sample_workspace()


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store" / "workspaces.sqlite3")


def execute(store, script):
    store.path.parent.mkdir(exist_ok=True)
    with contextlib.closing(sqlite3.connect(store.path)) as database:
        database.executescript(script)


def assert_whole(workspace):
    assert workspace.name == "Robert'); DROP TABLE 杯"
    assert (workspace.mine, workspace.theirs) == (("C", "A", "B"), ("A", "B", "C"))
    assert workspace.table.winrates[0].tolist() == [0.5, 0.625, 0.5]
    assert workspace.table.missing[0].tolist() == [False, False, True]
    assert np.array_equal(workspace.table.games[0], [np.nan, 40, 0], equal_nan=True)
    assert workspace.table.notes == ("A note.",)
    assert workspace.rules == Rules("lhs", bans=1, shields=1, wins_needed=(2, 1))
    assert workspace.moves == (Move((0,), (1,)), Move((0,), (2,)), Move((1,), (2,), won=True))
    assert workspace.field.weights == {("A", "B", "C"): 2.5}
    assert workspace.limits == Limits(2, True, ("A",), ("B",), {"C": "Mage"})
    assert (workspace.skill, workspace.confidence, workspace.shrink) == ({"A": 0.02}, 40, True)


def test_a_version_1_file_opens_whole():
    assert_whole(from_json(VERSION_1))
    assert_whole(from_json(to_json(from_json(VERSION_1))))


def test_a_version_1_store_opens_whole(store):
    store.path.parent.mkdir()
    store.path.write_bytes((RELEASES[0] / "workspaces.sqlite3").read_bytes())
    workspace, saved = store.load("KMPp-UtXORmmeMmORWJGLw")
    assert_whole(workspace)
    assert store.update(saved, workspace).revision == saved.revision + 1


def test_reading_creates_nothing(store):
    assert store.names() == {}
    with pytest.raises(InputError, match="No saved workspace"):
        store.load("guess")
    assert not store.path.parent.exists()


def test_a_stale_revision_neither_overwrites_nor_deletes(store):
    first = store.create(SAMPLE)
    second = store.update(first, replace(SAMPLE, name="Newer"))
    with pytest.raises(Conflict):
        store.update(first, SAMPLE)
    with pytest.raises(Conflict):
        store.delete(first)
    assert store.names() == {first.id: "Newer"}
    store.delete(second)
    assert store.names() == {}


def test_a_kill_in_mid_write_leaves_the_last_save(store):
    saved = store.create(SAMPLE)
    before = store.path.read_bytes()
    # A write larger than SQLite's cache reaches the file before its commit.
    script = f"""
import os, pathlib
from engine.matches.workspace.store import Store
with Store(pathlib.Path({str(store.path)!r}))._writing() as database:
    database.execute("UPDATE workspaces SET document = randomblob(20000000)")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 9
    assert store.path.read_bytes() != before
    assert to_json(store.load(saved.id)[0]) == to_json(SAMPLE)


def overwrite(store, offset, content):
    with store.path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda store: overwrite(store, 0, b"not a database at all"), "damaged"),
        (lambda store: overwrite(store, 4096, b"\xff" * 4096), "damaged"),
        (lambda store: execute(store, "PRAGMA user_version = 2"), "newer Oddsmith"),
        (lambda store: execute(store, "PRAGMA application_id = 7"), "another program"),
        # Permissions do not bind root; an unknown write version makes any file read-only.
        (lambda store: overwrite(store, 18, b"\x09"), "read-only"),
    ],
)
def test_an_unusable_store_is_named_and_left_untouched(store, spoil, message):
    store.create(SAMPLE)
    spoil(store)
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match=message):
        Store(store.path).create(SAMPLE)
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "update Oddsmith"),
        ({"kind": "x"}, "not an Oddsmith"),
        ({"mine": ["Z"]}, "damaged"),
    ],
)
def test_refused_files(change, message):
    with pytest.raises(InputError, match=message):
        from_json(json.dumps(json.loads(VERSION_1) | change).encode())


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


@settings(max_examples=1000)
@given(st.data())
def test_any_damage_gives_a_sentence_or_a_workspace_that_saves(data):
    node = document = json.loads(VERSION_1)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    try:
        workspace = from_json(json.dumps(document).encode())
    except InputError:
        return
    assert to_json(from_json(to_json(workspace))) == to_json(workspace)
