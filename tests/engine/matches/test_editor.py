from dataclasses import replace
from itertools import permutations

import pytest

from benchmarks.lineups import random_table
from benchmarks.saving import saved_in
from engine import InputError
from engine.matches import Move, Rules, solve_match
from engine.matches.workspace.bans import Opening, ban_of
from engine.matches.workspace.document import to_json
from engine.matches.workspace.editor import Editor
from engine.matches.workspace.model import sample_workspace

BANS = Move((0,), (0,))
START = replace(sample_workspace(), name="Cup", moves=(BANS,))
FIRST, SECOND, THIRD = START.table.mine[:3]
SPARE = next(deck for deck in START.table.mine if deck not in START.mine + START.theirs)


def typed(theirs, rate):
    return lambda w: replace(w, table=w.table.edited({(FIRST, theirs): rate}, mirror=True))


def game(won):
    return lambda w: w.with_move(Move((1,), (1,), won), after=w)


def skill(deck, points):
    return lambda w: w.with_typed_skill(deck, points)


def format_of(size):
    return lambda w: w.with_format(Rules(), size)


def without_spare(workspace):
    return workspace.with_table(workspace.table.without(SPARE))


APART = {
    "name": lambda w: replace(w, name="Final"),
    "game": game(True),
    "cell": typed(SECOND, 0.9),
    "cell in the same row": typed(THIRD, None),
    "skill": skill(FIRST, "2"),
    "another skill": skill(SECOND, "-1"),
    "limit": lambda w: w.with_limits(size=3),
    "another limit": lambda w: w.with_limits(required=(FIRST,)),
    "deck removed": without_spare,
}
CLASHING = {
    "one game": (game(True), game(False)),
    "one cell": (typed(SECOND, 0.9), typed(SECOND, 0.1)),
    "one skill": (skill(FIRST, "2"), skill(FIRST, "3")),
    "the format": (format_of(3), format_of(4)),
    "a game and the lineup": (game(True), lambda w: w.with_match(mine=w.mine[::-1])),
    "a deck brought and removed": (lambda w: w.with_limits(required=(SPARE,)), without_spare),
    "a cell and a new table": (typed(SECOND, 0.9), lambda w: w.with_loaded_table(random_table(9))),
}


def another_tab(editor, key=None):
    other = Editor(editor.saved)
    other.open(key or editor.id)
    return other


@pytest.fixture
def tabs(data_folder):
    first = saved_in(data_folder, START)
    return first, another_tab(first)


@pytest.mark.parametrize(("one", "other"), list(permutations(APART, 2)))
def test_changes_to_different_things_come_out_as_if_made_in_turn(tabs, one, other):
    for tab, name in zip(tabs, (one, other), strict=True):
        tab.change(APART[name](tab.workspace))
    assert tabs[0].refresh()
    expected = APART[other](APART[one](START))
    for tab in tabs:
        assert tab.workspace.table.fingerprint == expected.table.fingerprint
        assert vars(replace(tab.workspace, table=expected.table)) == vars(replace(expected))
    assert len(tabs[0].saved.names()) == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("clash", CLASHING)
def test_changes_to_the_same_thing_are_both_kept(tabs, clash, order):
    (first, second), (one, other) = tabs, CLASHING[clash][::order]
    first.change(one(first.workspace))
    second.change(other(second.workspace))
    assert (second.id, to_json(second.workspace)) == (first.id, to_json(one(START)))
    copy = another_tab(second, second.conflict_copy).workspace
    assert to_json(copy) == to_json(replace(other(START), name="Cup (conflict)"))


def test_the_same_game_recorded_on_two_devices_counts_once(tabs):
    for tab in tabs:
        tab.change(game(True)(tab.workspace))
    assert (tabs[1].workspace.score, tabs[1].conflict_copy) == ((1, 0), None)


def test_a_game_is_not_recorded_in_a_match_that_has_moved_on():
    with pytest.raises(InputError, match="moved on"):
        game(True)(START).with_move(Move((2,), (2,), True), after=START)


def test_a_game_writes_the_moves_alone_and_a_cell_its_rows(tabs):
    first, second = tabs
    table = second.workspace.table

    def written(change):
        first.change(change(first.workspace))
        with first.saved.store.reading() as database:
            query = "SELECT part FROM parts WHERE revision = ?"
            return {part for (part,) in database.execute(query, (first.revision.number,))}

    assert written(game(True)) == {"moves"}
    assert second.refresh()
    assert second.workspace.table is table
    assert written(typed(SECOND, 0.9)) == {"winrates/0", "winrates/1"}


def test_undo_outlasts_the_tab_and_reaches_back_to_the_sample(tabs):
    editor = Editor(tabs[0].saved)
    editor.change(editor.workspace.with_loaded_table(random_table(3)))
    later = another_tab(editor)
    later.undo()
    assert later.workspace.table.fingerprint == START.table.fingerprint
    assert not later.can_undo


def test_a_workspace_deleted_elsewhere_stays_open_and_saves_again(tabs):
    first, second = tabs
    first.delete()
    assert second.refresh()
    assert not second.is_saved
    second.change(game(True)(second.workspace))
    assert another_tab(second).workspace.score == (1, 0)


def test_changes_made_while_the_store_fails_are_saved_once_it_works(tabs):
    editor, path = tabs[0], tabs[0].saved.store.path
    sound = path.read_bytes()
    path.write_bytes(b"garbage" * 100)
    editor.change(game(True)(editor.workspace))
    assert not editor.is_saved
    path.write_bytes(sound)
    editor.change(APART["name"](editor.workspace))
    saved = another_tab(editor).workspace
    assert (saved.name, saved.score) == ("Final", (1, 0))


def test_only_a_change_that_drops_games_ends_a_match():
    played = game(True)(START)
    assert played.loses_games_in(replace(played, moves=()))
    assert not played.loses_games_in(played.without_last_move())
    assert not played.loses_games_in(APART["cell"](played))
    assert not START.loses_games_in(replace(START, moves=()))


def test_the_bans_on_offer_are_the_recorded_then_the_best_reply_then_the_likeliest():
    decision = solve_match(START.pairing.winrates, START.rules).decision()
    expected = ban_of([START.mine[1]], START, decision)
    fresh = Opening(replace(START, moves=()))
    assert Opening(START).suggestion(decision, expected) == BANS
    assert fresh.suggestion(decision, expected) == Move((3,), (1,))
    assert fresh.suggestion(decision) == Move(decision.my_likeliest, decision.their_likeliest)
    assert ban_of([SPARE], START, decision) is None
