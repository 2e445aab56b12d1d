import re

from playwright.sync_api import expect

from tests.browser.actions import click, double_tap, enter, open_tab, switch_to


def figure(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def test_a_game_outlasts_a_reload_a_page_switch_and_a_restart(visit, restartable):
    page = visit("/liars-poker?lp_view=Practice&lp_sizes=1+v+1", at=restartable)
    double_tap(page, "Challenge")  # "Next hand" is drawn near the finger
    expect(page).to_have_url(re.compile("lp_practice="))
    score = figure(page, "Hands won")
    expect(score).to_have_text(re.compile("1 – 0|0 – 1"))
    click(page, "Next hand")
    expect(page.get_by_text("You open.")).to_be_visible()
    before = score.inner_text(), page.get_by_role("group", name="Your hand").inner_text()

    page.reload()
    switch_to(page, "Board-clear")
    switch_to(page, "Liar's Poker")
    open_tab(page, "Practice")
    restartable.restart(page)
    page.get_by_role("textbox", name="Your bid").fill("AA")
    assert (score.inner_text(), page.get_by_role("group", name="Your hand").inner_text()) == before
    page.get_by_role("button", name="Bid", exact=True).click()
    expect(page.get_by_text("You bid pair of aces. They challenge.")).to_be_visible()

    open_tab(page, "Advice")
    restartable.restart(page)
    enter(page, "Your cards", "Ks")
    expect(page.get_by_text("Your cards rule that bid out")).to_be_visible()


def test_advice_on_a_phone_and_edited_openings(visit):
    page = visit("/liars-poker?lp_preset=Always+ace+high&lp_ranks=2", phone=True)
    expect(page.get_by_text("Your win chance in this round")).to_be_in_viewport()
    enter(page, "Your cards", "As q♦")
    enter(page, "Bid you face", "")
    expect(page.get_by_text("Bid “ace high”")).to_be_in_viewport()

    open_tab(page, "Your game")
    enter(page, "Your 3 cards (made-up game)", "two kings and a 4")
    expect(page.get_by_role("button", name="You bid").first).to_be_in_viewport()
    double_tap(page, "You lost")
    expect(page.get_by_role("textbox", name="Your 2 cards")).to_be_in_viewport()

    open_tab(page, "Test your openings")
    worth = figure(page, "Your win chance")
    before = worth.inner_text()
    grid = page.get_by_test_id("stDataFrame")
    grid.click(position={"x": grid.bounding_box()["width"] / 2, "y": 48})
    page.keyboard.press("Delete")
    expect(page.get_by_text("The ace has no bid")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The ace has no bid")).to_be_visible()
    click(page, "Clear your edits")
    expect(worth).to_have_text(before)
