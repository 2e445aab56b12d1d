"""A visitor without a browser: it speaks Streamlit's own protocol to a server on loopback.

Twenty copies of Chromium on a small machine would measure Chromium.
"""

import json
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.dashboard import Server

_ENABLED_BUTTON = re.compile(r'data-tap="([^"]*)"(?![^>]* disabled)')


@dataclass(frozen=True)
class Answer:
    seconds: float
    content: bytes
    failed: bool
    """Whether the page showed an error."""


class Visitor:
    """Each thing that it does is one run of the page."""

    def __init__(self, server: Server, socket: ClientConnection) -> None:
        self._server, self._socket = server, socket
        self._route = self._script = self._query = self._session = ""
        self._page: list[ForwardMsg] = []
        self.waits_for_long_work = True
        """If not, a run counts as answered at its first progress bar."""

    def open(self, route: str, query: str = "") -> Answer:
        self._route, self._script, self._query = route, "", query
        return self._rerun()

    def buttons(self, start: str) -> list[str]:
        """The names of the drawn buttons that start so, and can be tapped."""
        html = "".join(message.delta.new_element.html.body for message in self._page)
        names = map(unescape, _ENABLED_BUTTON.findall(html))
        return [name for name in names if name.startswith(start)]

    def tap(self, name: str) -> Answer:
        script, data = self._browser_script()
        taps = {"tab": data["tab"], "taps": [[time.time_ns(), name]]}
        report = json.dumps([{"event": "report", "value": taps}])
        trigger = _make_trigger_id(script, "events")
        return self._rerun(WidgetState(id=trigger, json_trigger_value=report))

    def upload(self, file: Path) -> Answer:
        """Open the page's first expander, and put the file in the uploader there."""
        box = next(filter(None, (m.delta.add_block.expandable.id for m in self._page)))
        opened = WidgetState(id=box, bool_value=True)
        self._rerun(opened)
        uploader = next(filter(None, (m.delta.new_element.file_uploader.id for m in self._page)))
        chosen, file_id = WidgetState(id=uploader), uuid.uuid4().hex
        chosen.file_uploader_state_value.uploaded_file_info.add(name=file.name, file_id=file_id)
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self._server.url}/_stcore/health").cookies["_streamlit_xsrf"]
            http.put(
                f"{self._server.url}/_stcore/upload_file/{self._session}/{file_id}",
                files={"file": (file.name, file.read_bytes())},
                headers={"X-Xsrftoken": str(token)},
            ).raise_for_status()
        return self._rerun(opened, chosen)

    def pause(self, seconds: float) -> None:
        """Meanwhile, the page asks once whether it has fallen behind."""
        time.sleep(seconds / 2)
        if self._page:
            with requests.Session() as http:
                http.trust_env = False
                http.get(f"{self._server.url}/pulse/{self._browser_script()[1]['visit']}")
        time.sleep(seconds / 2)

    def _browser_script(self) -> tuple[str, dict[str, str]]:
        """Its id, and what the server has told it."""
        components = (message.delta.new_element.bidi_component for message in self._page)
        (script,) = (each for each in components if each.id)
        return script.id, json.loads(script.json)

    def _rerun(self, *widgets: WidgetState) -> Answer:
        start = time.perf_counter()
        self._page = self._run(self._request(*widgets))
        seconds = time.perf_counter() - start
        elements = [message.delta.new_element for message in self._page]
        failed = any(e.alert.format == Alert.ERROR or e.HasField("exception") for e in elements)
        return Answer(seconds, b"".join(m.SerializeToString() for m in self._page), failed)

    def _request(self, *widgets: WidgetState) -> BackMsg:
        request = BackMsg()
        run = request.rerun_script
        run.page_name, run.query_string = self._route, self._query
        run.page_script_hash = self._script
        run.widget_states.widgets.extend(widgets)
        return request

    def _run(self, request: BackMsg) -> list[ForwardMsg]:
        """The messages of the last run that the request leads to."""
        with suppress(TimeoutError):
            while True:
                self._socket.recv(timeout=0)  # what long work has added since
        self._socket.send(request.SerializeToString())
        messages: list[ForwardMsg] = []
        while True:
            message = ForwardMsg.FromString(self._socket.recv(timeout=600, decode=False))
            if message.HasField("new_session"):
                self._session, messages = message.new_session.initialize.session_id, []
            elif not messages:
                continue  # the end of a run that was not waited for
            messages.append(message)
            match message.WhichOneof("type"):
                case "navigation":
                    self._script = message.navigation.page_script_hash
                case "page_info_changed":
                    self._query = message.page_info_changed.query_string
                case "delta" if message.delta.new_element.HasField("progress"):
                    if not self.waits_for_long_work:
                        return messages
                case "script_finished":
                    if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                        return messages


@contextmanager
def visit(server: Server) -> Iterator[Visitor]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
    ) as socket:
        yield Visitor(server, socket)
