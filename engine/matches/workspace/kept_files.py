"""Uploads that must outlast a reload: a file that waits on a question, and deck lists.

They are too large for the store's memory but, like it, are conveniences: a disk that fails only
forgets them.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.storage.files import delete, keep_latest, write_file
from engine.tabular.files import MEGABYTE

MOST_FILES = 1_000
MOST_MEGABYTES = 200


@dataclass(frozen=True)
class KeptFiles:
    folder: Path
    owner: str

    def recall(self, topic: str) -> bytes | None:
        with suppress(OSError):
            return self._path(topic).read_bytes()
        return None

    def keep(self, topic: str, content: bytes) -> None:
        """Of all owners' files, those written longest ago make room."""
        with suppress(OSError):
            write_file(self._path(topic), content)
            keep_latest(self.folder.iterdir(), MOST_FILES, MOST_MEGABYTES * MEGABYTE)

    def drop(self, topic: str) -> None:
        delete(self._path(topic))

    def _path(self, topic: str) -> Path:
        return self.folder / hashlib.sha256(repr((self.owner, topic)).encode()).hexdigest()
