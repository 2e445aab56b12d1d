"""The `oddsmith` command's released forms, exit codes and variables."""

import sys
import tomllib

import pytest

from engine.hosting.mode import is_hosted
from engine.paths import ROOT, data_folder
from scripts.build_sample_replays import sample_csv


@pytest.fixture
def exit_code(oddsmith):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            oddsmith(*arguments)
        return stop.value.code

    return run


def test_the_command_keeps_its_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["scripts"]["oddsmith"] == "engine.cli:main"


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--server.port 8600",
        "--server.port=8600 --theme.base dark --server.maxUploadSize 50",
        "--server.address 0.0.0.0 --server.allowedHosts odds.example.org --server.headless true",
        "--server.allowedHosts a.example --server.allowedHosts b.example",
        "--server.baseUrlPath backtest",
        "--server.port 8600 -- --for-the-script",
    ],
)
def test_streamlits_flags_pass_through_as_typed(oddsmith, flags):
    oddsmith(*flags.split())
    assert sys.argv == ["streamlit", "run", str(ROOT / "app.py"), *flags.split()]


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help(exit_code, capsys, flag):
    assert exit_code(flag) == 0
    printed = capsys.readouterr().out
    assert "oddsmith backtest FILE..." in printed
    assert "--server.port 8600" in printed


def test_an_unknown_command_gets_the_usage(exit_code):
    message = exit_code("frob")  # Python prints a message to stderr and exits with 1
    assert message.startswith("Unknown command: frob\n")
    assert "oddsmith backtest FILE..." in message


def test_backtest(exit_code, tmp_path, capsys):
    file = tmp_path / "games.csv"
    file.write_bytes(sample_csv(60).replace(b",card\n", b",Karte\n"))
    named = ["backtest", str(file), "--column", "card=Karte"]
    assert exit_code(*named, "--test-from", "2017-02-22") == 0
    assert "from 2017-02-22 on" in capsys.readouterr().out
    assert exit_code("backtest", "-h") == 0
    assert exit_code("backtest", str(tmp_path / "absent.csv")) == 1
    assert exit_code("backtest") == 2
    assert exit_code(*named, "--test-from", "soon") == 2
    assert exit_code(*named, "--server.port", "8600") == 2


def test_the_variables(monkeypatch, tmp_path):
    monkeypatch.setenv("ODDSMITH_DATA", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.setenv("ODDSMITH_HOSTED", "0")
    assert (is_hosted("127.0.0.1"), is_hosted("0.0.0.0")) == (False, True)
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    assert is_hosted("127.0.0.1")
