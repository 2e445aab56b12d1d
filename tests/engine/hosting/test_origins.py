from unittest.mock import Mock

import pytest
from streamlit import config, net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from engine.hosting.origins import OriginCheck

HOST = "odds.example:8501"


@pytest.fixture
def look_up(monkeypatch, settings):
    """Put Streamlit on the test's settings, with a mock for its questions to outside hosts."""
    mock = Mock(return_value=None)
    monkeypatch.setattr(net_util, "get_internal_ip", mock)
    monkeypatch.setattr(net_util, "get_external_ip", mock)
    monkeypatch.setattr(config, "get_option", settings.get)
    monkeypatch.setattr(config, "is_manually_set", lambda name: True)
    return mock


@pytest.fixture
def connects(ask, settings):
    def served(origin):
        return ask(
            lambda app: OriginCheck(app, settings.get), "/", "websocket", host=HOST, origin=origin
        ).served

    return served


@pytest.mark.parametrize(
    ("origin", "changed"),
    [
        (f"http://{HOST}", {}),
        (f"https://{HOST}", {}),
        ("http://localhost:3000", {}),
        ("https://a.example", {"server.corsAllowedOrigins": ["https://a.example"]}),
        ("https://a.example", {"browser.serverAddress": "a.example"}),
        ("https://a.example:8443", {"browser.serverAddress": "a.example"}),
        ("https://a.example", {"server.enableCORS": False}),
    ],
)
def test_our_pages_connect_with_no_look_up(connects, look_up, settings, origin, changed):
    settings |= changed
    assert connects(origin)
    assert _is_origin_allowed(origin, HOST)
    look_up.assert_not_called()


@pytest.mark.parametrize(
    "origin",
    [
        "https://a.example",
        "http://odds.example:3000",
        "http://oddsxexample:8501",
        "http://localhost.a.example",
        "null",
        "http://[",
        "",
    ],
)
def test_a_foreign_page_never_reaches_streamlit(connects, origin):
    assert not connects(origin)


def test_streamlit_alone_would_ask_outside_hosts(look_up):
    """Once this fails, `OriginCheck` can go."""
    assert not _is_origin_allowed("https://a.example", HOST)
    assert look_up.call_count == 2
