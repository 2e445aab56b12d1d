import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.storage.store import FILE_NAME, Store, StoreError
from engine.storage.workspaces import (
    UNDO_STEPS,
    Deleted,
    Outdated,
    Quota,
    Revision,
    SavedWorkspaces,
)

NAME = {"name": b'"Cup"'}
MEGABYTE = {"table": b"0" * 2**20}


@pytest.fixture
def saved(data_folder):
    return SavedWorkspaces(Store(data_folder / FILE_NAME))


def test_an_outdated_revision_neither_overwrites_nor_undoes_nor_deletes(saved):
    first = saved.create(NAME)
    second = saved.save(first, {"name": b'"Newer"'})
    for act in (lambda base: saved.save(base, NAME), saved.undo, saved.delete):
        with pytest.raises(Outdated):
            act(first)
    assert saved.names() == {first.id: "Newer"}
    saved.delete(second)
    with pytest.raises(Deleted):
        saved.latest(second)
    with saved.store.reading() as database:
        assert not database.execute(
            "SELECT 1 FROM parts UNION SELECT 1 FROM replaced_parts"
        ).fetchall()


def test_undo_keeps_a_bounded_number_of_steps(saved):
    revision = saved.create(NAME)
    for number in range(UNDO_STEPS + 5):
        revision = saved.save(revision, NAME | {"n": b"%d" % number})
    while saved.can_undo(revision):
        revision = saved.undo(revision)
    assert revision.parts["n"] == b"4"


@settings(max_examples=25)
@given(st.lists(st.none() | st.dictionaries(st.sampled_from("abc"), st.binary(max_size=1))))
def test_a_reader_at_any_revision_catches_up_with_saves_and_undos(tmp_path_factory, steps):
    saved = SavedWorkspaces(Store(tmp_path_factory.mktemp("store") / FILE_NAME))
    revisions, twin = [saved.create(NAME)], [NAME]
    for step in steps[:UNDO_STEPS]:
        if step is None:
            revisions.append(saved.undo(revisions[-1]))
            twin = twin[:-1] or twin
        else:
            revisions.append(saved.save(revisions[-1], NAME | step))
            twin += [NAME | step] if NAME | step != twin[-1] else []
    for known in (Revision(revisions[0].id), *revisions):
        assert saved.latest(known).parts == twin[-1]


def test_a_reader_goes_back_with_a_store_that_was_restored_from_a_backup(saved):
    first = saved.create(NAME)
    backup = saved.store.path.read_bytes()
    later = saved.save(first, {"name": b'"Later"', "moves": b"[]"})
    saved.store.path.write_bytes(backup)
    assert saved.latest(later) == first


def test_the_number_of_workspaces_is_capped_until_one_is_deleted(saved):
    capped = SavedWorkspaces(saved.store, Quota(workspaces=1, megabytes=9))
    first = capped.create(NAME)
    with pytest.raises(StoreError, match="limit of 1 workspaces"):
        capped.create(NAME)
    capped.delete(capped.save(first, NAME | {"moves": b"[]"}))
    assert capped.create(NAME).number == 1


def test_the_disk_is_capped_for_new_and_for_growing_workspaces(saved):
    capped = SavedWorkspaces(saved.store, Quota(workspaces=9, megabytes=2))
    large, small = capped.create(NAME | MEGABYTE), capped.create(NAME)
    for grow in (
        lambda: capped.create(NAME | MEGABYTE),
        lambda: capped.save(small, NAME | MEGABYTE),
    ):
        with pytest.raises(StoreError, match="limit of 2 MB"):
            grow()
    capped.delete(large)
    assert capped.save(small, NAME | MEGABYTE).number == 2


def test_a_store_that_is_over_its_cap_takes_a_change_that_needs_no_more_room(saved):
    large = saved.create(NAME | MEGABYTE)
    lowered = SavedWorkspaces(saved.store, Quota(workspaces=9, megabytes=1))
    lowered.save(large, {"name": b'"Final"'} | MEGABYTE)
    assert saved.names() == {large.id: "Final"}


def test_the_caps_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("ODDSMITH_MOST_MEGABYTES", "50")
    assert Quota.from_environment() == Quota(1_000, 50)
    monkeypatch.setenv("ODDSMITH_MOST_WORKSPACES", "many")
    with pytest.raises(InputError, match="ODDSMITH_MOST_WORKSPACES"):
        Quota.from_environment()
