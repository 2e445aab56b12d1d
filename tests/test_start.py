import sys

import pytest

import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What start.py asks of its environment's Python, which here is a stand-in."""
    asked = []
    (tmp_path / "requirements.txt").write_text("numpy")
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": tmp_path}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.setattr(start, "run", lambda *arguments: asked.append(arguments) or 0)
    return asked


def test_it_installs_once_and_again_when_the_requirements_change(commands, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["start.py", "--server.port", "8600"])
    start.main()
    start.main()
    (tmp_path / "requirements.txt").write_text("numpy>=2")
    start.main()
    assert sum("install" in command for command in commands) == 2
    assert commands[-1] == ("-m", "engine.cli", "--server.port", "8600")


def test_the_test_command_installs_the_test_tools(commands, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["start.py", "test", "-x"])
    start.main()
    assert commands[-2][-1] == "requirements-dev.txt"
    assert commands[-1] == ("-m", "pytest", "-x")


def test_phone_goes_to_the_command(commands, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["start.py", "--phone"])
    start.main()
    assert commands[-1] == ("-m", "engine.cli", "--phone")
