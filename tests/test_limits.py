"""Input past a limit is refused, with that limit, before it can use up the memory."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from benchmarks.limits import PAST_A_LIMIT
from engine import InputError
from engine.paths import ROOT

LIMITS = {
    "A table of 21 MB": "limit of 20 MB",
    "A table of 1,001 decks": "over 1,000 decks",
    "A workbook with a cell in its far corner": "over 8,000,000 cells",
    "A workbook with a stray cell at ZZ100000": "over 8,000,000 cells",
    "A match of 9 decks": "1 to 8",
    "4 bans": "0 to 3",
    "4 shields": "0 to 3",
    "A search for 6 decks": "1 to 5",
    "A search of 21 million lineups": "20,000,000",
    "A screened search against 20,000 lineups": "100 million",
    "An event of 2,049 players": "2 to 2,048",
    "An event of 16 rounds": "0 to 15",
    "An equilibrium over 80 decks": "100 million",
    "8 minions": "7 minions at most",
    "11 cards": "10 cards at most",
    "201 hits": "1 to 200",
    "10,000 Health": "1 to 9,999",
    "100 Spell Damage": "0 to 99",
    "An upload of 501 MB": "limit of 500 MB",
    "An archive that unpacks to 3 GB": "over 2 GB",
    "Piles of 41": "1 to 40",
    "1,000,001 Dominion games": "1 to 1,000,000",
    "27 ranks": "2 to 26",
    "9 suits": "1 to 8",
}


def print_refusals():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
    sentences = {}
    for case in PAST_A_LIMIT:
        with tempfile.TemporaryDirectory() as folder:
            work = case.prepare(Path(folder) / "input")
            try:
                work()
            except InputError as refusal:
                sentences[case.what] = str(refusal)
    print(json.dumps(sentences))


@pytest.fixture(scope="module")
def refusals():
    """From one capped process, since starting one costs more than most cases do."""
    code = "from tests.test_limits import print_refusals; print_refusals()"
    return json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap")
@pytest.mark.parametrize("case", [case.what for case in PAST_A_LIMIT])
def test_input_past_a_limit_is_refused_with_that_limit_under_a_memory_cap(case, refusals):
    assert LIMITS[case] in refusals.get(case, "It was accepted.")
