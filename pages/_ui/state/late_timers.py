"""ASGI middleware that drops a timer's request when it has crossed with a tap.

Such a request names the page and the address from before the tap. Streamlit would run it all the
same, and if the tap led to another page, the browser would then go blank.
"""

from math import inf
from time import monotonic

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages._ui.state.streamlit_internals import asks_to_run

SHORTEST_TIMER_SECONDS = 1
"""Every run starts its page's timers afresh, so one that rings sooner is from before the run."""


class LateTimers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, _sifted(receive) if scope["type"] == "websocket" else receive, send)


def _sifted(receive: Receive) -> Receive:
    last_run = -inf

    async def next_in_time() -> Message:
        nonlocal last_run
        while True:
            message = await receive()
            asked = asks_to_run(message.get("bytes") or b"")
            if asked == "page":
                last_run = monotonic()
            if asked != "timer" or monotonic() - last_run >= SHORTEST_TIMER_SECONDS:
                return message

    return next_in_time
