from dataclasses import replace
from itertools import permutations

import pytest

from benchmarks.lineups import random_table
from benchmarks.saving import saved_in
from engine import InputError
from engine.matches import Move, Rules, solve_match
from engine.matches.workspace.bans import Opening, expected_ban
from engine.matches.workspace.document import to_json
from engine.matches.workspace.editor import Editor, add_layer
from engine.matches.workspace.endings import Ending, ending
from engine.matches.workspace.merging import Conflict, merged
from engine.matches.workspace.model import sample_workspace
from engine.matches.workspace.seat import Seat

BANS = Move((0,), (0,))
TEAM = Seat.of(replace(sample_workspace(), name="Cup")).with_teammate("Ann").with_moves([BANS])
START = Seat.of(TEAM).with_moves([BANS])
FIRST, SECOND, THIRD = START.my_decks[:3]
BROUGHT = Seat.of(START).player.mine + Seat.of(START).player.theirs
SPARE = next(deck for deck in START.my_decks if deck not in BROUGHT)


def typed(theirs, rate):
    return lambda w: w.with_typed_rates("Ladder", {(FIRST, theirs): rate}, mirror=True)


def game(won, player=""):
    return lambda w: Seat.of(w, player).with_move(Move((1,), (1,), won), after=Seat.of(w, player))


def skill(deck, points):
    return lambda w: Seat.of(w).with_typed_skill(deck, points)


def format_of(size):
    return lambda w: w.with_format(Rules(), size)


def score(workspace):
    return Seat.of(workspace).player.score


APART = {
    "name": lambda w: replace(w, name="Final"),
    "game": game(True),
    "a teammate's game": game(False, "Ann"),
    "cell": typed(SECOND, 0.9),
    "cell in the same row": typed(THIRD, None),
    "cell of a new deck": typed("Mill Rogue", 0.2),
    "layer": lambda w: w.with_layer("Scrims"),
    "weight": lambda w: w.with_layer("Ladder", weight=2.0),
    "skill": skill(FIRST, "2"),
    "another skill": skill(SECOND, "-1"),
    "limit": lambda w: w.with_limits(size=3),
    "another limit": lambda w: Seat.of(w).changed(required=(FIRST,)),
    "event": lambda w: w.with_event(cut=4),
}
CLASHING = {
    "one game": (game(True), game(False)),
    "one cell": (typed(SECOND, 0.9), typed(SECOND, 0.1)),
    "one skill": (skill(FIRST, "2"), skill(FIRST, "3")),
    "the format": (format_of(3), format_of(4)),
    "a game and the lineup": (game(True), lambda w: Seat.of(w).with_mine(BROUGHT[3::-1])),
    "a game and its player": (game(True, "Ann"), lambda w: Seat(w, "Ann").removed()),
    "a cell of a removed deck": (typed(SPARE, 0.9), lambda w: w.without_decks(SPARE)),
    "one deck in two spellings": (
        lambda w: w.with_deck("Ladder", "Mill Rogue", mine=True, theirs=True),
        lambda w: w.with_deck("Scrims", "MILL ROGUE", mine=True, theirs=True),
    ),
    "a cell and a new table": (typed(SECOND, 0.9), lambda w: w.with_loaded_table(random_table(9))),
}


def another_tab(editor, key=None):
    other = Editor(editor.saved)
    other.open(key or editor.id)
    return other


def without_win_rates_of_the_time(workspace):
    """A game notes those that its own tab saw."""
    players = {key: replace(player, winrates=()) for key, player in workspace.players.items()}
    return vars(replace(workspace)) | {"players": players, "layers": list(workspace.layers)}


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
        assert without_win_rates_of_the_time(tab.workspace) == without_win_rates_of_the_time(
            expected
        )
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
    assert (score(tabs[1].workspace), tabs[1].conflict_copy) == ((1, 0), None)


def test_a_game_is_not_recorded_in_a_match_that_has_moved_on():
    with pytest.raises(InputError, match="moved on"):
        Seat.of(game(True)(START)).with_move(Move((2,), (2,), True), after=Seat.of(START))


def test_a_first_move_is_not_recorded_for_lineups_that_have_changed():
    before = Seat.of(sample_workspace())
    changed = before.with_mine((SPARE, *before.player.mine[1:]))
    with pytest.raises(InputError, match="moved on"):
        Seat.of(changed).with_move(BANS, after=before)
    with pytest.raises(Conflict):
        merged(before.workspace, before.with_moves([BANS]), changed)


