import csv
import io
import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.matches import Matchups, read_matchups
from engine.matches.reading.rates import read_typed_rate
from engine.matches.reading.table_files import read_deck_names, read_results, write_matchups
from tests.engine.properties import accepted
from tests.support import real_file

DECKS = ("Zoo", "Jäger", "Ramp")
RATES = [[0.5, 0.555, 0.4], [0.445, 0.5, 0.7], [0.6, 0.3, 0.5]]
CLEAN = ",Zoo,Jäger,Ramp\nZoo,50,55.5,40\nJäger,44.5,50,70\nRamp,60,30,50\n"
GRID = [["", *DECKS], *([deck, *row] for deck, row in zip(DECKS, RATES, strict=True))]
LONG = "Zoo,Jäger,55.5\nZoo,Ramp,40\nJäger,Ramp,70\n"


def read(content):
    return read_matchups(io.BytesIO(content if isinstance(content, bytes) else content.encode()))


def workbook(rows, cover=(), hidden=False):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Rates") if cover else book.active
    for line in cover:
        book.active.append(line)
    book.active.sheet_state = "hidden" if hidden else "visible"
    book.active = sheet
    for number, row in enumerate(rows, start=3):
        for column, cell in enumerate(row, start=2):
            sheet.cell(number, column, cell)
    book.save(file)
    return file.getvalue()


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and CR": CLEAN.replace(",", "\t").replace("\n", "\r"),
    "Excel's separator line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "titles, blanks and a footer": f"My prep\nSeason,2024\n\n{CLEAN}\nSource: practice\n",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "no corner": CLEAN[1:],
    "no header": CLEAN.partition("\n")[2],
    "no header, with a title": "My prep\n" + CLEAN.partition("\n")[2],
    "no names down the side": "Zoo,Jäger,Ramp\n50,55.5,40\n44.5,50,70\n60,30,50",
    "mixed scales": ",Zoo,Jäger,Ramp\nZoo,.5,55.5%,0.4\nJäger,0.445,50 %,.7\nRamp,.6,.3,.5",
    "upper triangle": ",Zoo,Jäger,Ramp\nZoo,-,55.5,40\nJäger,,N/A,70\nRamp",
    "lower triangle": ",Zoo,Jäger,Ramp\nZoo\nJäger,44.5\nRamp,60,30",
    "reordered": "vs,RAMP,zoo,jäger\nZoo,40,50,55.5\nJäger,70,44.5,50\nRamp,50,60,30",
    "summaries and unknown columns": (
        "#,Deck,Zoo,Jäger,Ramp,Total games,Notes\n1,Zoo,50,55.5,40,1200,fast\n"
        "2,Jäger,44.5,50,70,800,\n3,Ramp,60,30,50,90,slow\n,Overall,51,45,53"
    ),
    "names last": "Ramp,Jäger,Zoo,\n40,55.5,50,Zoo\n70,50,44.5,Jäger\n50,30,60,Ramp",
    "workbook": workbook(GRID),
    "workbook with a cover": workbook(GRID, cover=[["Read me"], ["Made in May"]]),
    "workbook with a hidden sheet": workbook(GRID, cover=[["", "A"], ["B", 1]], hidden=True),
    "Markdown": "|Deck|Zoo|Jäger|Ramp|\n|:--|--:|---|:-:|\n|Zoo|50|55.5|40|\n|Jäger|||70|\n|Ramp|",
    "vs in the header": CLEAN.replace(",Zoo,Jäger,Ramp", ",vs Zoo,VS. Jäger,against Ramp"),
    "a column of records": ",Zoo,Jäger,Ramp,Season\nZoo,,55.5,40,9-3\nJäger,,,70,1-2\nRamp",
    "crossed diagonal and a tier": (
        "Deck,Tier,Zoo,Jäger,Ramp\nZoo,1,X,55.5,40\nJäger,2,44.5,X,70\n"
        "Ramp,1,60,30,X\nMeta share,,5,9,7"
    ),
    "won and lost": "Deck,Opponent,Won,Lost\nZoo,Jäger,111,89\nZoo,Ramp,2,3\nJäger,Ramp,7,3",
    "their rates": "Deck,Opponent,Opponent win rate\nZoo,Jäger,44.5\nZoo,Ramp,60\nJäger,Ramp,30",
    "long": "My Deck,Opponent,Win Rate (%)\n" + LONG,
    "long, without a header": LONG,
    "long, with prefixes": "stats.deck,stats.opponent_deck,stats.winRate\n" + LONG,
    "long, as Win %": "Deck,Vs,Win %\n" + LONG,
    "wins": 'games,wins,opponent,deck\n"2,000",1110,Jäger,Zoo\n5,2,Ramp,Zoo\n10,7,Ramp,Jäger',
    "wins and losses": "deck,opponent,wins,losses\nZoo,Jäger,111,89\nZoo,Ramp,2,3\nJäger,Ramp,7,3",
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_way_to_save_a_table_reads_the_same(content):
    table = read(content)
    assert table.mine == table.theirs == DECKS
    assert table.winrates == pytest.approx(np.array(RATES))
    assert not table.missing.any()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("70", "7o"), "Row 3 .“Jäger”., column “Ramp”: “7o” is not a number"),
        (CLEAN.replace("70", "170"), "Row 3 .* not between 0% and 100%"),
        (CLEAN.replace("70", "-3"), "not between"),
        (CLEAN.replace("70", "0.7"), "Row 3 .*“0.7” does not fit.* percentages"),
        (",A,B\nA,0.5,55\nB,0.45,0.5", "Row 2 .*“55” does not fit.* fractions"),
        (CLEAN.replace("55.5", "55,5"), "Row 2, column 5: “40” has no deck above it"),
        (CLEAN.replace("\nRamp", "\n"), "Row 4 has win rates but no deck"),
        (",A,B\nX,good,bad\nY,50,50", "Row 2 .*“good” is not a number"),
        ("A,50,60,70\nB,40,50,60", "add a first row"),
        ("deck,opponent,winrate\nA,B,55\nA,B,60", "Rows 2 and 3 both give “A” against “B”"),
        ("deck,opponent,winrate\nA,B,55,5", "Row 2 has more cells than the header"),
        ("deck,opponent,wins,games\nA,B,5,3", "Row 2, column “wins”: there are more wins"),
        ("deck,opponent,winrate,games\nA,B,55,few", "Row 2, column “games”: “few” is not a count"),
        ("deck,opponent,result\nA,B,maybe", "Row 2: “maybe” is not a result"),
        ("game,class,turn,card\n1,Mage,1,Frostbolt", "load it as replays"),
        ("", "empty"),
        ("just words", "No win rates"),
        ("A B\nA 50 55\nB 45 50", "one column. Separate its cells"),
        ("Deck;Gegner;Quote\nA;B;55\nB;C;45", "“Deck” and “Gegner” both name decks"),
        ("opponent,win rate,games\nA,55,9\nB,45,8", "head the columns deck, opponent"),
        (",A,B\nA,,55-60\nB,40-45,", "“55-60” is not a number"),
        (CLEAN.replace("70", "7-3"), "“7-3” is not a number"),
        ("deck 1,deck 2,winner\nA,B,Ann", "Row 2: “Ann” is neither deck"),
        (
            workbook(GRID, cover=[["By", "Ann"], ["For", "Bo"]]),
            "the sheet “Sheet”; to read another",
        ),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (workbook([["a", "b"], [1, 2]]).replace(b"xl/workbook.xml", b"xl/workbook.bad"), "damaged"),
        ('{"series": ', "breaks off at line 1"),
        ('{"a": 1}', "not HSReplay's"),
        (
            '{"series": {"data": {"1": {"2": {"win_rate": 150, "total_games": 1}}}}}',
            "“1” against “2”",
        ),
        ("[" * 100_000, "nests too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cell_and_the_cure(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_what_is_filled_or_dropped_is_noted():
    table = read("Title\n,A,B,C\nA,50,60,\nB,45,50,30\nC,,,50\nOverall,1,2,3")
    assert table.missing.tolist() == [[False, False, True], [False] * 3, [True, False, False]]
    assert table.winrates[2].tolist() == [0.5, 0.7, 0.5]
    for words in ("“Title”, “Overall”", "mirror: 1", "marked: 2", "“A” and “B”, at 105.0%"):
        assert words in " ".join(table.notes)
    assert table.winrates[1, 0] == 0.45
    assert table.evened().winrates[1, 0] == pytest.approx(0.425)
    assert not table.evened().uneven_pairs


def test_different_decks_on_each_side():
    table = read(",X,Y,Z\nA,60,,40\nB,55,45,35")
    assert (table.mine, table.theirs) == (("A", "B"), ("X", "Y", "Z"))
    assert table.winrates.tolist() == [[0.6, 0.5, 0.4], [0.55, 0.45, 0.35]]


@pytest.mark.parametrize(
    ("content", "mine"),
    [("60,40\n55,45", ("My deck 1", "My deck 2")), ("id,7,-2\n7,60,40\n-2,55,45", ("7", "-2"))],
)
def test_tables_of_nothing_but_numbers(content, mine):
    table = read(content)
    assert (table.mine, table.winrates.tolist()) == (mine, [[0.6, 0.4], [0.55, 0.45]])


def test_a_results_log_counts_each_game_for_both_decks():
    table = read_results(
        b"deck,opponent deck,result\nA,B,win\nA,B,W\nB,A,win\nB,A,draw\nA,A,loss\nA,B,"
    )
    assert table.winrates.tolist() == [[0.5, 0.625], [0.375, 0.5]]
    assert table.games.tolist() == [[1, 4], [4, 0]]
    assert "no result, left out: 1" in " ".join(table.notes)


@pytest.mark.parametrize(
    "rows",
    [
        [["deck", "opponent", "result"], ["Tempo Mage", "Pirate Warrior", "win"]],
        [
            ["game", "player", "class", "turn", "card", "archetype", "result"],
            [1, "me", "Mage", 2, "Frostbolt", "Tempo", "win"],
            [1, "opponent", "Warrior", 2, "Fiery War Axe", "Pirate", "loss"],
        ],
    ],
)
def test_a_workbook_of_results_or_of_replays_is_counted(rows):
    table = read_results(workbook(rows))
    assert table.between(["Tempo Mage"], ["Pirate Warrior"]).winrates.item() == 1


@pytest.mark.parametrize(
    "content",
    [
        ",A,B\nA,-,3-1\nB,1–3,0-0",
        ",A,B\nA,,75% (4)\nB,,",
        "B,A,\n3-1,-,A\n-,1-3,B",
        ",A,B\nA,,0.75 (n=4)\nB,0.25 (4 games),",
        "winner,loser\nA,B\nA,B\nB,A\nA,B",
        "deck 1,deck 2,winner\nA,B,a\nB,A,A\nA,B,draw\nB,A,Tie\nA,B,",
    ],
)
def test_other_ways_to_give_the_games(content):
    table = read(content)
    assert table.winrates.tolist() == [[0.5, 0.75], [0.25, 0.5]]
    assert table.games.tolist() == [[0, 4], [4, 0]]


def test_a_log_of_winners_is_not_taken_for_replays():
    assert read_results(b"winner,loser\nA,B").winrates[0, 1] == 1


def test_players_names_are_not_taken_for_decks():
    assert read("Winner,Winner deck,Loser,Loser deck\nAnn,Zoo,Bo,Ramp").mine == ("Zoo", "Ramp")
    assert read("Player,Deck,Opponent,Deck,Result\nAnn,Zoo,Bo,Ramp,win").mine == ("Zoo", "Ramp")


def test_a_name_on_one_side_only_is_noted():
    assert "one side of the table only: “Jogger”, “Jäger”" in " ".join(
        read(CLEAN.replace("Jäger", "Jogger", 1)).notes
    )


def test_track_o_bots_json_is_counted():
    table = read_results(real_file("replays/trackobot_history.json").read_bytes())
    assert np.triu(table.games).sum() == 10


def test_hsreplay_archetypes_get_their_names():
    archetypes = [{"id": 7, "name": "Zoo"}, {"id": 8, "name": "Zoo"}]
    names = read_deck_names(io.BytesIO(json.dumps(archetypes).encode()))
    assert [names[key] for key in ("7", "8", "-2", "-14")] == [
        "Zoo",
        "Zoo (8)",
        "Other Druid",
        "Other Demon Hunter",
    ]
    assert read_deck_names(io.BytesIO(CLEAN.encode())) is None


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ("=1+1", "'=x", '<b>"a", b</b>', "@控制;战"),
        ("77", "-2", "8", "9"),
        ("Total", "Deck A", "Deck B", "Win rate"),
        ("Deck", "Opponent", "Result", "Games"),
        ("Zoo", "vs Zoo", "Winner", "Loser"),
        ("3-1", "2 (7)", "---", "Zoo"),
    ],
)
def test_our_own_download_reads_back_unchanged(names, counted):
    generator = np.random.default_rng(0)
    games = generator.integers(1, 99, (4, 4)) if counted else None
    table = Matchups(names, names, generator.random((4, 4)), games).edited(
        dict.fromkeys([names[:2], names[1::-1]])
    )
    content = write_matchups(table)
    again = read(content)
    assert again.winrates == pytest.approx(table.winrates, abs=1e-12)
    assert replace(again, winrates=table.winrates).fingerprint == table.fingerprint
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize(
    ("typed", "rate"),
    [
        ("55%", 0.55),
        ("55,5", 0.555),
        ("0.55", 0.55),
        ("0.5%", 0.005),
        ("100", 1),
        ("0", 0),
        ("", None),
    ],
)
def test_typed_cells(typed, rate):
    assert read_typed_rate(typed, "here") == rate


