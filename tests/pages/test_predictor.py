import pytest

from engine.replays.formats.columns import TEMPLATE
from pages._ui import background
from pages._ui.text import plain
from tests.support import open_page


@pytest.fixture
def app():
    return open_page("predictor.py")


def text_of(app):
    assert not app.exception
    return " ".join(element.value for element in [*app.markdown, *app.caption])


def upload(app, text):
    return app.file_uploader[0].upload("games.csv", text.encode()).run()


def view(app, key, label):
    app.session_state[key] = label
    return app.run()


def test_it_opens_on_a_solved_example_marked_as_simulated(app):
    assert "Freeze Mage" in text_of(app)
    assert "simulated Mage decks" in text_of(app)
    assert len(app.get("plotly_chart")) == 2


def test_cards_change_the_answer_and_offer_a_second_copy(app):
    app.multiselect[0].set_value(["Mana Wyrm", "Flamewaker"]).run()
    assert "## Tempo Mage" in text_of(app)
    assert "Mana Wyrm (2nd)" in app.multiselect[0].options
    app.multiselect[0].set_value(["Mana Wyrm", "Mana Wyrm (2nd)"]).run()
    app.multiselect[0].set_value(["Mana Wyrm (2nd)"]).run()
    assert "## Tempo Mage" in text_of(app)


def test_a_link_holds_the_prediction_and_the_turn_follows_the_cards_until_it_is_set():
    app = open_page("predictor.py", hero_class="Warrior", card=["Upgrade!", "Upgrade!"])
    assert "## Pirate Warrior" in text_of(app)
    assert app.multiselect[0].value == ["Upgrade!", "Upgrade! (2nd)"]
    assert app.number_input[0].value == 2
    app.number_input[0].set_value(6).run()
    app.multiselect[0].set_value(["Upgrade!"]).run()
    assert (app.number_input[0].value, app.query_params["turn"]) in [(6, ["6"]), (6, "6")]
    app.button(key="predictor_new_game").click().run()
    assert (app.multiselect[0].value, app.number_input[0].value) == ([], 0)
    app.button(key="predictor-undo").click().run()
    assert (app.multiselect[0].value, app.number_input[0].value) == (["Upgrade!"], 6)


def test_the_other_views(app):
    assert view(app, "predictor_detail", "Deck list").code[0].value.startswith("AAE")
    assert "A guess" in text_of(app)
    assert "In the deck" in view(app, "predictor_detail", "Table").dataframe[0].value
    assert view(app, "predictor_detail", "Next turn").number_input[1].value == 5
    assert "**Pirate Warrior** is the commonest" in text_of(view(app, "predictor_view", "Explore"))


def test_an_upload_is_fitted_once_stays_text_and_stays_private(app, monkeypatch):
    label = "![x](y) <b>"
    upload(app, TEMPLATE.replace("Tempo", label))
    monkeypatch.setattr(background, "Job", None)  # any further fitting would fail
    app.selectbox[0].set_value("Mage").run()
    assert plain(label) in text_of(app)
    assert "simulated" not in text_of(app)
    assert "rough" in app.warning[0].value
    assert "simulated Mage decks" in text_of(open_page("predictor.py"))
    assert "simulated" in text_of(app.button[0].click().run())


def test_a_refusal_keeps_the_earlier_games_and_offers_the_mapper(app):
    upload(app, TEMPLATE)
    upload(app, "Spiel;Klasse;Zug;Karte\n1;Schurke;2;Ausweiden\n")
    assert "No column is headed" in app.error[0].value
    assert "**2 games**" in text_of(app)
    for box, header in zip(app.selectbox, ["Spiel", "Klasse", "Zug", "Karte"], strict=False):
        box.set_value(header)
    next(button for button in app.button if button.label.startswith("Read")).click().run()
    assert not app.error
    assert app.selectbox[0].options == ["Rogue"]
    assert "too few games" in view(app, "predictor_view", "Backtest").error[0].value
