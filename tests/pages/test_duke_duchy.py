import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dominion import BigMoney, BuyOrder, DukePlayer, search_thresholds, simulate
from pages._ui.dominion import thresholds
from tests.support import open_page

POSITION = ("duchies", "dukes", "duchies_left", "dukes_left")
FULL_PILES = {"duchies": 0, "dukes": 0, "duchies_left": 8, "dukes_left": 8}


def planner(view="Next buy", **query):
    query["view"] = view
    return open_page("duke_duchy.py", **{f"duke_{key}": str(value) for key, value in query.items()})


def verdict(app):
    return app.header[0].value


def words(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption, *app.info))


def position(app):
    return [app.number_input(f"duke_{field}").value for field in POSITION]


def tap(app, *cards):
    for card in cards:
        app.button(f"duke_buy_{card}").click().run()
    return app


def test_it_opens_on_advice_in_a_game_with_each_options_chance():
    app = open_page("duke_duchy.py")
    assert verdict(app) == "Buy a Duchy"
    assert "Made-up example · Turn 11 · **You 15, rival 21**" in words(app)
    assert re.search(r"That wins \*\*\d\d\.\d% ± [01]\.\d\*\*", words(app))
    assert len(app.get("plotly_chart")) == 2


def test_a_link_with_no_game_and_no_tab_opens_next_buy():
    app = open_page("duke_duchy.py", duke_turns="1")
    assert verdict(app) == "Buy a Duke"
    app.number_input("duke_turns").set_value(8).run()
    assert verdict(open_page("duke_duchy.py", **app.query_params)) == "Buy a Duchy"
    assert "duke_view" in app.query_params


def test_a_game_is_followed_to_its_end():
    app = planner("Game", record="PPPPPP", went_first="false")
    assert verdict(app) == "The rival's turn"
    app.segmented_control("duke_coins").set_value(8).run()
    assert verdict(tap(app, "Province")) != "Buy a Province"
    assert "The last Province would only tie" in words(app)
    assert verdict(tap(app, "Estate", None)) == "Your turn"
    app.segmented_control("duke_coins").set_value(8).run()
    assert "**100% (certain)**. It ends the game, and you win by 1." in words(app)
    assert verdict(tap(app, "Province")) == "You won"
    assert "You 28, rival 27" in words(app)
    assert app.button("duke_buy_Gold").disabled
    app.button("duke_new_game").click().run()
    assert verdict(app.button("duke_first_False").click().run()) == "The rival's turn"


def test_other_cards_are_called_rough_and_a_slip_is_refused_by_name():
    app = planner("Game", record="")
    app.selectbox[0].set_value("Other 2").run()
    assert "roughly, as other cards count only as coins" in words(app)
    app.selectbox("duke_card").set_value("Gold")
    app.button("duke_change_x").click().run()
    assert app.error[0].value.replace("\\", "") == "You have no Gold to trash."
    assert verdict(app) == "The rival's turn"


def test_a_link_to_an_impossible_game_names_the_card_and_can_be_mended():
    app = planner("Game", record="D" * 9)
    assert "no Duchy left" in app.error[0].value
    assert verdict(app.button("duke_taken_back").click().run()) == "Your turn"


def test_next_buy_opens_on_advice_with_its_reason():
    app = planner()
    assert verdict(app) == "Buy a Duchy"
    assert "A Duke adds more now (4 against 3), but it can wait" in words(app)
    assert len(app.get("plotly_chart")) == 3


def test_a_link_gives_the_known_value():
    app = planner(**FULL_PILES, turns=20, rival_duchy=25, rival_duke=0)
    assert app.metric[0].value == "48.49"
    app.session_state["duke_compare"] = True
    assert dict(app.run().dataframe[0].value.to_numpy())["Greedy"] == 45.08