def test_a_game_writes_its_player_alone_and_a_cell_its_rows(tabs):
    first, second = tabs
    table = second.workspace.layers["Ladder"].table

    def written(change):
        first.change(change(first.workspace))
        with first.saved.store.reading() as database:
            query = "SELECT part FROM parts WHERE revision = ?"
            return {part for (part,) in database.execute(query, (first.revision.number,))}

    assert written(game(True)) == {"player/Me"}
    assert second.refresh()
    assert second.workspace.layers["Ladder"].table is table
    assert written(typed(SECOND, 0.9)) == {"winrates/0/Ladder", "winrates/1/Ladder"}


def test_undo_outlasts_the_tab_and_reaches_back_to_the_sample(tabs):
    editor = Editor(tabs[0].saved)
    editor.change(editor.workspace.with_loaded_table(random_table(3)))
    later = another_tab(editor)
    later.undo()
    assert later.workspace.table.fingerprint == START.table.fingerprint
    assert not later.can_undo


def test_a_tab_knows_the_sample_though_another_made_its_own_at_the_same_moment(tabs, monkeypatch):
    monkeypatch.setattr(f"{Editor.__module__}.sample_workspace", sample_workspace.__wrapped__)
    assert Editor(tabs[0].saved).is_sample


def test_a_workspace_deleted_elsewhere_stays_open_and_saves_again(tabs):
    first, second = tabs
    first.delete()
    assert second.refresh()
    assert not second.is_saved
    second.change(game(True)(second.workspace))
    assert score(another_tab(second).workspace) == (1, 0)


def test_changes_made_while_the_store_fails_are_saved_once_it_works(tabs):
    editor, path = tabs[0], tabs[0].saved.store.path
    sound = path.read_bytes()
    path.write_bytes(b"garbage" * 100)
    editor.change(game(True)(editor.workspace))
    assert not editor.is_saved
    path.write_bytes(sound)
    editor.change(APART["name"](editor.workspace))
    saved = another_tab(editor).workspace
    assert (saved.name, score(saved)) == ("Final", (1, 0))


def test_two_players_go_through_whole_matches_on_devices_that_never_catch_up(tabs):
    def steps(key):
        yield lambda w: Seat(w, key).paired(BROUGHT[:4], BROUGHT[:4], f"{key}'s first")
        yield lambda w: Seat(w, key).with_moves([BANS])
        for deck in (1, 2, 3):
            move = Move((deck,), (1,), won=True)
            yield lambda w, move=move: Seat(w, key).with_move(move, after=Seat(w, key))
        yield lambda w: Seat(w, key).against(f"{key}'s second")

    for pair in zip(steps("Me"), steps("Ann"), strict=True):
        for tab, step in zip(tabs, pair, strict=True):
            tab.change(step(tab.workspace))
            assert not tab.conflict_copy
    played = [(record.opponent, record.result) for _, _, record in tabs[1].workspace.matches]
    assert played == [("Me's first", "Won 3–0"), ("Ann's first", "Won 3–0")]


def test_a_layer_is_added_to_a_saved_workspace_beside_the_others(tabs):
    editor = Editor(tabs[0].saved)
    editor.open(add_layer(editor.saved, "", "Ladder", random_table(5)))
    assert add_layer(editor.saved, editor.id, "My replays", random_table(6)) == editor.id
    assert editor.refresh()
    assert list(editor.workspace.layers) == ["Ladder", "My replays"]
    with pytest.raises(InputError, match="No saved workspace"):
        add_layer(editor.saved, "gone", "My replays", random_table(6))


def test_only_an_unfinished_match_that_is_put_away_is_pointed_out():
    played = game(True)(START)
    assert ending(played, Seat.of(played).restarted()) is Ending.SHELVED
    assert ending(played, Seat.of(played).without_last_move()) is None
    assert ending(played, APART["cell"](played)) is None
    assert ending(START, Seat.of(START).restarted()) is None


def test_the_bans_on_offer_are_the_recorded_then_the_best_reply_then_the_likeliest():
    seat = Seat.of(START)
    decision = solve_match(seat.pairing.winrates, START.rules).decision()
    expected = expected_ban(replace(seat.player, expected_ban=(SECOND,)), decision)
    fresh = Opening(Seat.of(seat.restarted()))
    assert Opening(seat).suggestion(decision, expected) == BANS
    assert fresh.suggestion(decision, expected) == Move((3,), (1,))
    assert fresh.suggestion(decision) == Move(decision.my_likeliest, decision.their_likeliest)
    assert expected_ban(replace(seat.player, expected_ban=(SPARE,)), decision) is None
