"""A run is drawn in one pass. test_long_work.py shows that a slow one does not wait for its end."""

import pytest
import requests

from benchmarks.dashboard import settle

SCRIPT = "window.WebSocket = class"
NOTE_WHAT_RELEASES_MESSAGES = """() => {
    window.releasedBy = [];
    WebSocket.prototype.dispatchEvent = function (message) {
        releasedBy.push(window.event?.type ?? "timer");
        return EventTarget.prototype.dispatchEvent.call(this, message);
    };
}"""


def test_the_end_of_a_run_is_recognised_in_streamlits_own_bytes(visit):
    page = visit("/bans")
    page.evaluate(NOTE_WHAT_RELEASES_MESSAGES)
    page.keyboard.press("r")
    settle(page)
    assert "message" in page.evaluate("releasedBy")


def fetch(url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, headers={"Accept": "text/html"} | headers)


@pytest.mark.parametrize("route", ["/", "/board-clear"])
def test_the_document_is_whole_whatever_the_browser_has_kept(server, route):
    plain = fetch(server.url + route, Accept="*/*")
    assert SCRIPT not in plain.text
    for headers in ({}, {"If-None-Match": plain.headers["ETag"]}, {"Range": "bytes=0-9"}):
        document = fetch(server.url + route, **headers).text
        assert document.startswith(plain.text)
        assert document.endswith("</script>")
        assert document.count(SCRIPT) == 1


def test_what_is_not_the_document_is_left_alone(server):
    assert fetch(f"{server.url}/_stcore/health").text == "ok"
