import pytest

from tests.engine.board.scenarios import DECK_CODE
from tests.support import open_page

FULL = {"enemy": "2 3 4 5 6 7 8", "mine": "1 2 3 4 5 6 7"}


def open_board(**query):
    return open_page("board_clear.py", **query)


def answer(app):
    assert not app.exception
    return [metric.value for metric in app.metric]


def unescaped(text):
    return text.replace("\\", "").replace("\u2060", "")


def words(app):
    return unescaped(" ".join(each.value for each in [*app.markdown, *app.caption]))


def errors(app):
    return [unescaped(error.value) for error in app.error]


def drawn(app):
    return "".join(e.proto.body for e in app.get("html") if 'class="board"' in e.proto.body)


def tap(app, *labels):
    """A card in hand is labelled with its cost too."""
    for label in labels:
        buttons = [each for each in app.button if label in unescaped(each.label)]
        min(buttons, key=lambda each: "_chip_" not in each.key and len(each.label)).click().run()
        assert not app.exception
    return app


def enter(app, kind, label, value):
    next(each for each in app.get(kind) if each.label == label).set_value(value).run()
    assert not app.exception
    return app


def test_it_opens_on_the_articles_board():
    app = open_board()
    assert answer(app) == ["11.2%", "0%"]
    assert "**Cinderstorm** (11.2%)" in words(app)
    assert "Exact, with best play" in words(app)
    assert "|Clear, hitting all|71.2%|100%|100%|" in words(app)
    assert "80.5%" in drawn(app)


@pytest.mark.parametrize(
    ("query", "chances", "line"),
    [
        ({"enemy": "1/7t", "hero": "3", "mine": "3/2"}, ["0%", "0%"], "No line gives lethal"),
        (
            {"enemy": "5/5 " * 7, "card": ["Brawl", "Fireball"]},
            ["100%", "0%"],
            "**Brawl, then Fireball on the 5/5** (100%)",
        ),
        (
            {"enemy": "9", "hero": "3", "me": "3", "card": ["Hellfire", "Fireball"], "mana": "4"},
            ["0%", "100%"],
            "**Fireball on their hero** (100%)",
        ),
    ],
)
def test_taunt_brawl_and_hellfire(query, chances, line):
    app = open_board(**query)
    assert answer(app) == chances
    assert line in words(app)


def test_reset_then_a_board_and_a_card():
    app = tap(open_board(), "Reset")
    app.text_input("enemy").set_value("1").run()
    enter(app, "selectbox", "Add a card", "Arcane Missiles")
    assert answer(app) == ["87.5%", "0%"]
    assert answer(open_board(**app.query_params)) == ["87.5%", "0%"]
    assert answer(enter(app, "button_group", "Mana", 0)) == ["0%", "0%"]


def test_a_browser_that_missed_the_first_run_still_gets_what_was_entered():
    app = open_board(enemy="3/2t", mana="4").run()
    [mana] = [each for each in app.get("button_group") if each.label == "Mana"]
    assert (app.text_input("enemy").proto.default, mana.proto.default) == ("3/2t", [4])


def test_a_board_is_entered_by_taps_alone():
    app = tap(open_board(), "Reset", "Add an enemy minion")
    enter(app, "button_group", "Attack", 3)
    enter(app, "button_group", "Health", 2)
    enter(app, "button_group", "Keywords", ["taunt", "shield"])
    enter(tap(app, "Their hero"), "button_group", "Health", 12)
    enter(tap(app, "Your hero"), "selectbox", "Hero Power", "Fireblast")
    app.text_input("weapon").set_value("2/2").run()
    assert [app.text_input(field).value for field in ("enemy", "hero")] == ["3/2td", "12"]
    assert "Fireblast on the 3/2, then attack the 3/2 with your hero" in words(app)


