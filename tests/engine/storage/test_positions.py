from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta

from engine.storage import memory as memory_module
from engine.storage.links import LinkForm
from engine.storage.memory import Memory
from engine.storage.positions import PositionHistory
from engine.storage.store import FILE_NAME, Store


@dataclass(frozen=True)
class Game:
    cards: tuple[str, ...] = ("Ace",)
    turn: Annotated[int, Meta(ge=0)] = 4
    seat: Literal["First", "Second"] = "First"
    timed: bool = True
    note: str = "none"


FORM = LinkForm(Game, "g_")


@pytest.fixture
def memory(data_folder):
    return Memory(Store(data_folder / FILE_NAME), "owner")


def history(memory):
    return PositionHistory("game", FORM, Game(), memory)


@given(
    st.builds(
        Game,
        st.lists(st.text(min_size=1, max_size=9)).map(tuple),
        st.integers(0, 10**9),
        st.sampled_from(["First", "Second"]),
        st.booleans(),
        st.text(max_size=9),
    )
)
def test_any_value_reads_back_from_its_link(game):
    link = FORM.write(game)
    assert FORM.is_in(link)
    assert FORM.read(link) == (game, [])


def test_a_link_names_only_what_differs():
    assert FORM.write(Game(timed=False)) == {"g_cards": ["Ace"], "g_timed": ["false"]}


@pytest.mark.parametrize("junk", ["inf", "nan", "-1", "4.5", "x", "", "9" * 5000])
def test_a_bad_parameter_is_named_and_the_rest_is_kept(junk):
    game, [note] = FORM.read({"g_turn": [junk], "g_seat": ["Second"], "other": ["1"]})
    assert game == Game(seat="Second")
    assert "for turn" in note


def test_a_position_and_its_undo_outlast_the_process(memory):
    for turn in (5, 6):
        history(memory).change(Game(turn=turn))
    again = history(memory)
    assert again.value.turn == 6
    again.undo()
    assert history(memory).value.turn == 5
    assert history(Memory(memory.store, "another")).value == Game()


def test_undo_reaches_back_twenty_steps(memory):
    played = history(memory)
    for turn in range(100, 131):
        played.change(Game(turn=turn))
    while played.can_undo:
        played.undo()
    assert played.value.turn == 110


def test_a_line_of_typing_is_one_step(memory):
    typed = history(memory)
    for note in ("a", "ab", "abc"):
        typed.change(Game(note=note), typing_in="note")
    typed.undo()
    assert (typed.value, typed.can_undo) == (Game(), False)


def test_back_and_undo_share_one_history(memory):
    played = history(memory)
    for turn in (5, 6):
        played.change(Game(turn=turn))
    played.go_back_to(Game(turn=5))
    played.undo()
    assert played.value == Game()


def test_the_oldest_memories_make_room(memory, monkeypatch):
    monkeypatch.setattr(memory_module, "MOST_MEMORIES", 2)
    for topic in "abac":
        memory.remember(topic, 1)
    assert [memory.recall(topic, int) for topic in "abc"] == [1, None, 1]


def test_a_damaged_store_only_forgets(memory):
    memory.store.path.parent.mkdir()
    memory.store.path.write_bytes(b"garbage" * 100)
    played = history(memory)
    played.change(Game(turn=5))
    assert (played.value.turn, history(memory).value.turn) == (5, 4)
