import pytest

from engine.hosting.origins import OriginCheck


@pytest.mark.parametrize(
    ("origin", "changed", "served"),
    [
        ("http://odds.example:8501", {}, True),
        ("https://odds.example:8501", {}, True),
        ("http://localhost:3000", {}, True),
        ("http://192.168.1.20", {}, True),
        ("http://192.168.1.21", {}, False),
        ("https://a.example", {}, False),
        ("https://a.example", {"server.corsAllowedOrigins": [" https://A.example:8443"]}, True),
        ("https://a.example", {"browser.serverAddress": "a.example"}, True),
        ("https://a.example", {"server.enableCORS": False}, True),
        ("null", {}, False),
        ("http://[", {}, False),
        ("", {"browser.serverAddress": ""}, False),
    ],
)
def test_which_pages_may_connect(ask, settings, origin, changed, served):
    def check(app):
        return OriginCheck(app, (settings | changed).get)

    assert ask(check, "/", "websocket", host="odds.example:8501", origin=origin).served is served
