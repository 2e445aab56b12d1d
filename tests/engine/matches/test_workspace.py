from dataclasses import replace

import numpy as np
import pytest

from engine import InputError
from engine.matches import Matchups, Move, Rules
from engine.matches.lineups.field import Field
from engine.matches.workspace.model import PRESETS, sample_workspace

SAMPLE = sample_workspace()
PLAYING = replace(SAMPLE, moves=(Move((0,), (0,)), Move((1,), (1,), won=True)))


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_as_long_as_their_names_say(name):
    wins, losses = SAMPLE.with_format(*PRESETS[name]).match.wins_needed
    assert f"est of {wins + losses - 1}" in name


def test_the_match_survives_new_win_rates_and_names_but_not_a_new_lineup():
    edited = PLAYING.with_table(PLAYING.table.evened()).renamed({"Tempo Mage": "Burn Mage"})
    assert edited.moves == PLAYING.moves
    assert edited.mine[1] == "Burn Mage"
    assert "Tempo Mage" not in set().union(*edited.field.weights)
    assert PLAYING.with_table(PLAYING.table.without("Tempo Mage")).moves == ()


def test_a_small_table_gets_a_match_that_it_can_play():
    loaded = SAMPLE.with_loaded_table(Matchups(("A",), ("B", "C"), [[0.6, 0.4]]))
    assert (loaded.mine, loaded.theirs, loaded.rules) == (("A",), ("B", "C"), Rules())
    assert (loaded.field, loaded.made_up) == (None, False)


def test_a_coachs_own_field_outlives_a_new_table():
    own = replace(SAMPLE, field=Field({SAMPLE.mine: 1}))
    assert own.with_loaded_table(SAMPLE.table.evened()).field == own.field


def test_a_typed_cell_sets_its_mirror_unless_that_was_typed_too():
    table = Matchups(("A", "B"), ("A", "B"), np.full((2, 2), 0.5), np.full((2, 2), 9))
    edited = table.edited({("A", "B"): 0.7}, mirror=True)
    assert edited.winrates[1, 0] == 0.3
    assert np.isnan(edited.games[0, 1])
    assert table.edited({("A", "B"): 0.7}, mirror=False).winrates[1, 0] == 0.5
    assert table.edited({("A", "B"): 0.7, ("B", "A"): 0.4}, mirror=True).winrates[1, 0] == 0.4


def test_a_new_deck_has_no_data_and_a_name_of_its_own():
    table = SAMPLE.table.with_deck(" Mill  Rogue ")
    assert table.mine[-1] == table.theirs[-1] == "Mill Rogue"
    assert table.missing.sum() == 2 * len(SAMPLE.table.mine)
    with pytest.raises(InputError, match="Two decks are named"):
        table.with_deck("mill rogue")
