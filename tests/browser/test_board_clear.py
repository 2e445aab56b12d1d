from playwright.sync_api import expect

from benchmarks.dashboard import PHONE, settle
from tests.browser.actions import click, double_tap, download, open_tab


def clear(page):
    return page.get_by_test_id("stMetricValue").first


def type_into(page, label, text):
    page.get_by_label(label, exact=True).press_sequentially(text)


def add_card(page, name):
    page.get_by_role("combobox", name="Add a card").press_sequentially(name)
    page.keyboard.press("Enter")


def reset(page):
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_label("Enemy minions", exact=True)).to_have_value("")
    settle(page)


def on_first_screen(locator):
    box = locator.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= PHONE["height"]


def test_the_articles_board_on_a_phone(visit):
    page = visit("/board-clear", phone=True)
    reset(page)
    expect(clear(page)).not_to_have_text("11.2%")
    type_into(page, "Enemy minions", "2 2 1")
    type_into(page, "Enemy hero", "21")
    add_card(page, "cinderst")
    expect(clear(page)).to_have_text("11.2%")
    assert on_first_screen(clear(page))

    settle(page)
    page.reload()
    expect(clear(page)).to_have_text("11.2%")
    expect(page.get_by_label("Enemy hero", exact=True)).to_have_value("21")


def test_a_full_board_under_volcano_in_five_interactions(visit):
    page = visit("/board-clear", phone=True, dark=True)
    reset(page)
    type_into(page, "Enemy minions", "2 3 4 5 6 7 8")
    type_into(page, "Enemy hero", "30+5")
    type_into(page, "My minions", "1 2 3 4 5 6 7")
    add_card(page, "volcano")
    expect(page.get_by_text("Exact for Volcano.")).to_be_visible()
    settle(page)
    expect(page.locator(".board li")).to_have_count(16)
    assert on_first_screen(page.locator(".board"))
    too_wide = """[...document.querySelectorAll(
        '[data-testid=stMain], [data-testid=stHorizontalBlock], .board li div'
    )].filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.innerText)"""
    assert page.evaluate(too_wide) == []


def test_a_number_is_edited_and_back_undoes_it(visit):
    page = visit("/board-clear?enemy=1&card=Arcane+Missiles", phone=True)
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Missiles", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(clear(page)).to_have_text("75.0%")
    settle(page)
    page.go_back()
    expect(clear(page)).to_have_text("87.5%")


def test_typing_through_pauses_loses_no_key(visit):
    page = visit("/board-clear?enemy=&card=Cinderstorm", phone=True)
    box = page.get_by_label("Enemy minions", exact=True)
    box.press_sequentially("3d 4r 5 1 2", delay=270)
    expect(page.locator(".board li")).to_have_count(6)
    settle(page)
    expect(box).to_have_value("3d 4r 5 1 2")
    assert "enemy=3d+4r+5+1+2" in page.url


def test_a_double_tap_removes_one_card_and_undoes_one_step(visit):
    page = visit("/board-clear?enemy=1&card=Fireball&card=Frostbolt&card=Arcane+Missiles")
    cards = page.get_by_role("button", name="Remove")
    double_tap(page, "Remove")
    expect(cards).to_have_count(2)
    click(page, "Remove")
    double_tap(page, "Undo")
    expect(cards).to_have_count(2)


def test_back_takes_back_a_whole_line_of_typing(visit):
    page = visit("/board-clear?enemy=1&card=Arcane+Missiles")
    box = page.get_by_label("Enemy minions", exact=True)
    box.click()
    box.press_sequentially(" 2 3", delay=600)
    expect(page.locator(".board li")).to_have_count(4)
    settle(page)
    page.go_back()
    expect(box).to_have_value("1")
    expect(clear(page)).to_have_text("87.5%")


def test_the_first_edit_tap_and_download_after_a_restart_count(visit, restartable):
    page = visit("/board-clear?enemy=1&card=Arcane+Missiles&card=Whirlwind", at=restartable)
    open_tab(page, "Health")
    restartable.restart(page)
    page.get_by_role("button", name="Remove").last.click()
    expect(clear(page)).to_have_text("87.5%")
    restartable.restart(page)
    page.get_by_label("Enemy minions", exact=True).fill("1 1")
    expect(clear(page)).to_have_text("61.1%")
    settle(page)
    restartable.restart(page)
    assert b"Health" in download(page, "Download CSV")
    click(page, "Undo")
    expect(clear(page)).to_have_text("87.5%")


def test_the_board_outlasts_a_change_of_tab_and_of_page(visit):
    page = visit("/board-clear?enemy=1&card=Arcane+Missiles")
    page.get_by_role("tab", name="Health").click()
    settle(page)
    page.get_by_label("Enemy minions", exact=True).fill("1 1")
    expect(clear(page)).to_have_text("61.1%")
    expect(page.get_by_role("tab", name="Health")).to_have_attribute("aria-selected", "true")
    page.get_by_test_id("stSidebarNavLink").first.click()
    expect(page.get_by_label("Enemy minions", exact=True)).to_have_count(0)
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Board-clear").click()
    expect(page.get_by_label("Enemy minions", exact=True)).to_have_value("1 1")
    settle(page)
    assert "enemy=1+1" in page.url
