"""Buttons inside a drawing are as safe as Streamlit's own."""

import sys
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.dashboard import serve, settle
from tests.browser.actions import LOSE_THE_NEXT_REQUEST, click, double_tap
from tests.browser.conftest import RestartableServer

COMMAND = (sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("drawing_page.py"))
BUSY_AFTER_SENDING = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (request) {
        send.call(this, request);
        for (const end = performance.now() + 500; performance.now() < end; );
    };
}"""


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

        double_tap(page, "Take b", pause=500)  # deliberate
        expect(taken).to_have_text("Taken: azbcabb")


def test_a_tap_that_does_not_reach_the_server_is_said_so(browser, data_folder):
    with ExitStack() as stack, browser.new_page() as page:
        server = RestartableServer(data_folder, stack, COMMAND)
        page.goto(server.url)
        settle(page)
        notice = page.locator(".connection")

        def tap_in_vain():
            expect(notice).to_contain_text("No connection")
            page.get_by_role("button", name="Take a").click()
            expect(notice).to_contain_text("That tap did not count")

        server.restart(page, meanwhile=tap_in_vain)
        expect(notice).to_be_hidden()
        settle(page)

        page.evaluate(LOSE_THE_NEXT_REQUEST)  # as a half-open socket does
        click(page, "Take b")
        expect(notice).to_contain_text("has not answered your last tap")
        server.restart(page)
        expect(notice).to_contain_text("Check that it counted")
        click(page, "Take c")
        expect(page.get_by_role("heading")).to_have_text("Taken: c")
        expect(notice).to_be_hidden()


def test_the_keyboard_keeps_its_place_even_in_a_browser_too_busy_to_show_the_run(
    browser, data_folder
):
    with serve(data_folder, COMMAND) as server, browser.new_page() as page:
        page.goto(server.url)
        settle(page)
        for taken in ("b", "bc"):
            button = page.get_by_role("button", name=f"Take {taken[-1]}")
            button.press("Enter")
            expect(page.get_by_role("heading")).to_have_text(f"Taken: {taken}")
            expect(button).to_be_focused()
            page.evaluate(BUSY_AFTER_SENDING)
