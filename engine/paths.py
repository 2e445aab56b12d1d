"""Where the dashboard and its data lie, in a checkout or in an installed wheel, and saved work."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"


def data_folder() -> Path:
    """The folder for the user's own files. It may not exist yet."""
    return Path(os.environ.get("ODDSMITH_DATA") or user_data_path("oddsmith", appauthor=False))
