import re

from playwright.sync_api import expect

from benchmarks.dashboard import settle
from tests.browser.actions import choose, double_tap, open_tab, switch_to
from tests.support import real_file


def add_card(page, typed):
    box = page.get_by_role("combobox", name="A card they played")
    box.fill(typed)
    box.press("Enter")
    settle(page)


def test_a_prediction_outlasts_a_restart_a_reload_and_a_page_switch(visit, restartable):
    page = visit("/predictor?hero_class=Warrior&card=Upgrade!", at=restartable)
    seen = page.get_by_role("group", name="Cards played")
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

    choose(page, "Their class", "Warrior")
    for typed in ("upgrade", "first mate"):
        add_card(page, typed)
    answer = page.locator(".answer")
    expect(answer).to_contain_text(re.compile(r"Pirate Warrior: >?[89]\d%"))
    expect(answer).to_contain_text(re.compile(r"Expect .+ later: \d+% chance"))

    page.get_by_role("radio", name="Backtest").click()
    verdict = page.locator(".answer")
    expect(verdict).to_contain_text("After turn 4")
    ours, popularity, pairs = map(float, re.findall(r"([\d.]+)%", verdict.inner_text())[:3])
    assert 30 < min(pairs, popularity) <= max(pairs, popularity) < ours < 60
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(3)


def test_explore_keeps_its_selectors_through_another_tab_and_a_reload(visit):
    page = visit("/predictor?predictor_view=Explore")
    choose(page, "Class", "Mage")
    open_tab(page, "Predict")
    add_card(page, "fireball")
    open_tab(page, "Explore")
    page.reload()
    expect(page.locator(".answer")).to_contain_text("Mage is the commonest")


def test_the_answer_is_on_a_phones_first_screen(visit):
    page = visit("/predictor", phone=True)
    expect(page.locator(".answer")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Record").nth(2)).to_be_in_viewport(ratio=1)
    double_tap(page, "Record Blizzard")
    expect(page.get_by_text("4 cards played")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
