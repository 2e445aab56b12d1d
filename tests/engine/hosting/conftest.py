from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import unquote

import ifaddr
import pytest
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse

SETTINGS = {
    "server.address": "127.0.0.1",
    "server.baseUrlPath": "",
    "server.corsAllowedOrigins": [],
    "server.enableCORS": True,
    "server.headless": True,
    "server.sslCertFile": None,
    "browser.serverAddress": "localhost",
    "browser.serverPort": 8501,
}


@pytest.fixture
def settings():
    return dict(SETTINGS)


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    """Give this computer made-up adapters, each as "name address/prefix"."""

    def plug_in(*lines):
        adapters = [ifaddr.Adapter("lo", "lo", [ifaddr.IP(("::1", 0, 0), 128, "lo")])]
        for line in ("lo 127.0.0.1/8", *lines):
            name, _, network = line.rpartition(" ")
            address, prefix = network.split("/")
            adapters.append(ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    plug_in("wlan0 192.168.1.20/24")
    return plug_in


@pytest.fixture
def ask():
    """Put one request through a middleware, and see whether it reached the app behind."""

    def request(middleware, address, kind="http", scheme="http", **headers):
        path, _, query = address.partition("?")
        scope = {
            "type": kind,
            "scheme": scheme,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(n.replace("_", "-").encode(), v.encode()) for n, v in headers.items()],
        }
        sent = []

        async def send(message):
            sent.append(message)

        async def app(scope, receive, send):
            await PlainTextResponse("served")({"type": "http"}, receive, send)

        # Nothing here waits, and asyncio.run fails beside the browser tests' event loop.
        with suppress(StopIteration):
            middleware(app)(scope, None, send).send(None)
        return SimpleNamespace(
            served=sent[-1].get("body") == b"served",
            status=sent[0].get("status"),
            headers=Headers(raw=sent[0].get("headers", [])),
            body=sent[-1].get("body"),
            scope=scope,
        )

    return request
