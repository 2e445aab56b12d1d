"""Replay files of any kind, read into one table of games and plays.

`archives` unpacks, `reader` tells the formats apart, one module a format turns a file into rows
of text (`rows`), `assembly` makes sense of those rows, and `reports` says what became of them.
`library` keeps them.
"""

from engine.replays.games import Replays, Report
from engine.replays.library.folder import Library
from engine.replays.reader import read_replays
from engine.replays.rows import UnknownColumns

__all__ = ["Library", "Replays", "Report", "UnknownColumns", "read_replays"]
