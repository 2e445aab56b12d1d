"""A real server and a real browser on this machine, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from engine.paths import ROOT

DESKTOP: ViewportSize = {"width": 1440, "height": 900}
PHONE: ViewportSize = {"width": 390, "height": 844}
ODDSMITH = (sys.executable, "-m", "engine.cli")

_IDLE = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    const charts = [...document.querySelectorAll('[data-testid=stPlotlyChart]')];
    const idle = app?.dataset.testScriptState === 'notRunning'
        && document.querySelector('h1, [data-testid=stException]')
        && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
        && charts.every(chart => !chart.checkVisibility() || chart.querySelector('.main-svg'));
    window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
    return idle && performance.now() - window.idleSince > 400;
}"""


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serve(
    data_folder: Path,
    command: Sequence[str] = ODDSMITH,
    cwd: Path = ROOT,
    port: int | None = None,
    *,
    key: str = "",
    log: IO[bytes] | None = None,
) -> Iterator[Server]:
    """Run the dashboard on loopback, with its saved work in `data_folder`."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    flags = ["--server.port", str(port), "--server.headless", "true"]
    environment = os.environ | {"ODDSMITH_DATA": str(data_folder), "ODDSMITH_KEY": key}
    with subprocess.Popen(
        [*command, *flags], cwd=cwd, env=environment, stdout=log or subprocess.DEVNULL, stderr=log
    ) as process:
        try:
            _wait_for_port(port, process)
            yield Server(port, process)
        finally:
            process.kill()


def _wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError("The server did not start.")


def find_chromium() -> str | None:
    names = (os.environ.get("ODDSMITH_BROWSER"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )


def settle(page: Page) -> None:
    """Wait until the page's script has run and its charts are drawn."""
    page.evaluate("window.idleSince = undefined")
    page.wait_for_function(_IDLE, timeout=180_000, polling=50)
