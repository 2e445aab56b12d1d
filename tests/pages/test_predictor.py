import pickle
from functools import cache
from urllib.parse import parse_qs

import pytest

from engine.board.links import read_link
from engine.matches.workspace.editor import Editor
from engine.replays.formats.columns import TEMPLATE
from engine.storage.workspaces import SavedWorkspaces
from pages._ui import background
from pages._ui.state import owner
from pages._ui.text import plain
from tests.engine.replays.test_review import game
from tests.support import open_page


class DoneAtOnce:
    """A job without its process, which would take longer to start than the work does."""

    interrupted = False

    def __init__(self, work, visitor):
        self.result = cache(pickle.loads(pickle.dumps(work)))

    def wait(self):
        return True

    def cancel(self):
        pass


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(background, "Job", DoneAtOnce)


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
    view(app, "predictor_detail", "Their hand").number_input(key="predictor_mana").set_value(
        7
    ).run()
    app.text_input(key="my_minions").set_value("3d 4").run()
    assert "with 7 mana" in text_of(app)
    assert "(board-clear?enemy=3d+4&card=Blizzard&mana=7&goal=clear)" in text_of(app)
    assert "card=Fireball" in text_of(
        app.selectbox(key="predictor_feared").set_value("Fireball").run()
    )
    assert "**Pirate Warrior** is the commonest" in text_of(view(app, "predictor_view", "Explore"))
    assert len(view(app, "predictor_explore", "Over time").get("plotly_chart")) == 2
    assert "Against" in view(app, "predictor_explore", "Matchups").dataframe[0].value
    assert "not causes" in view(app, "predictor_explore", "Cards").warning[0].value


def test_uploads_add_up_stay_text_and_are_fitted_once(app, monkeypatch):
    label = "![x](y) <b>"
    upload(app, TEMPLATE.replace("Tempo", label))
    upload(app, "game,class,turn,card\n1,Rogue,2,Eviscerate\n")
    with monkeypatch.context() as patch:
        patch.setattr(background, "Job", None)  # any further fitting would fail
        later = open_page("predictor.py", hero_class="Mage")
    assert "3 games of yours" in later.expander[0].label
    assert plain(label) in text_of(later)
    assert "rough" in later.warning[0].value
    for _ in range(2):
        next(button for button in later.button if button.label.startswith("Yes")).click().run()
    assert "simulated" in text_of(later)


def test_pasted_deck_codes_alone_serve_every_view(app):
    code = view(app, "predictor_detail", "Deck list").code[0].value
    app.text_area[0].set_value(f"Frosty Mage: {code}")
    app.button(key="predictor_paste").click().run()
    assert "## Frosty Mage" in text_of(app)
    assert "1 Mage list" in text_of(app)
    for label in ("Table", "Their hand"):
        assert len(view(app, "predictor_detail", label).dataframe[-1].value) > 15
    assert "No games" in view(app, "predictor_view", "Explore").info[-1].value
    assert "too few games" in view(app, "predictor_view", "Backtest").error[0].value
    assert "Upload Power" in view(app, "predictor_view", "Review").info[-1].value


def test_on_a_shared_server_a_library_belongs_to_its_link(monkeypatch):
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    app = upload(open_page("predictor.py"), TEMPLATE)
    assert "simulated" in open_page("predictor.py").expander[0].label
    assert "simulated" in open_page("predictor.py", library="../library").expander[0].label
    linked = open_page("predictor.py", library=app.query_params["library"])
    assert "2 games of yours" in linked.expander[0].label


def test_a_refusal_keeps_the_earlier_games_and_offers_the_mapper(app):
    upload(app, TEMPLATE)
    upload(app, "Spiel;Klasse;Zug;Karte\n1;Schurke;2;Ausweiden\n")
    assert "No column is headed" in app.error[0].value
    assert "**2 games**" in text_of(app)
    boxes = [box for box in app.selectbox if box.key.startswith("predictor_column")]
    for box, header in zip(boxes, ["Spiel", "Klasse", "Zug", "Karte"], strict=False):
        box.set_value(header)
    app.button(key="predictor_read").click().run()
    assert not app.error
    assert "Rogue" in app.selectbox(key="predictor_class").options
    assert "too few games" in view(app, "predictor_view", "Backtest").error[0].value


def test_a_missed_lethal_opens_on_the_board_page(app):
    assert "Upload Power" in view(app, "predictor_view", "Review").info[0].value
    upload(app, game().read().decode())
    assert "certain lethal on **1 turn** of 2" in text_of(view(app, "predictor_view", "Review"))
    board = read_link(parse_qs(app.get("page_link")[0].proto.query_string))
    assert (board.enemy.hero.health, board.mana, board.hand[0].name) == (10, 4, "Fireball")


def test_one_tap_sends_the_matchups_to_a_workspace(app):
    view(app, "predictor_view", "Explore")
    view(app, "predictor_explore", "Matchups").button(key="predictor_send").click().run()
    (workspace,) = parse_qs(app.get("page_link")[0].proto.query_string)["w"]
    editor = Editor(SavedWorkspaces(owner.store()))
    editor.open(workspace)
    table, (deck, opponent, text) = editor.workspace.table, app.dataframe[-1].value.iloc[0]
    assert text.endswith(
        f" of {table.games[table.mine.index(deck), table.theirs.index(opponent)]:.0f}"
    )
    assert editor.workspace.made_up
