"""Turns a foreign page away from the WebSocket before Streamlit has to.

Streamlit would refuse it too, but only after asking two outside hosts for this computer's
addresses, and no setting prevents that. Whatever passes here, it accepts without asking.
"""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from engine.hosting.mode import Settings


class OriginCheck:
    def __init__(self, app: ASGIApp, setting: Settings) -> None:
        self._app = app
        self._setting = setting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        foreign = scope["type"] == "websocket" and not self._is_ours(Headers(scope=scope))
        await (WebSocketClose() if foreign else self._app)(scope, receive, send)

    def _is_ours(self, headers: Headers) -> bool:
        origin, host = headers.get("origin"), headers.get("host", "")
        if origin is None or not self._setting("server.enableCORS"):
            return True
        public_name = re.escape(self._setting("browser.serverAddress"))  # a proxy may rewrite Host
        ours = re.fullmatch(rf"https?://({re.escape(host)}|{public_name}(:\d+)?)", origin)
        return bool(ours) or origin in self._setting("server.corsAllowedOrigins")
