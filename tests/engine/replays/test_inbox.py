import os
import time

import pytest

from engine.jobs import WorkerLost
from engine.replays import Library
from engine.replays.library import inbox as module
from engine.replays.library.inbox import Inbox
from engine.storage.shelf import Quota
from tests.engine.replays.test_library import day, file, names, stored_bytes, zipped
from tests.engine.replays.test_recordings import CONTROL

GERMAN = "Spiel;Klasse;Zug;Karte\n1;Schurke;2;Ausweiden\n"
COLUMNS = {"game": "Spiel", "class": "Klasse", "turn": "Zug", "card": "Karte"}


class InThisThread:
    progress = 0

    def __init__(self, work, visitor):
        self.result = work


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "Job", InThisThread)
    return Library(tmp_path, author="ann")


def restarted(library):
    """A new process's inbox, once it has read what it can."""
    inbox = Inbox(library.disk)
    while inbox.carry_on():
        time.sleep(0.01)
    return inbox


def test_uploads_outlast_a_restart_and_one_refusal_stops_no_other(library):
    log = file(CONTROL, "Ann(Mage) vs Bo(Rogue) 2130")
    for upload, author in ((day(1), "ann"), (file("", "empty.csv"), "bo"), (log, "bo")):
        Inbox.of(library).put([upload], author)
    inbox = restarted(library)
    assert names(library) == ["day 1.csv", "Mage vs Rogue 2130"]
    assert library.work.to_undo().name == "adding day 1.csv"
    (refused,) = inbox.waiting()
    assert (refused.name, "is empty" in refused.problem) == ("empty.csv", True)
    assert b"Ann" not in stored_bytes(library.disk.folder)
    inbox.put([day(2)], "bo")
    assert not restarted(library).waiting()


def test_unknown_headers_beside_a_good_file_are_asked_about_until_answered(library):
    Inbox.of(library).put([zipped(file("Hello\n", "README"), day(1), file(GERMAN))], "ann")
    restarted(library)
    (question,) = restarted(library).waiting()
    assert (names(library), question.headers) == (["day 1.csv"], tuple(COLUMNS.values()))
    Inbox.of(library).read_again(question, COLUMNS)
    restarted(library)
    assert library.select().game_count == 2


def test_an_upload_whose_worker_was_lost_can_be_tried_again(library, monkeypatch):
    def lost(*_):
        raise WorkerLost("No memory.")

    Inbox.of(library).put([day(1)], "ann")
    with monkeypatch.context() as patch:
        patch.setattr(module, "Job", lost)
        (stopped,) = restarted(library).waiting()
    Inbox.of(library).read_again(stopped, {})
    assert (restarted(library).waiting(), names(library)) == ([], ["day 1.csv"])


def test_files_that_a_kill_left_unlisted_are_deleted(library):
    Inbox(library.disk).put([file(CONTROL)], "ann")
    packed, listing = sorted(library.disk.folder.glob("inbox/*"))
    listing.unlink()
    os.utime(packed, (0, 0))
    restarted(library)
    assert not packed.exists()


def test_one_visitors_questions_cannot_fill_a_shared_server(library, tmp_path):
    hosted = Library(tmp_path / "a", Quota(9, 1))
    Inbox(hosted.disk).put([file(GERMAN + GERMAN.splitlines(True)[1] * 6_000)], "ann")
    (stopped,) = restarted(hosted).waiting()
    assert "too large to wait" in stopped.problem
    assert not [*hosted.disk.folder.glob("inbox/*.files")]
