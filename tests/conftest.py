import os
import runpy
import sys
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from engine import cli
from engine.hosting.welcome import warn_if_open

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the developer's own saved work."""
    monkeypatch.setenv("ODDSMITH_DATA", str(tmp_path / "saved"))
    return tmp_path / "saved"


@pytest.fixture
def oddsmith(monkeypatch):
    """Run the command up to where it would start Streamlit, and return the flags for it."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["oddsmith", *arguments])
        with mock.patch.object(runpy, "run_module") as streamlit:
            cli.main()
        streamlit.assert_called_once_with("streamlit", run_name="__main__")
        return sys.argv[3:]

    warn_if_open.cache_clear()
    with mock.patch.dict(os.environ, ODDSMITH_KEY=""):
        yield run
