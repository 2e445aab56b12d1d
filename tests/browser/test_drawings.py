"""Buttons inside a drawing are as safe as Streamlit's own."""

import sys
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.dashboard import settle
from tests.browser.actions import click, double_tap
from tests.browser.conftest import RestartableServer

COMMAND = (sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("drawing_page.py"))


def test_each_tap_counts_once(browser, data_folder):
    with ExitStack() as stack, browser.new_page() as page:
        server = RestartableServer(data_folder, stack, COMMAND)
        page.goto(server.url)
        settle(page)
        taken = page.get_by_role("heading")

        double_tap(page, "Take a")
        expect(taken).to_have_text("Taken: a")

        for letter in "zbc":  # the last two arrive while the page is busy
            page.get_by_role("button", name=f"Take {letter}").click()
        expect(taken).to_have_text("Taken: azbc")
        settle(page)

        server.restart(page)
        click(page, "Take a")
        expect(taken).to_have_text("Taken: azbca")

        page.get_by_role("button", name="Take b").press("Enter")
        expect(taken).to_have_text("Taken: azbcab")
        expect(page.get_by_role("button", name="Take b")).to_be_focused()