def test_a_line_is_followed_through_a_random_step():
    app = tap(open_board(enemy="2/2 3/3", card=["Brawl", "Fireball"]), "Played it")
    assert "**Fireball on the 3/3** (100%)" in words(tap(app, "The 2/2 dies"))
    assert "**Fireball on the 3/3**" in words(open_board(**app.query_params))
    assert "Their board is clear" in words(tap(app, "Played it"))
    assert "What happened?" in words(tap(app, "Undo", "Undo"))


def test_my_own_line_beside_the_best():
    app = open_board(enemy="2/3t 1 1", mine="3/2", card="Arcane Missiles")
    tap(app, "Arcane Missiles", "Play it")
    assert "Best line]  \n**Clear 61.1%**" in words(app)
    assert "Your line]  \n**Clear 36.1%**" in words(app)
    tap(app, "Take back", "Your 3/2", "The 2/3")
    assert "Your line]  \n**Clear 61.1%**" in words(app)
    assert app.text_input("enemy").value == "1 1"


def test_a_card_that_is_not_modelled_is_named_and_nothing_is_exact():
    app = open_board(enemy='"Newest <i>":3/3', card="Fireball")
    assert answer(app) == ["100%*", "0%*"]
    assert "Not modelled, so played without its text: Newest <i>" in words(app)
    shown = words(app).partition("The best line is searched")[0]
    assert "Exact" not in shown.replace("**Exact** means", "")
    assert "100%" not in shown.replace("100%*", "") + drawn(app)
    assert "<i>" not in drawn(app)


def test_a_cards_question_is_asked_and_until_then_starred():
    app = open_board(enemy="1/4", card="Eviscerate")
    assert answer(app)[0] == "0%*"
    assert "is taken as no" in words(app)
    enter(tap(app, "Eviscerate"), "button_group", "You have already played a card this turn", "1")
    assert answer(app)[0] == "100%"


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr("pages._ui.board.answers._DEEPER", (3_000,))
    cards = ["Arcane Missiles", "Cinderstorm", "Avenging Wrath"]
    app = open_board(enemy="2 3 1 2 1", mine="1/1 2/2", card=cards)
    assert answer(app)[0].endswith("%*")
    assert "Best line so far, not proved" in words(app)
    assert "Still searching" not in words(app)


def test_my_deck_is_kept_and_gives_chips_and_outs():
    app = open_board(enemy="", hero="6", mana="4", board_view="Outs")
    assert "no deck code" in errors(enter(app, "text_input", "Deck code", "hello"))[0]
    enter(app, "text_input", "Deck code", DECK_CODE)
    assert "**Lethal: 2 outs** in 30 cards with 1 draw is **6.7%**" in words(app)
    tap(app, "Wisp ×2")
    assert "in 29 cards with 2 draws is **13.5%**" in words(enter(app, "button_group", "Draws", 2))
    assert answer(tap(open_board(enemy="6"), "Fireball"))[0] == "100%"


def test_their_turn_and_my_next():
    app = open_board(enemy="4/4 3/9", me="7", card="Fireball", mana="4", board_view="Their turn")
    assert "end your turn now]  \n:orange[**You die: 100%.**]" in words(app)
    tap(app, "Fireball", "The 4/4")
    assert "After your line]  \n**You live.** They are 4 damage short." in words(app)
    app.text_input("burst").set_value("4").run()
    assert "You die: 100%" in words(app)
    tap(app, "Next turn")
    assert (app.query_params["enemy"], app.query_params["mana"]) in [(["3/9"], ["5"]), ("3/9", "5")]


def test_another_goal_is_chosen():
    app = open_board(enemy="6 9", card="Fireball", board_view="Best play")
    assert "Kill the 9-Health minion: 0%" in words(app)
    assert "minion: **Fireball on the 6-Health minion** (100%)" in words(tap(app, "Use"))


