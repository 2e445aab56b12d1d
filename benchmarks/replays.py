"""Reading replays: logs against hslog alone, and each format at ten times the size."""

import io
import json
import logging
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from hslog import LogParser

from benchmarks.measure import Figure, duration, real_file, side_by_side
from engine.replays import read_replays

_LEAST_SPEED_UP = 3
_MOST_GROWTH = 12
_TRACKED_GAME = """<Game><GameId>{0}</GameId><PlayerHero>Mage</PlayerHero><Turns>7</Turns>
<OpponentHero>Warrior</OpponentHero><Result>Win</Result><StartTime>2025-03-01T10:00:00Z</StartTime>
<OpponentCards><Card Id="CS2_106" Count="1"/><Card Id="CS2_108" Count="2"/></OpponentCards>
</Game>"""


def run() -> Iterator[Figure]:
    logs = real_file("replays/full_logs.zip")
    ours, hslogs = side_by_side(partial(read_replays, logs), partial(hslog_alone, logs), runs=2)
    yield Figure(
        "188 logs, against one hslog over every line",
        f"{hslogs / ours:.1f}× faster ({duration(ours)} against {duration(hslogs)})",
        f"at least {_LEAST_SPEED_UP}×",
        hslogs >= _LEAST_SPEED_UP * ours,
    )
    for what, (count, make) in _formats(logs).items():
        readings = (partial(_read, make(games)) for games in (count, 10 * count))
        once, tenfold = side_by_side(*readings, runs=2)
        yield Figure(
            f"{what}: {10 * count:,} games against {count:,}",
            f"{tenfold / once:.1f}× ({duration(tenfold)})",
            f"at most {_MOST_GROWTH}×",
            tenfold <= _MOST_GROWTH * once,
        )


def hslog_alone(logs: Path) -> None:
    """A parser for each game, as ours has. It only parses: nothing is made of the events."""
    logging.disable(logging.WARNING)
    with zipfile.ZipFile(logs) as archive:
        for name in archive.namelist():
            parser = LogParser()
            for line in archive.read(name).decode().splitlines():
                try:  # `suppress` would add its own time to every line
                    parser.read_line(line)
                except Exception:  # one line that it cannot read must not end its work
                    continue
    logging.disable(logging.NOTSET)


def _formats(logs: Path) -> dict[str, tuple[int, Callable[[int], bytes]]]:
    """Each format's usual number of games, and what writes a file of so many."""
    with zipfile.ZipFile(logs) as archive:
        logged = [archive.read(name) for name in archive.namelist()]
    history = json.loads(real_file("replays/trackobot_history.json").read_bytes())["history"]
    (replay,) = re.findall(
        rb"(?s)<Game .*</Game>", real_file("replays/hsreplay_old.xml").read_bytes()
    )

    def deck_stats(count: int) -> bytes:
        games = "".join(map(_TRACKED_GAME.format, range(count)))
        return f"<DeckStatsList>{games}</DeckStatsList>".encode()

    return {
        "Power.log": (18, lambda count: b"\n".join(logged[:18] * (count // 18))),
        "HSReplay XML": (10, lambda count: b"<HSReplay>%s</HSReplay>" % (replay * count)),
        "Track-o-Bot JSON": (
            3_000,
            lambda count: json.dumps(history * (count // len(history))).encode(),
        ),
        "DeckStats.xml": (3_000, deck_stats),
    }


def _read(content: bytes) -> None:
    read_replays(io.BytesIO(content))
