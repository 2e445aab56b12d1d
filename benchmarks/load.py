"""Twenty visitors at once on loopback, two of them with heavy work, for a fixed time."""

import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.dashboard import Server, chromium, find_chromium, serve, settle
from benchmarks.lineups import random_field, random_table
from benchmarks.measure import Figure, Unavailable, duration, real_file
from benchmarks.saving import saved_in
from benchmarks.visitor import Answer, visit
from engine.matches.lineups.field import Field
from engine.matches.workspace.model import sample_workspace

_SECONDS = 120
_PAUSE = (1.0, 3.0)  # between one visitor's clicks
_PLAYERS, _COACHES = 6, 6
_OTHERS = ("predictor", "duke-duchy", "liars-poker") * 2

Click = Callable[[random.Random], tuple[str, str]]


def run() -> Iterator[Figure]:
    replays = real_file("replays/ranked_games.csv.gz")
    if find_chromium() is None:
        raise Unavailable("needs Chromium")
    hosted = mock.patch.dict(os.environ, ODDSMITH_HOSTED="1")
    with hosted, tempfile.TemporaryDirectory() as name, serve(Path(name)) as server:
        folder, sample = Path(name), sample_workspace()
        table = random_table(40)
        search = replace(sample.with_loaded_table(table), field=Field(random_field(table, 400)))
        search_link = f"w={saved_in(folder, search).id}"
        coaches = [
            saved_in(folder, replace(sample, name=f"private{k}x")).id for k in range(_COACHES)
        ]
        clicks = [_new_board] * _PLAYERS + [*map(_coach, coaches), *map(_stay_on, _OTHERS)]

        for click in clicks[_PLAYERS - 1 :]:  # imports are paid once, by whoever comes first
            with visit(server) as visitor:
                visitor.ask(*click(random.Random(0)))
        idle = _browse(server, _new_board, 0, time.monotonic() + 30, (0.05, 0.1))

        end = time.monotonic() + _SECONDS
        with ThreadPoolExecutor(21) as pool:
            searches = pool.submit(_search_repeatedly, server, search_link, end)
            fits = pool.submit(_upload_repeatedly, server, replays, end)
            browsing = [
                pool.submit(_browse, server, click, k + 1, end, _PAUSE)
                for k, click in enumerate(clicks)
            ]
            memory = np.array(list(_watch_memory(server, end)))
        answers = [visitor.result() for visitor in browsing]

    every = [answer for visitor in (*answers, searches.result()) for answer in visitor]
    failed = sum(answer.failed for answer in every)
    yield Figure(
        f"20 visitors for {_SECONDS} s: page runs with an error",
        f"{failed} of {len(every):,}, beside {len(searches.result())} searches of 91,390 lineups "
        f"and {fits.result()} fits of 45,751 games",
        "none",
        not failed,
    )
    strays = sum(
        _is_stray(answer, k - _PLAYERS) for k, visitor in enumerate(answers) for answer in visitor
    )
    yield Figure(
        "Runs that showed another's data, or not their own", str(strays), "none", not strays
    )
    yield Figure("Board page, a new board each time, idle server", _spread(idle))
    yield Figure("Board page under that load", _spread([a for v in answers[:_PLAYERS] for a in v]))
    quarters = [part.max() for part in np.array_split(memory[:, 0], 4)]
    yield Figure(
        "Server's peak memory in each quarter of the run",
        ", ".join(f"{peak:.0f}" for peak in quarters)
        + f" MB; {memory[:, 1].max():.0f} MB with workers",
        "last within 10% of the third",
        quarters[3] <= 1.1 * quarters[2],
    )


def _new_board(dice: random.Random) -> tuple[str, str]:
    minions = " ".join(str(dice.randint(1, 6)) for _ in range(dice.randint(3, 7)))
    card = dice.choice(["Arcane Missiles", "Avenging Wrath", "Volcano"])
    return "board-clear", urlencode({"enemy": minions, "card": card})


def _coach(workspace_id: str) -> Click:
    return lambda dice: (dice.choice(["conquest", "bans", "tournament"]), f"w={workspace_id}")


def _stay_on(route: str) -> Click:
    return lambda _: (route, "")


def _browse(
    server: Server, click: Click, seed: int, end: float, pause: tuple[float, float]
) -> list[Answer]:
    dice, answers = random.Random(seed), []
    with visit(server) as visitor:
        while time.monotonic() < end:
            time.sleep(dice.uniform(*pause))
            answers.append(visitor.ask(*click(dice)))
    return answers


def _search_repeatedly(server: Server, link: str, end: float) -> list[Answer]:
    answers = []
    while time.monotonic() < end:
        with visit(server) as visitor:
            answers.append(visitor.ask("tournament", link))
    return answers


def _upload_repeatedly(server: Server, replays: Path, end: float) -> int:
    """An upload needs a real browser."""
    fits = 0
    with chromium() as browser:
        while time.monotonic() < end:
            with browser.new_page() as page:  # a new visitor, since a library skips what it has
                page.set_default_timeout(300_000)
                page.goto(f"{server.url}/predictor")
                settle(page)
                page.locator("input[type=file]").set_input_files(replays)
                page.get_by_text("games of yours").wait_for()
                settle(page)
            fits += 1
    return fits


def _watch_memory(server: Server, end: float) -> Iterator[tuple[float, float]]:
    """Megabytes held by the server, and by the server with its workers."""
    process = psutil.Process(server.process.pid)
    while time.monotonic() < end:
        time.sleep(0.5)
        with suppress(psutil.NoSuchProcess):
            sizes = [member.memory_info().rss / 1e6 for member in (process, *process.children())]
            yield sizes[0], sum(sizes)


def _is_stray(answer: Answer, coach: int) -> bool:
    seen = [k for k in range(_COACHES) if b"private%dx" % k in answer.content]
    own = [coach] if 0 <= coach < _COACHES else []
    return seen != own or b"games of yours" in answer.content


def _spread(answers: list[Answer]) -> str:
    median, slow, slowest = np.quantile([answer.seconds for answer in answers], [0.5, 0.95, 1])
    return f"median {duration(median)}, 95% within {duration(slow)}, slowest {duration(slowest)}"