@pytest.mark.parametrize(
    ("query", "answer", "reason"),
    [
        ({"turns": 1}, "Buy a Duke", "(4 against 3). A Duchy instead would lose **1.00 expected"),
        ({"turns": 1, "duchies": 3}, "Buy either", "the same final points"),
        ({"duchies": 3}, "Buy a Duchy", "Both add 3 points now, but a Duke can wait"),
        ({"duchies_left": 0}, "Buy a Duke", "The other pile is empty. It adds 4 points"),
        ({"duchies_left": 0, "dukes_left": 0}, "Nothing left to buy", "you keep 12 points"),
        ({"provinces": 1}, "Buy a Duchy", "already past 6 points"),
        ({"provinces": 13}, "Buy a Duchy", "never gets past 78 points"),
        ({"view": "Contest", **FULL_PILES}, "Buy either", "**28 to 28**: you finish level"),
        ({"view": "Contest", "next": "You, twice", **FULL_PILES}, "Buy a Duchy", "**35 to 21**"),
        ({"view": "Contest"}, "Buy a Duchy", "After a Duke instead, you would lead by 22"),
        ({"view": "Contest", "next": "The rival"}, "The rival should buy a Duchy", "you lead by"),
        ({"view": "Contest", "duchies_left": 0, "dukes_left": 0}, "Nothing left to buy", "trail"),
        ({"view": "Puzzle"}, "80 points in 15 buys", "A real game does not"),
        ({"view": "Puzzle", "duchy_pile": 1, "duke_pile": 1}, "3 points in 1 buy", "only one best"),
        (
            {"view": "Puzzle", "duchy_pile": 40, "duke_pile": 40},
            "1,680 points in 79 buys",
            "4 Duchies, Duke and Duchy in turn for 70 buys, 4 Dukes, Duchy",
        ),
    ],
)
def test_each_kind_of_answer(query, answer, reason):
    app = planner(**query)
    assert verdict(app) == answer
    assert reason in words(app)


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ({"duchies": 6}, "make 9, but the pile for 2 players holds 8"),
        ({"dukes": -1}, "Dukes you own cannot be “-1”"),
        ({"turns": 0}, "Turns left cannot be “0”"),
        ({"view": "Contest", "players": 3}, "between two players"),
        ({"view": "Puzzle", "duke_pile": 41}, "from 1 to 40"),
        ({"view": "Full games", "games": 1_000_001}, "from 1 to 1,000,000"),
    ],
)
def test_the_impossible_gets_a_sentence_and_keeps_the_controls(query, sentence):
    app = planner(**query)
    assert sentence in app.error[0].value.replace("\\", "")
    assert not app.header
    assert app.number_input


def test_buttons_record_a_game():
    app = planner()
    assert position(app.segmented_control("duke_players").set_value(3).run()) == [4, 0, 7, 12]
    assert position(app.button("duke_full_piles").click().run()) == [0, 0, 12, 12]
    assert position(app.button("duke_after_i_buy_Duchy").click().run()) == [1, 0, 11, 12]
    assert position(app.button("duke_after_rival_buys_Duke").click().run()) == [1, 0, 11, 11]
    assert app.number_input("duke_turns").value == 7
    assert planner(duchies_left=0).button("duke_after_i_buy_Duchy").disabled


@settings(max_examples=25)
@given(
    st.sampled_from(["Next buy", "Contest", "Puzzle"]),
    st.dictionaries(
        st.sampled_from([*POSITION, "players", "turns", "provinces", "rival_duchy", "duchy_pile"]),
        st.integers(-1, 13) | st.integers() | st.floats() | st.text(max_size=4) | st.just(10**30),
        max_size=3,
    ),
)
def test_any_link_ends_in_an_answer_or_a_sentence(view, query):
    app = planner(view=view, **query)
    assert len(app.header) + len(app.error) == 1


def test_full_games_play_my_thresholds_against_the_chosen_rival():
    app = planner(
        view="Full games",
        rival="Another Duke player",
        their_order="Greedy",
        order="My thresholds",
        my_coins=17,
        games=2000,
        seed=5,
    )
    me = DukePlayer(BuyOrder(duchies=7), coins=17, smithies=1)
    results = simulate(me, DukePlayer(BuyOrder(lead=3)), 2000, seed=5)
    assert verdict(app).startswith(f"You win {results.win_rate:.1%} ± ")
    assert len(app.dataframe[0].value) == 5


def test_the_search_fills_in_my_thresholds(monkeypatch):
    quick = partial(search_thresholds, games=3000, heat=100)
    monkeypatch.setattr(thresholds, "search_thresholds", quick)
    app = planner(view="Full games", games=3000)
    app.button("duke_search").click().run()
    app.button("duke_adopt").click().run()
    assert app.selectbox("duke_order").value == "My thresholds"
    # The same player, seed and number of games as the search's fresh ones.
    assert f"**The best found wins {verdict(app).removeprefix('You win ')}**" in words(app)
    assert [key for key in app.query_params if key.startswith("duke_my_")]
    app.selectbox("duke_rival").select(str(BigMoney.SMITHY)).run()
    assert "The best found" not in words(app)
