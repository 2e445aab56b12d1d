"""The `oddsmith` command's released forms, exit codes and variables."""

import gzip
import sys
import tomllib

import pytest

from engine.hosting.mode import is_hosted
from engine.paths import ROOT, data_folder
from engine.replays import Library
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


def test_import(exit_code, tmp_path, capsys):
    replays, file = tmp_path / "Replays", tmp_path / "games.csv.gz"
    (replays / "March").mkdir(parents=True)
    (replays / "March" / "day.csv").write_bytes(sample_csv(10).replace(b",card\n", b",Karte\n"))
    file.write_bytes(gzip.compress(b"game,class,turn,Karte\nlast,Mage,4,Fireball\n"))
    command = ["import", str(replays), str(file), "--column", "card=Karte"]
    assert exit_code(*command, "--library", str(tmp_path / "other")) == 0
    assert Library(tmp_path / "other").select().game_count == 11
    assert not data_folder().exists()
    assert exit_code(*command) == 0
    assert capsys.readouterr().out.count("Games added: 11.") == 2
    assert exit_code("import", str(tmp_path / "absent.csv")) == 1


def test_the_variables(monkeypatch, tmp_path):
    monkeypatch.setenv("ODDSMITH_DATA", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.setenv("ODDSMITH_HOSTED", "0")
    assert (is_hosted("127.0.0.1"), is_hosted("0.0.0.0")) == (False, True)
    monkeypatch.setenv("ODDSMITH_HOSTED", "1")
    assert is_hosted("127.0.0.1")
