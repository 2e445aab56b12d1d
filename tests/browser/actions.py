"""What a person does on a page. Each waits until the page has answered."""

import time

from playwright.sync_api import expect

from benchmarks.dashboard import settle

_APART = 200  # with the wait for the page, this keeps two clicks from being a double tap
LOSE_THE_NEXT_REQUEST = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = () => (WebSocket.prototype.send = send);
}"""


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_timeout(_APART if role == "button" else 0)
    settle(page)


def double_tap(page, name, pause=250):
    """Two taps on one spot, with time between them for the page to be redrawn."""
    button = page.get_by_role("button", name=name).first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Chromium takes the times of the taps from here, so a busy machine cannot stretch the pause.
    device, start = page.context.new_cdp_session(page), time.time()
    for count, moment in enumerate((start, start + pause / 1000), 1):
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "x": spot[0], "y": spot[1], "button": "left", "clickCount": count}
            device.send("Input.dispatchMouseEvent", tap | {"timestamp": moment})
        page.wait_for_timeout(pause)
    settle(page)


def download(page, name):
    """The bytes that a button downloads."""
    with page.expect_download() as downloading:
        page.get_by_role("button", name=name).first.click()
    return downloading.value.path().read_bytes()


def switch_to(page, title):
    page.get_by_role("navigation", name="Tools").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(title)
    settle(page)


def open_tab(page, name):
    page.get_by_role("radiogroup", name="View").get_by_role("radio", name=name).first.click()
    settle(page)


def open_panel(page, title):
    page.locator("summary", has_text=title).click()
    settle(page)


def choose(page, label, option=None):
    """An option of a select box; by default, the first."""
    _select_box(page, label).click()
    click(page, option, "option")


def type_into(page, label, text):
    """An option of a select box, found by typing."""
    _select_box(page, label).fill(text)
    click(page, text, "option")


def _select_box(page, label):
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    settle(page)  # a scroll that ends later would close the list
    return box


def enter(page, label, value):
    box = page.get_by_role(
        "textbox" if isinstance(value, str) else "spinbutton", name=label, exact=True
    )
    box.fill(str(value))
    box.press("Enter")
    settle(page)
