import pytest

from tests.support import open_page

FULL = {"enemy": "2 3 4 5 6 7 8", "mine": "1 2 3 4 5 6 7"}


def open_board(**query):
    return open_page("board_clear.py", **query)


def answer(app):
    assert not app.exception
    return [metric.value for metric in app.metric]


def words(app):
    return " ".join(each.value for each in [*app.markdown, *app.caption]).replace("\\", "")


def errors(app):
    return [error.value.replace("\\", "") for error in app.error]


def drawn(app):
    return "".join(element.proto.body for element in app.get("html"))


def tap(app, label, index=0):
    return [button for button in app.button if button.label == label][index].click().run()


def edit(app, kind, label, value, card=0):
    popovers = [block.proto.id for block in app.get("popover")]
    app.session_state[popovers[card].split("-", 2)[2]] = True
    next(widget for widget in getattr(app.run(), kind) if widget.label == label).set_value(
        value
    ).run()


def test_it_opens_on_the_articles_board():
    app = open_board()
    assert answer(app) == ["11.2%", "0%"]
    assert "Exact for Cinderstorm" in words(app)
    assert "|Clear, hitting all|71.2%|100%|100%|" in words(app)
    assert "Not modelled" in words(app)
    assert "80.5%" in drawn(app)
    assert len(app.get("plotly_chart")) == 1


def test_reset_then_a_board_and_a_card():
    app = tap(open_board(), "Reset")
    assert [app.text_input(line).value for line in ("enemy", "hero")] == ["", ""]
    app.text_input("enemy").set_value("1").run()
    app.selectbox[0].select("Arcane Missiles").run()
    assert answer(app) == ["87.5%", "0%"]
    assert app.selectbox[0].value is None
    assert answer(open_board(**app.query_params)) == ["87.5%", "0%"]


def test_cards_are_moved_edited_and_removed():
    app = open_board(enemy="1 1d 2", card=["Arcane Missiles", "Arcane Explosion"])
    assert answer(app)[0] == "32.6%"
    assert answer(tap(app, "Earlier"))[0] == "61.1%"
    edit(app, "number_input", "Missiles", 2, card=1)
    assert answer(app)[0] == "33.3%"
    assert "Missiles: 2." in words(app)
    assert "Arcane Missiles~n:2" in app.query_params["card"]
    assert answer(tap(app, "Remove", 1))[0] == "0%"


def test_a_condition_is_flagged():
    shown = words(open_board(card="Bone Flurry"))
    assert "See the condition below" in shown
    assert "Not counted: If a friendly minion died" in shown


def test_a_custom_effect():
    app = open_board(enemy="9 9d", card="Custom volley~n:1~pool:enemy_minions")
    edit(app, "toggle", "Poisonous", True)
    assert "50.0%" in drawn(app)


def test_one_tap_finds_the_best_order_and_targets():
    app = open_board(
        enemy="1 1d 2 6", hero="7", card=["Arcane Missiles", "Arcane Explosion", "Fireball"]
    )
    assert answer(tap(app, "Best play for clear"))[0] == "61.1%"
    assert "Fireball~at:enemy_hero" in tap(app, "Best play for lethal").query_params["card"]


def test_best_play_keeps_to_the_mana():
    app = open_board(
        enemy="1 1", card=["Flamestrike", "Arcane Missiles"], mana="3", board_view="Best play"
    )
    assert answer(tap(app, "Use"))[0] == "61.1%"
    assert "not played" in words(app)
    app.text_input("mana").set_value("0").run()
    assert "No card in the hand" in app.info[0].value
    app.text_input("mana").set_value("lots").run()
    assert errors(app) == ["Mana must be a whole number, not “lots”."]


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
    assert "Exact for Volcano" in words(app)
    assert "too many end boards" in app.info[0].value


def test_slow_odds_are_sampled_in_the_background_and_say_so():
    app = open_board(enemy="40 " * 7, card=["Cinderstorm~n:90", "Multi-Shot"])
    assert answer(app) == ["<0.1%", "<0.1%"]
    assert "**Sampled**, ±0.5 points" in words(app)


def test_my_own_heros_risk_is_in_the_answer():
    assert "Your own hero dies: 100%" in words(open_board(enemy="1", me="3", card="Hellfire"))


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 1 1 1 1 1 1 1", "7 minions at most"), ("2 0", "Health must be"), ("2 3q", "“q”")],
)
def test_a_bad_line_gets_one_sentence_and_keeps_the_board(line, message):
    app = open_board()
    app.text_input("enemy").set_value(line).run()
    [error] = errors(app)
    assert message in error
    assert (answer(app), app.text_input("enemy").value) == ([], line)
    assert "<b>21</b>" in drawn(app)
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
    assert "<b>21</b>" in drawn(app)
    assert not any("![](x)" in each.value for each in [*app.markdown, *app.error])
    assert answer(tap(app, "Remove"))[0] == "11.2%"
