"""Which web pages may open the dashboard's WebSocket.

Streamlit checks this too, but before it refuses a page it connects to two outside hosts to learn
this computer's addresses. So its rule is applied here, with the addresses read from the interfaces.
"""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from engine.hosting.interfaces import own_addresses
from engine.hosting.mode import Settings


class OriginCheck:
    def __init__(self, app: ASGIApp, setting: Settings) -> None:
        self._app = app
        self._setting = setting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "websocket":
            headers = MutableHeaders(scope=scope)
            origin, host = headers.get("origin"), headers.get("host", "")
            if origin not in (None, f"http://{host}", f"https://{host}"):
                if not self._trusts(headers["origin"]):
                    answer = WebSocketClose()
                del headers["origin"]  # which leaves Streamlit nothing to look up
        await answer(scope, receive, send)

    def _trusts(self, origin: str) -> bool:
        if not self._setting("server.enableCORS"):
            return True
        named = [
            *self._setting("server.corsAllowedOrigins"),
            self._setting("browser.serverAddress"),
        ]
        trusted = {"localhost", "127.0.0.1", "0.0.0.0", *map(_host_name, named)}
        trusted.update(str(address.ip) for address in own_addresses())
        return _host_name(origin) in trusted - {None}


def _host_name(site: str) -> str | None:
    try:
        return urlsplit(site.strip() if "://" in site else f"//{site.strip()}").hostname
    except ValueError:
        return None
