"""Where the dashboard keeps libraries: one for its owner, or one for each link when shared."""

import re
import secrets
from pathlib import Path

from engine.paths import data_folder
from engine.replays.library.folder import Library
from engine.storage.shelf import Quota

_KEY = re.compile(r"[0-9a-f]{32}")


def own_folder() -> Path:
    return data_folder() / "library"


def new_key() -> str:
    return secrets.token_hex(16)


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


def linked_library(key: str, author: str) -> Library:
    """`key` must pass `is_key`, since it names a folder."""
    return Library(data_folder() / "libraries" / key, Quota.from_environment(), author)
