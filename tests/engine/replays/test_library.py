import io
import json
import os
import subprocess
import sys
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.paths import ROOT
from engine.replays import Library, read_replays
from engine.replays.archives import Upload
from engine.replays.command import import_command
from engine.replays.formats.columns import TEMPLATE
from engine.replays.library.selection import Selection
from engine.storage.shelf import Quota
from tests.engine.replays.test_recordings import AFTER, BEFORE, CONTROL, FILES, TWO_SEATS
from tests.support import real_file

HEADER, *ROWS = TEMPLATE.splitlines(keepends=True)
FIRST_GAME = "".join([HEADER, *ROWS[:4]])
SETTINGS = """game,player,class,turn,card,date,Format,Game mode,coin
1,me,Mage,2,Frostbolt,2025-03-01,standard,ranked,yes
1,opponent,Druid,2,Wild Growth,,,,
2,me,Mage,2,Frostbolt,2025-03-02,FT_WILD,Casual,no
3,me,Mage,2,Frostbolt,2025-03-03,Standard,Casual,
4,me,Mage,2,Frostbolt,,,,
5,me,Mage,2,Frostbolt,2025-03-03,,arena,
"""


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def file(text, name="games"):
    return Upload(name, text.encode())


def games_of(replays, plays):
    sides = replays.sides.drop(columns="game").astype(str).fillna("")
    return sorted(sides.to_numpy().tolist()), plays(replays)


@pytest.mark.slow
@settings(max_examples=8)
@given(
    st.lists(
        st.sampled_from([TEMPLATE, FIRST_GAME, SETTINGS, CONTROL, BEFORE, AFTER, TWO_SEATS]),
        min_size=2,
        max_size=4,
        unique=True,
    )
)
def test_imports_add_up_to_one_upload(tmp_path_factory, plays, texts):
    folder = tmp_path_factory.mktemp("library")
    for text in texts:
        Library(folder).add(file(text))
    kept, read = Library(folder).select(), read_replays([file(text) for text in texts])
    assert (games_of(kept, plays), kept.report) == (games_of(read, plays), read.report)


def test_removing_an_import_keeps_the_games_that_another_has(library):
    first, second = library.add(file(FIRST_GAME)), library.add(file(TEMPLATE))
    assert (second.games, second.new_games) == (2, 1)
    library.remove(first.id)
    assert (library.imports(), library.select().game_count) == ([second], 2)
    with pytest.raises(InputError, match="no import"):
        library.remove("..")


def test_a_log_that_has_grown_gives_its_last_game_once(library, plays):
    library.add(file(BEFORE))
    library.add(file(CONTROL))
    assert games_of(library.select(), plays) == games_of(read_replays(file(CONTROL)), plays)


def test_a_file_that_it_has_is_not_read_again(library):
    library.add(file(TEMPLATE))
    again = library.add(file(TEMPLATE, "another name"))
    assert (again.id, again.seen_before, len(library.imports())) == ("", 1, 1)


def test_a_refusal_leaves_nothing(library):
    with pytest.raises(InputError, match="No column"):
        library.add(file("a,b\n1,2\n"))
    with pytest.raises(InputError, match="holds no games"):
        library.select()
    assert not library.disk.folder.exists()


@pytest.mark.parametrize(
    ("filters", "games"),
    [
        ({}, "1234"),
        ({"format": "Standard"}, "13"),
        ({"format": ["wild", "Not told"]}, "24"),
        ({"mode": "Casual"}, "23"),
        ({"first_day": date(2025, 3, 2)}, "23"),
        ({"last_day": date(2025, 3, 2)}, "12"),
        ({"last_day": date(2025, 3, 2), "mode": "Ranked"}, "1"),
    ],
)
def test_filters(library, filters, games):
    library.add(file(SETTINGS, "mine.csv"))
    library.add(file(CONTROL))
    assert "".join(library.select(source="mine.csv", **filters).sides["game_id"].unique()) == games


def test_unasked_only_one_format_is_taken(library):
    library.add(file(SETTINGS))
    assert Selection().within(library.imports()).format == ("Standard", "Not told")
    both = Selection(format=("Standard", "Wild", "Twist"))
    assert both.within(library.imports()).format == ("Standard", "Wild")


