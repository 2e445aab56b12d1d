"""Uploads that must outlast a reload: a file that waits on a question, and deck lists.

They are too large for the store's memory but, like it, are conveniences: a disk that fails only
forgets them.
"""

import hashlib
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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
            for folder in (self.folder.parent, self.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            partial = self.folder / f"{uuid.uuid4().hex}.partial"
            partial.write_bytes(content)
            partial.replace(self._path(topic))
            self._make_room()

    def drop(self, topic: str) -> None:
        with suppress(OSError):
            self._path(topic).unlink()

    def _make_room(self) -> None:
        files, used = {path: path.stat() for path in self.folder.iterdir()}, 0
        for count, path in enumerate(sorted(files, key=lambda path: -files[path].st_mtime_ns)):
            used += files[path].st_size
            if count >= MOST_FILES or used > MOST_MEGABYTES * MEGABYTE:
                path.unlink()

    def _path(self, topic: str) -> Path:
        return self.folder / hashlib.sha256(repr((self.owner, topic)).encode()).hexdigest()
