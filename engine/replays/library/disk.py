"""Writing to a library's folder, so that a kill leaves it as before or as after."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from engine.storage.shelf import Quota
from engine.tabular.files import MEGABYTE

_SCRATCH = ".scratch"
_ABANDONED_SECONDS = 3600
_LIBRARIES_THAT_FILL_A_SERVER = 10


class NotSaved(InputError):
    """The library was left as it was."""


@dataclass(frozen=True)
class Disk:
    folder: Path
    quota: Quota | None = None
    """For this folder and all those beside it."""

    def add_folder(self, name: str, files: Mapping[str, bytes]) -> None:
        with self._scratch(sum(map(len, files.values()))) as scratch:
            scratch.mkdir()
            for file_name, content in files.items():
                _write(scratch / file_name, content)
            self._move(scratch, name)

    def write(self, name: str, content: bytes) -> None:
        with self._scratch(len(content)) as scratch:
            _write(scratch, content)
            self._move(scratch, name)

    def read(self, name: str) -> bytes | None:
        with suppress(OSError):
            return (self.folder / name).read_bytes()
        return None

    def remove(self, name: str) -> None:
        with self._scratch(0) as scratch, suppress(FileNotFoundError):
            (self.folder / name).rename(scratch)

    def keep_latest(self, pattern: str, count: int) -> None:
        """Remove the other files that match."""
        with suppress(FileNotFoundError):  # another process is doing the same
            files = sorted(self.folder.glob(pattern), key=lambda file: -file.stat().st_mtime)
            for file in files[count:]:
                _delete(file)

    def _move(self, scratch: Path, name: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        scratch.replace(self.folder / name)

    @contextmanager
    def _scratch(self, size: int) -> Iterator[Path]:
        """A path that no reader looks at, and that is gone afterwards."""
        path = self.folder / _SCRATCH / secrets.token_hex(8)
        try:
            for leftover in path.parent.glob("*"):
                with suppress(FileNotFoundError):
                    if time.time() - leftover.stat().st_ctime > _ABANDONED_SECONDS:
                        _delete(leftover)
            self._check_room(size)
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            yield path
        except OSError as error:
            raise NotSaved(
                f"The library cannot be written to, and was left as it was: {error.strerror}."
            ) from error
        finally:
            _delete(path)

    def _check_room(self, size: int) -> None:
        if not self.quota or not size:
            return
        share = self.quota.megabytes / _LIBRARIES_THAT_FILL_A_SERVER
        if _size(self.folder) + size > share * MEGABYTE:
            raise NotSaved(
                f"A library on this server holds {share:,g} MB at most; remove an import first."
            )
        others = set(self.folder.parent.glob("*")) - {self.folder}
        is_full = _size(self.folder.parent) + size > self.quota.megabytes * MEGABYTE
        if is_full or len(others) >= self.quota.workspaces:
            raise NotSaved("This server has no room for more games; ask whoever runs it.")


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # another visitor may be removing it
            size += path.stat().st_size
    return size