@pytest.mark.parametrize("typed", ["1", "150", "-3", "even"])
def test_doubtful_typed_cells_are_refused(typed):
    with pytest.raises(InputError, match=f"here: “{typed}”"):
        read_typed_rate(typed, "here")


CELLS = st.sampled_from(
    ["", "A", "B", "50", "0.5", "55%", "1", "-", "1e999", '"', "deck", "opponent", "win rate",
     "wins", "games", "result", "win", "Overall", "class", "Mage", "7", "sep=;", "3-1",
     "0-0", "5 (2)", "winner", "loser", "vs A", "---"]
)  # fmt: skip
TABLES = st.lists(st.lists(CELLS, max_size=5).map(",".join), max_size=6).map("\n".join)


BEGINNINGS = st.sampled_from(
    ["", ",A,B\nA,50,60\n", "deck,opponent,win rate\nA,B,60\n", "deck,opponent,result\nA,B,win\n"]
)


@pytest.mark.slow
@settings(max_examples=50)
@given(st.tuples(BEGINNINGS, TABLES).map("".join) | st.text() | st.binary())
def test_any_file_gives_a_sentence_or_a_table_whose_faults_are_noted(content):
    table = accepted(read, content)
    assert set(table.winrates[table.missing]) <= {0.5}
    assert table.missing.any() == ("Cells with no data" in " ".join(table.notes))
    assert not table.missing.all()
    assert bool(table.uneven_pairs) == ("do not sum to 100%" in " ".join(table.notes))


