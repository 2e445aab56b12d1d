from dataclasses import dataclass

import pytest

from engine import InputError
from engine.storage import history
from engine.storage.history import UNDO_STEPS, Overtaken
from engine.storage.parts import Kind, Whole
from engine.storage.shelf import UNDO_DAYS, Missing, Quota, Shelf
from engine.storage.store import FILE_NAME, Store
from engine.storage.work import Work

CUP = {"name": b'"Cup"'}
MEGABYTE = b"0" * 2**20


@dataclass(frozen=True)
class Bare(Kind):
    """A value that is its own parts."""

    def to_parts(self, value, known=None):
        return value

    def from_parts(self, parts, known=None):
        return parts


@pytest.fixture
def shelf(data_folder):
    return Shelf(Store(data_folder / FILE_NAME), Bare("bare"))


def begun(shelf, author="ann", **parts):
    work = Work(shelf, CUP | parts, author)
    work.save()
    return work


def opened(work, author="bo"):
    return Work(work.shelf, {}, author, work.id)


def put(work, **parts):
    work.apply(" ".join(parts), lambda value: value | parts)


def test_work_is_saved_with_its_first_change_which_can_be_undone(shelf):
    work = Work(shelf, CUP, "ann")
    work.apply("nothing", lambda value: value)
    assert (work.id, shelf.names()) == ("", {})
    put(work, a=b"1")
    work.undo()
    assert (shelf.names(), shelf.read(work.id)) == ({work.id: "Cup"}, CUP)


def test_a_device_that_is_behind_catches_up_and_never_writes_over_what_it_has_not_seen(shelf):
    ann = begun(shelf)
    bo = opened(ann)
    put(ann, a=b"1")
    assert bo.is_behind()
    put(bo, b=b"2")
    with pytest.raises(Overtaken):
        put(ann, b=b"3")
    assert ann.value == shelf.read(ann.id) == CUP | {"a": b"1", "b": b"2"}
    put(ann, b=b"3")
    assert shelf.read(ann.id)["b"] == b"3"


def test_a_save_that_comes_between_the_action_and_its_write_is_kept(shelf):
    ann = begun(shelf)
    bo = opened(ann)

    def slow(value):
        put(bo, b=b"2")
        return value | {"a": b"1"}

    ann.apply("a", slow)
    assert shelf.read(ann.id) == CUP | {"a": b"1", "b": b"2"}


def test_an_undo_that_would_take_anothers_change_is_refused_and_the_next_is_offered(shelf):
    ann = begun(shelf)
    for parts in ({"a": b"1"}, {"b": b"1"}, {"b": b"2"}):
        put(ann, **parts)
    put(opened(ann), b=b"3")
    with pytest.raises(InputError, match=r"\(b\) cannot be undone"):
        ann.undo()
    opened(ann, "ann").undo()
    assert shelf.read(ann.id) == CUP | {"b": b"3"}


def test_the_stamp_follows_only_other_authors(shelf):
    ann = begun(shelf)
    stamp = ann.stamp
    put(ann, a=b"1")
    assert ann.stamp == opened(ann, "ann").stamp == stamp
    put(opened(ann), b=b"1")
    put(ann, a=b"2")
    assert ann.stamp == opened(ann, "ann").stamp != stamp


def test_undo_keeps_a_bounded_number_of_steps_and_of_bytes(shelf, monkeypatch):
    work = begun(shelf)
    for number in range(UNDO_STEPS + 5):
        put(work, n=b"%d" % number)
    assert [step.before["n"] for step in shelf.steps(work.id)][:1] == [b"4"]
    monkeypatch.setattr(history, "_MOST_BYTES", 100)
    put(work, large=b"0" * 200)
    assert [step.name for step in shelf.steps(work.id)] == ["large"]


def test_a_reader_goes_back_with_a_store_that_was_restored_from_a_backup(shelf):
    work = begun(shelf)
    backup = shelf.store.path.read_bytes()
    put(work, a=b"1")
    shelf.store.path.write_bytes(backup)
    work.catch_up()
    assert work.value == CUP


@pytest.mark.parametrize(
    ("theirs", "saved"), [("b", [["a", "b", "c"]]), ("a", [["a", "c"], ["a"]])]
)
def test_changes_made_while_the_store_fails_are_saved_once_it_works(shelf, theirs, saved):
    work = begun(shelf)
    sound = shelf.store.path.read_bytes()
    shelf.store.path.write_bytes(b"garbage" * 100)
    put(work, a=b"1")
    assert "damaged" in str(work.unsaved_because)
    shelf.store.path.write_bytes(sound)
    put(opened(work), **{theirs: b"2"})
    put(work, c=b"3")
    assert not work.unsaved_because
    assert [sorted(shelf.read(key).keys() - {"name"}) for key in shelf.names()] == saved


