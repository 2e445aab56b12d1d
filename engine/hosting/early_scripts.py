"""ASGI middleware that adds the scripts beside it to the document that Streamlit serves."""

from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Even at the very end, a plain script runs before Streamlit's, which is a module.
_SCRIPT = b"<script>%s</script>" % b"".join(
    Path(__file__).with_name(name).read_bytes() for name in ("whole_runs.js", "early_taps.js")
)
_FOR_LESS_THAN_THE_PLAIN_FILE = ("accept-encoding", "if-modified-since", "if-none-match", "range")


class EarlyScripts:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", ""):
            for name in _FOR_LESS_THAN_THE_PLAIN_FILE:
                del MutableHeaders(scope=scope)[name]
            send = _with_script(send)
        await self._app(scope, receive, send)


def _with_script(send: Send) -> Send:
    is_document = False

    async def adding(message: Message) -> None:
        nonlocal is_document
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            is_html = headers.get("content-type", "").startswith("text/html")
            is_document = is_html and "content-disposition" not in headers  # not a download
            if is_document:
                headers["content-length"] = str(int(headers["content-length"]) + len(_SCRIPT))
        elif is_document and not message.get("more_body"):
            message["body"] += _SCRIPT
        await send(message)

    return adding