def test_pandas_opens_it_with_ids_and_marks_and_no_names(library):
    library.add([file(SETTINGS), FILES / "DeckStats.xml"])
    made = CONTROL.replace("CardID=EX1_606", "CardID=GAME_005")
    added = library.add(file(made, "Ann(Mage) vs Bo(Warrior) 2130.hdtreplay"))
    assert added.name == "Mage vs Warrior 2130.hdtreplay"
    sides, plays = (
        pd.concat(
            map(pd.read_parquet, sorted(library.disk.folder.glob(f"imports/*/{name}.parquet")))
        )
        for name in ("sides", "plays")
    )
    assert sides["went_first"].tolist()[:3] == [0, 1, 1]
    assert plays.iloc[-1][["card_id", "left_out"]].tolist() == ["GAME_005", "The Coin"]
    stored = b"".join(
        path.read_bytes() for path in library.disk.folder.rglob("*.*") if path.is_file()
    )
    assert b"Ann" not in stored


def test_deck_lists_are_kept_beside_games(library):
    added = library.add([FILES / "labelled-deck-lists.json", file(TEMPLATE)])
    assert (added.games, added.lists) == (2, 2)
    assert [deck.games for deck in library.lists(Selection()).decks] == [120, 80]
    assert library.select().game_count == 2


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["os.fsync", "shutil.rmtree"])
def test_a_kill_leaves_it_as_before_or_as_after(library, tmp_path, moment):
    library.add(file(FIRST_GAME))
    (tmp_path / "games.csv").write_text(TEMPLATE)
    code = (
        "import os, pathlib, shutil, sys; from engine.replays import Library\n"
        f"{moment} = lambda *_, **__: os._exit(9)\n"
        "Library(sys.argv[1]).add(sys.argv[2])"
    )
    command = [sys.executable, "-c", code, library.disk.folder, tmp_path / "games.csv"]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 9
    assert library.select().game_count == (2 if moment == "shutil.rmtree" else 1)
    library.add(tmp_path / "games.csv")
    assert library.select().game_count == 2


def test_a_full_disk_loses_nothing(library, monkeypatch):
    library.add(file(FIRST_GAME))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        library.add(file(TEMPLATE))
    assert library.select().game_count == 1


@pytest.mark.parametrize("name", ["files.json", "plays.parquet", "sides.parquet"])
def test_a_damaged_import_is_named_and_can_be_removed(library, name):
    library.add(file(CONTROL))
    added = library.add(file(TEMPLATE))
    (library.disk.folder / "imports" / added.id / name).write_bytes(b"PAR1")
    with pytest.raises(InputError, match="damaged; remove it"):
        library.select()
    library.remove(added.id)
    assert library.select().game_count == 1


def test_a_newer_library_is_left_alone(library):
    summary = library.disk.folder / "imports" / library.add(file(TEMPLATE)).id / "import.json"
    summary.write_text(json.dumps({"version": 2}))
    for use in (library.select, lambda: library.add(file(CONTROL))):
        with pytest.raises(InputError, match="newer Oddsmith"):
            use()


def test_a_shared_servers_caps(tmp_path):
    Library(tmp_path / "a", Quota(1, 1)).add(file(TEMPLATE))
    with pytest.raises(InputError, match="no room"):
        Library(tmp_path / "b", Quota(1, 1)).add(file(TEMPLATE))
    with pytest.raises(InputError, match=r"holds 0\.1 MB at most"):
        Library(tmp_path / "a", Quota(1, 1)).add(ROOT / "data" / "simulated_replays.csv.gz")


def test_the_command_takes_folders_and_skips_what_it_has_seen(tmp_path, data_folder, capsys):
    folder = tmp_path / "Logs"
    (folder / "March").mkdir(parents=True)
    (folder / "March" / "Power.log").write_text(CONTROL)
    (folder / "notes.txt").write_text("")
    assert import_command([str(folder)]) == 0
    assert "Games added: 1." in capsys.readouterr().out
    (folder / "games.csv").write_text(TEMPLATE)
    assert import_command([str(folder)]) == 0
    assert "seen before: 1." in capsys.readouterr().out
    assert import_command([str(folder)]) == 0
    assert Library(data_folder / "library").select().game_count == 3
    assert import_command([str(folder / "absent.csv")]) == 1


def test_a_real_log_and_its_xml_show_the_same_hands_and_boards(tmp_path, plays):
    views = []
    for name in ("power_2023_ranked.log", "hsreplay_2023.xml"):
        library, source = Library(tmp_path / name), real_file(f"replays/{name}")
        library.add(io.BytesIO(source.read_bytes()))
        games = library.games(Selection())
        assert games_of(games.replays, plays) == games_of(read_replays(source), plays)
        views += [recording.view for recording in games.recordings.values()]
    assert views[0] == views[1]
    assert [turn.board["mana"] for turn in views[0].turns][:4] == [1, 2, 3, 4]