def test_cards_in_order_are_moved_edited_and_removed():
    app = open_board(enemy="1 1d 2", card=["Arcane Missiles", "Arcane Explosion"])
    assert "in order]  \n**Clear 32.6%**" in words(app)
    assert "in order]  \n**Clear 61.1%**" in words(tap(app, "Arcane Explosion", "Earlier"))
    enter(tap(app, "Arcane Missiles"), "text_input", "Missiles", "2 4 1 2")
    assert "not “2 4 1 2”" in errors(app)[0]
    assert answer(enter(app, "text_input", "Missiles", "2"))[0] == "33.3%"
    assert "Arcane Missiles~n:2" in app.query_params["card"]
    assert answer(tap(app, "Remove"))[0] == "0%"


def test_what_the_cards_in_order_assume_and_risk_is_said():
    shown = words(open_board(enemy="1", me="3", card=["Hellfire", "Bone Flurry"], mana="2"))
    assert "Not counted: If a friendly minion died" in shown
    assert "Your own hero dies: 100%" in shown
    assert "and you have 2" in shown


def test_a_card_without_a_target_is_left_out_of_the_order():
    app = tap(open_board(enemy="2 6", card=["Fireball~at:e0", "Frostbolt~at:e1"]), "The 2-Health")
    shown = words(tap(app, "Remove"))
    assert "Frostbolt on the 6-Health minion. :orange[*Fireball is left out" in shown
    assert not errors(open_board(enemy="", card="Flame Lance"))


def test_a_custom_effect():
    app = tap(open_board(enemy="9 9d", card="Custom volley~n:1~pool:enemy_minions"), "Custom")
    assert "50.0%" in drawn(enter(app, "toggle", "Poisonous", True))


def test_health_and_boards_tabs():
    health, figures = (table.value for table in open_board(board_view="Health").dataframe)
    assert [text.strip() for text in health.iloc[1]] == ["20", "38.6%", "49.8%"]
    assert figures["Chance"][0].strip() == "97.0%"
    app = open_board(board_view="Boards")
    assert len(app.dataframe[0].value) == 18
    app.toggle("board_by_hit").set_value(True).run()
    assert len(app.dataframe[0].value) == 4


def test_a_full_board_is_exact_though_its_end_boards_cannot_be_listed():
    app = open_board(**FULL, card="Volcano", board_view="Boards")
    assert "Exact, with best play" in words(app)
    assert "too many end boards" in app.info[0].value


def test_slow_odds_are_sampled_in_the_background_and_say_so(monkeypatch):
    monkeypatch.setattr("pages._ui.board.answers._DEEPER", ())
    app = open_board(enemy="40 " * 7, card=["Cinderstorm~n:90", "Multi-Shot"])
    assert "**Clear <0.1%***" in words(app)
    assert "Sampled, ±0.5 points" in words(app)


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 1 1 1 1 1 1 1", "7 minions at most"), ("2 belchr", "“belchr”"), ("2 3q", "“3q”")],
)
def test_a_bad_line_gets_one_sentence_and_keeps_the_board(line, message):
    app = open_board()
    app.text_input("enemy").set_value(line).run()
    [error] = errors(app)
    assert message in error
    assert (answer(app), app.text_input("enemy").value) == ([], line)
    assert ">21</b>" in drawn(app)
    app.text_input("enemy").set_value("2 2 1").run()
    assert answer(app)[0] == "11.2%"


@pytest.mark.parametrize(
    "card",
    [
        "Cinderstorm~n:10000",
        "Cinderst",
        "Cinderstorm~n",
        "Custom volley~pool:x~pick:7~cost:**",
        "![](x)<b>",
    ],
)
def test_a_mangled_link_gets_one_sentence_and_keeps_the_board(card):
    app = open_board(enemy="2 2 1", hero="21", card=[card, "Cinderstorm"])
    assert len(errors(app)) == 1
    assert ">21</b>" in drawn(app)
    assert not any("![](x)" in each.value for each in [*app.markdown, *app.error])
    next(each for each in app.button if "_h0_" in each.key).click().run()
    assert answer(tap(app, "Remove"))[0] == "11.2%"
