"""The deck predictor's accuracy. Its settings were chosen on the games before `TEST_FROM`."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Figure
from benchmarks.predictor_decks import (
    by_mixture,
    by_popularity,
    calibration_error,
    judged,
    proxy_decks,
    simulate,
)
from engine import predictor
from engine.predictor.backtests import MIXTURE, MODELS, Backtest
from engine.replays import Replays

TEST_FROM = date(2017, 3, 20)
_TURNS = range(2, 9)
_OTHER_METAGAME = "frozen_throne_ranked_standard_nov21_to_dec5"


def accuracy(file: Path) -> Iterator[Figure]:
    replays = predictor.read_replays(file)
    games = pd.read_csv(file, usecols=["game_id", "uploader"], dtype=str).drop_duplicates()
    uploaders = dict(zip(games["game_id"], games["uploader"], strict=True))
    yield from _played_later(predictor.backtest(replays, test_from=TEST_FROM))
    yield from _less_data(replays, uploaders)
    yield from _proxy(replays, uploaders)
    yield from _simulated()


def _played_later(result: Backtest) -> Iterator[Figure]:
    table = result.by_turn[result.by_turn["turn"].isin(_TURNS)]
    yield Figure("Real games fitted / tested", f"{result.training_games:,} / {result.test_games:,}")
    for column, what in (("top_card", "Top card"), ("top_ten", "Top ten")):
        for model in MODELS:
            rates = " / ".join(
                f"{100 * rate:.0f}" for rate in table[table["model"] == model][column]
            )
            yield Figure(f"{what} played later, turns 2 to 8: {model}", f"{rates}%")
    yield _lead("Top card at turn 4, over pairs", result, 9)
    worst = 100 * table[table["model"] == MIXTURE]["lead"].min()
    yield Figure("The least lead at turns 2 to 8", f"{worst:+.1f} points", "at least 0", worst >= 0)
    yield _gap("Calibration error, top ten", result.calibration_error(MIXTURE), 2)


def _less_data(replays: Replays, uploaders: dict[str, str]) -> Iterator[Figure]:
    sides = replays.sides
    later = sides["date"] >= pd.Timestamp(TEST_FROM)
    recent = sides["game"][~later & (sides["date"] >= "2017-03-01")].unique()
    for seed in range(3):
        few = sides["game"].isin(np.random.default_rng(seed).choice(recent, 200, replace=False))
        result = predictor.backtest(replays.where(few | later), test_from=TEST_FROM)
        yield _lead(f"Fitted on 200 games (draw {seed + 1}): over pairs", result, 0)
        yield _stated(f"Fitted on 200 games (draw {seed + 1}): stated against hit", result)

    # No other year's real games are at hand. These two stand in: a small community's uploads,
    # and another expansion's decks.
    uploader = sides["game_id"].map(uploaders)
    community = uploader.isin(uploader[later].value_counts().index[:4]) & (
        sides["date"] >= "2017-02"
    )
    result = predictor.backtest(replays.where(community), test_from=TEST_FROM)
    what = f"Four uploaders' {result.training_games:,} games"
    yield _lead(f"{what}: over pairs", result, 4)
    yield _stated(f"{what}: stated against hit", result, 5)
    result = predictor.backtest(simulate(_OTHER_METAGAME, 4_000)[0])
    what = f"{result.training_games:,} games simulated from another expansion's lists"
    yield _lead(f"{what}: over pairs", result, 4)
    yield _stated(f"{what}: stated against hit", result, 5)


def _proxy(replays: Replays, uploaders: dict[str, str]) -> Iterator[Figure]:
    later = replays.sides["date"] >= pd.Timestamp(TEST_FROM)
    model, test = predictor.fit(replays.where(~later)), replays.where(later)
    decks = proxy_decks(test, uploaders)
    picks = (judged(model, test, decks, range(3, 6), 1, by) for by in (by_mixture, by_popularity))
    hits, popular = (100 * each[each["copy"] == 1]["hit"].mean() for each in picks)
    what = "In the deck (proxy): top card, turns 3 to 5, against popularity"
    yield Figure(what, f"{hits:.1f}% against {popular:.1f}%", "97%", hits >= 97)


def _simulated() -> Iterator[Figure]:
    replays, truth = simulate(_OTHER_METAGAME, 12_000)
    tested = replays.sides["date"] > "2018-01-25"
    picks = judged(predictor.fit(replays.where(~tested)), replays.where(tested), truth, _TURNS, 10)
    for copy, what in ((1, "top ten"), (2, "second copies")):
        error = calibration_error(picks[picks["copy"] == copy])
        yield _gap(f"In the deck (simulated from real lists): calibration error, {what}", error, 3)


def _lead(what: str, result: Backtest, least: float) -> Figure:
    lead, margin = 100 * result.at_turn(4).loc[[MIXTURE], ["lead", "lead_margin"]].to_numpy()[0]
    return Figure(what, f"{lead:+.1f} ± {margin:.1f} points", f"at least {least}", lead >= least)


def _stated(what: str, result: Backtest, most: float | None = None) -> Figure:
    stated, hit = 100 * result.at_turn(4).loc[[MIXTURE], ["stated", "top_card"]].to_numpy()[0]
    target, met = (f"within {most} points", abs(stated - hit) <= most) if most else ("", True)
    return Figure(what, f"{stated:.1f}% against {hit:.1f}%", target, met)


def _gap(what: str, error: float, most: float) -> Figure:
    return Figure(what, f"{100 * error:.1f} points", f"under {most}", 100 * error < most)
