import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.tabular.cells import find_columns, parse_count, parse_number
from engine.tabular.downloads import guard, to_csv, unguard
from engine.tabular.files import decode, read_bytes
from engine.tabular.tables import read_table
from tests.engine.properties import accepted


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("55,5 %", 55.5),
        ("−3", -3),
        ("５５", 55),
        ("5e-1", 0.5),
        ("inf", None),
        ("1e999", None),
        ("1_0", None),
    ],
)
def test_numbers(cell, number):
    assert parse_number(cell) == number


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("1,200", 1200),
        ("1.200", 1200),
        ("1 200", 1200),
        ("1,200.00", 1200),
        ("1.2k", 1200),
        ("12.0", 12),
        ("1.5", None),
        ("-1", None),
    ],
)
def test_counts(cell, count):
    assert parse_count(cell) == count


def test_a_whole_header_beats_one_with_a_prefix():
    synonyms = {"deck": ["deck"], "opponent": ["opponent deck"]}
    assert find_columns(["x.OpponentDeck", "x.Deck"], synonyms) == {"opponent": 0, "deck": 1}


def test_a_column_serves_one_role():
    synonyms = {"deck": ["deck"], "opponent": ["opponent deck"]}
    assert find_columns(["Opponent deck"], synonyms) == {"opponent": 0}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Jäger’s café", "cp1252"),
        ("Café,3", "cp1252"),
        ("Élan;Züge", "cp1252"),
        ("loss,Zoo,Café", "cp1252"),
        ("Deck,Count\r\nN’Zoth Paladin,3\r\nKel’Thuzad Mage,2", "cp1252"),
        ("Deck,Count\r\n控制战,3\r\n节奏法,2\r\n海盗战,1", "gb18030"),
        pytest.param("a,1\n" * 50_000 + "Chamán,2", "cp1252", id="a late accent"),
        pytest.param("템포 마법사,해적 전사,1\n" * 9_999, "cp949", id="longer than the sample"),
        ("テンポメイジ,海賊ウォリアー,50", "cp932"),
        ("Контроль Воин, Темпо Маг, Агро Паладин, Фейс Охотник", "cp1251"),
    ],
)
def test_a_guessed_encoding_is_right_and_noted(text, encoding):
    decoded, (note,) = decode(text.encode(encoding))
    assert decoded == text
    assert encoding in note


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("lines", [1, 9_999])
@pytest.mark.parametrize("line", ["Zoo,Ramp,55\n", "Jäger 💥,控制战,55\n"])
def test_unicode_needs_no_note(line, lines, encoding):
    assert decode((line * lines).encode(encoding)) == (line * lines, [])


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Ann\tZoo, Ramp, Tempo\nBo\tZoo, Mill, Ramp", ("Bo", "Zoo, Mill, Ramp")),
        ("Prep, May\nZoo;55,5\nRamp;44,5", ("Ramp", "44,5")),
        ("Kel'Thuzad, 2\nRock'n Roll, 3", ("Rock'n Roll", "3")),
        ("Zoo,http://" + "a." * 4000 + "\nRamp,", ("Ramp",)),
        ("Liquid | Ann,Zoo\nG2 | Bo,Ramp", ("G2 | Bo", "Ramp")),
        ("Player,Decks\nAnn,Zoo;Ramp\nBo,Zoo;Mill", ("Bo", "Zoo;Mill")),
        ('Ann;"a,b\nc,d\ne,f"\nBo;Zoo', ("Bo", "Zoo")),
    ],
    ids=[
        "lineups in a cell",
        "decimal commas",
        "apostrophes",
        "an endless address",
        "teams before names",
        "the header decides",
        "lines in a cell",
    ],
)
def test_separators(text, cells):
    assert read_table(text.encode()).rows[-1].cells == cells


def test_rows_keep_their_numbers_in_the_file():
    rows = read_table(b"title\n\na;1,5\n;;\nb;2,5;;\n").rows
    assert [(row.number, row.cells) for row in rows] == [
        (1, ("title",)),
        (3, ("a", "1,5")),
        (5, ("b", "2,5")),
    ]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot open “nothing\.csv”"):
        read_bytes(tmp_path / "nothing.csv", 1)


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
def test_a_file_over_the_limit_is_refused_and_never_cut_short(stream):
    assert len(read_bytes(stream(bytes(2**20)), 1)) == 2**20
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        read_bytes(stream(bytes(2**20 + 1)), 1)


@given(st.text("'=+-@a\t", max_size=5))
def test_the_formula_guard_holds_and_can_be_undone(text):
    assert not guard(text).startswith(("=", "+", "-", "@", "\t"))
    assert unguard(guard(text)) == text


def test_negative_numbers_stay_numbers():
    assert to_csv([["-a", -1, -0.5, float("nan")]]).decode("utf-8-sig") == "'-a,-1,-0.5,\r\n"


@settings(max_examples=50)
@given(st.sampled_from([b"", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]), st.binary())
def test_any_bytes_give_tidy_rows_or_a_sentence(start, rest):
    rows = accepted(read_table, start + rest).rows
    numbers = [row.number for row in rows]
    assert numbers == sorted(set(numbers)) != []
    assert all(row.cells[-1] for row in rows)
    assert all(cell == " ".join(cell.split()) for row in rows for cell in row.cells)


NAMES = st.text("aZé控=@'\",", min_size=1, max_size=4)


@given(st.lists(st.tuples(NAMES, st.integers(-99, 99), NAMES), min_size=1, max_size=5))
def test_any_download_reads_back(rows):
    table = read_table(to_csv([("Deck", "Games", "Note"), *rows]))
    assert [row.cells for row in table.rows[1:]] == [tuple(map(str, row)) for row in rows]
