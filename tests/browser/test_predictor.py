import re

from playwright.sync_api import expect

from benchmarks.dashboard import settle
from tests.browser.actions import choose, double_tap, switch_to
from tests.support import real_file


def add_card(page, typed):
    page.get_by_test_id("stMultiSelect").locator("input").fill(typed)
    page.get_by_role("option", name=re.compile(rf"^(?!Add).*{typed}", re.I)).first.click()
    settle(page)
    page.keyboard.press("Escape")


def test_a_prediction_outlasts_a_restart_a_reload_and_a_page_switch(visit, restartable):
    page = visit("/predictor?hero_class=Warrior&card=Upgrade!", at=restartable)
    seen = page.get_by_test_id("stMultiSelect")
    restartable.restart(page)
    add_card(page, "first mate")
    expect(page).to_have_url(re.compile("card=Upgrade.*card=N.*Zoth"))
    add_card(page, "war axe")
    add_card(page, "heroic")
    page.go_back()
    expect(seen).not_to_contain_text("Heroic")
    page.reload()
    switch_to(page, "Board-clear calculator")
    switch_to(page, "Opponent-deck predictor")
    expect(seen).to_contain_text("Fiery War Axe")
    double_tap(page, "Undo")
    expect(seen).not_to_contain_text("Fiery War Axe")
    expect(seen).to_contain_text("First Mate")


def test_real_replays_last_and_give_a_prediction_and_a_backtest(visit, restartable):
    page = visit("/predictor", at=restartable)
    page.get_by_text("upload yours").click()
    page.locator("input[type=file]").set_input_files(real_file("replays/ranked_games_small.csv"))
    expect(page.get_by_text("2,106 games of yours")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Player names are not kept")).to_be_visible()
    restartable.restart(page)
    page.reload()
    expect(page.get_by_text("2,106 games of yours")).to_be_visible()
    settle(page)

    choose(page, "Opponent's class", "Warrior")
    for typed in ("upgrade", "first mate"):
        add_card(page, typed)
    answer = page.locator(".st-key-predictor_answer")
    expect(answer).to_contain_text(re.compile(r"Pirate Warrior: >?[89]\d%"))
    expect(answer).to_contain_text(re.compile(r"Expect .+: \d+% to be played later"))

    page.get_by_role("radio", name="Backtest").click()
    verdict = page.locator(".st-key-predictor_backtest_answer")
    expect(verdict).to_contain_text("After turn 4")
    mixture, pairs = map(float, re.findall(r"([\d.]+)%", verdict.inner_text())[:2])
    assert 30 < pairs < mixture < 60
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(3)


def test_the_answer_is_on_a_phones_first_screen(visit):
    page = visit("/predictor", phone=True)
    expect(page.locator(".st-key-predictor_answer")).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