def test_deleted_work_refuses_changes_and_comes_back_whole_until_its_days_are_over(shelf):
    work = begun(shelf, a=b"1")
    shelf.set_deleted(work.id, True)
    assert (shelf.names(), shelf.names(deleted=True)) == ({}, {work.id: "Cup"})
    assert work.is_behind()
    with pytest.raises(Missing):
        put(work, a=b"2")
    shelf.set_deleted(work.id, False)
    assert shelf.read(work.id) == CUP | {"a": b"1"}
    with shelf.store.writing() as database:
        long_ago = f"date('now', '-{UNDO_DAYS + 1} days')"
        database.execute(f"UPDATE works SET deleted = 1, saved_at = {long_ago}")
    begun(shelf)
    with shelf.store.reading() as database:
        assert not database.execute("SELECT 1 FROM parts WHERE work = ?", (work.id,)).fetchall()


def test_a_link_opens_only_work_of_its_own_kind(shelf):
    with pytest.raises(Missing):
        Shelf(shelf.store, Whole("game", str)).read(begun(shelf).id)


def test_a_visitor_is_shown_only_the_work_that_they_began_or_opened(shelf):
    ann, bo = (Shelf(shelf.store, shelf.kind, owner) for owner in ("ann", "bo"))
    work = begun(ann)
    assert (list(ann.names()), bo.names()) == ([work.id], {})
    Work(bo, {}, "bo", work.id)
    assert list(bo.names()) == [work.id]


def test_the_number_of_workspaces_is_capped_until_one_is_deleted(shelf):
    capped = Shelf(shelf.store, shelf.kind, quota=Quota(workspaces=1, megabytes=9))
    first, second = begun(capped), begun(capped)
    assert "limit of 1 workspaces" in str(second.unsaved_because)
    game = Work(Shelf(shelf.store, Whole("game", str), quota=capped.quota), "")
    game.save()
    capped.set_deleted(first.id, True)
    second.save()
    assert game.id
    assert list(capped.names()) == [second.id]


def test_the_disk_is_capped_for_new_and_for_growing_work(shelf):
    capped = Shelf(shelf.store, shelf.kind, quota=Quota(workspaces=9, megabytes=2))
    large, small = begun(capped, table=MEGABYTE), begun(capped)
    put(small, table=MEGABYTE)
    for refused in (small, begun(capped, table=MEGABYTE)):
        assert "limit of 2 MB" in str(refused.unsaved_because)
    capped.set_deleted(large.id, True)
    small.save()
    assert capped.read(small.id)["table"] == MEGABYTE


def test_a_store_that_is_over_its_cap_takes_a_change_that_needs_no_more_room(shelf):
    key = begun(shelf, table=MEGABYTE).id
    lowered = Shelf(shelf.store, shelf.kind, quota=Quota(workspaces=9, megabytes=1))
    put(Work(lowered, {}, "ann", key), name=b'"Final"')
    assert shelf.names() == {key: "Final"}


def test_the_caps_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("ODDSMITH_MOST_MEGABYTES", "50")
    assert Quota.from_environment() == Quota(1_000, 50)
    monkeypatch.setenv("ODDSMITH_MOST_WORKSPACES", "many")
    with pytest.raises(InputError, match="ODDSMITH_MOST_WORKSPACES"):
        Quota.from_environment()


def test_a_friends_later_change_does_not_put_their_work_before_a_visitors_own(shelf):
    ann, bo = (Shelf(shelf.store, shelf.kind, owner) for owner in ("ann", "bo"))
    hers, his = begun(ann), begun(bo)
    Work(ann, {}, "ann", his.id)
    put(his, a=b"1")
    assert list(ann.names()) == [hers.id, his.id]


def test_steps_stay_apart_on_a_coarse_clock(shelf, monkeypatch):
    now = history.time.time_ns()
    monkeypatch.setattr(history.time, "time_ns", lambda: now)
    work = begun(shelf)
    for part in "abc":
        put(work, **{part: b"1"})
    assert [step.name for step in shelf.steps(work.id)] == ["a", "b", "c"]