@settings(max_examples=50)
@given(
    st.lists(st.lists(st.integers(210, 990), min_size=3, max_size=3), min_size=1, max_size=3),
    st.sampled_from([(1000, "{}"), (10, "{}"), (10, "{}%")]),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_sound_table_is_read(thousandths, style, separator, encoding):
    divisor, form = style
    rows = [
        [deck, *(form.format(cell / divisor) for cell in cells)]
        for deck, cells in zip(DECKS, thousandths, strict=False)
    ]
    text = "\n".join(map(separator.join, [["Deck", "Mill", "Odd", "控制"], *rows]))
    table = read(text.encode(encoding))
    assert (table.mine, table.theirs) == (DECKS[: len(rows)], ("Mill", "Odd", "控制"))
    assert table.winrates == pytest.approx(np.array(thousandths) / 1000)


@pytest.mark.parametrize(
    ("name", "decks", "mine", "theirs", "rate", "no_data"),
    [
        ("vs1126.csv", 16, "Jade Druid", "Zoo Warlock", 0.41441228, 0),
        ("custom_na.csv", 32, "Quest Rogue", "Even Warlock", 0.65, 0),
        ("wr2.csv", 32, "Secret Mage", "Murloc Paladin", 0.3505, 0),
        ("hsreplay_matchups.json", 70, "77", "25", 0.4712, 932),
        ("HTC_FALL_OK_2018_winratios.csv", 17, "Malygos Druid", "Taunt Druid", 0.404, 0),
        ("matchups_example.csv", 17, "Aggro Demon Hunter", "Grunter Hunter", 0.71, 0),
        ("d0nkey_classes.csv", 11, "dk", "warrior", 0.647, 0),
        ("shadowverse_winrates.csv", 6, "Haven", "Roach", 0.8, 0),
    ],
)
def test_real_matchup_files(name, decks, mine, theirs, rate, no_data):
    table = read_matchups(real_file(f"matchups/{name}"))
    assert table.mine == table.theirs
    assert (len(table.mine), table.missing.sum()) == (decks, no_data)
    assert table.between([mine], [theirs]).winrates.item() == pytest.approx(rate)
    assert (table.games is not None) == name.endswith(".json")


def test_track_o_bots_results():
    table = read_results(real_file("replays/trackobot_results_no_cards.csv").read_bytes())
    cell = table.between(["Dragon Priest"], ["Token Druid"])
    assert (cell.winrates.item(), cell.games.item(), np.triu(table.games).sum()) == (0.5, 2, 15)


def test_replays_with_archetypes_become_a_table():
    table = read_results(real_file("replays/ranked_games_small.csv").read_bytes())
    assert "Pirate Warrior" in table.mine
    assert 100 < np.triu(table.games).sum() <= 2107
    assert not table.uneven_pairs
