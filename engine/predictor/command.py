"""`oddsmith backtest FILE...`: the page's comparison, for files too large for a browser."""

from datetime import date

import pandas as pd

from engine.errors import InputError
from engine.predictor.backtests import ENOUGH_GAMES, MODELS, Backtest, backtest
from engine.replays import Replays, read_replays
from engine.replays.command import refuse, replay_parser, report_lines


def backtest_command(arguments: list[str]) -> int:
    parser = replay_parser(
        "backtest", "Compare the deck predictor's models on replay files.", "FILE"
    )
    parser.add_argument(
        "--test-from",
        type=date.fromisoformat,
        metavar="YYYY-MM-DD",
        help="test on the games from this day on (default: the latest fifth)",
    )
    options = parser.parse_args(arguments)
    try:
        replays = read_replays(options.files, columns=dict(options.column))
        print(_totals(replays), *report_lines(replays.report), sep="\n", flush=True)
        print(_comparison(backtest(replays, test_from=options.test_from)))
    except InputError as error:
        return refuse(error)
    return 0


def _totals(replays: Replays) -> str:
    classes = ", ".join(f"{name} {count:,}" for name, count in replays.class_counts().items())
    return (
        f"Games: {replays.game_count:,}. Plays kept: {len(replays.plays):,} of "
        f"{replays.report.rows:,}. Duplicate games: {replays.report.duplicates:,}.\n"
        f"Decks: {classes}"
    )


def _comparison(result: Backtest) -> str:
    which = f"from {result.test_from} on" if result.test_from else "picked at random"
    turn = result.headline_turn
    ranks = result.by_rank[result.by_rank["turn"] == turn]
    errors = ", ".join(f"{name} {100 * result.calibration_error(name):.1f}" for name in MODELS)
    parts = [
        f"\nFitted on {result.training_games:,} games; tested on {result.test_games:,} {which}.",
        "Hit rates are in percent, with 95% margins: the card was played on a later turn.",
        f"\nTop card\n{_grid(result.by_turn, 'turn', 'top_card', 'top_card_margin')}",
        f"\nTop ten\n{_grid(result.by_turn, 'turn', 'top_ten', 'top_ten_margin')}",
        f"\nBy rank, at turn {turn}\n{_grid(ranks, 'rank', 'hit_rate', 'margin')}",
        f"\nCalibration error over the top ten, in points: {errors}",
    ]
    if result.too_few_games:
        parts.append(f"Warning: too few games to tell models apart; {ENOUGH_GAMES} must be tested.")
    return "\n".join(parts)


def _grid(table: pd.DataFrame, index: str, rate: str, margin: str) -> str:
    cells = [
        f"{100 * r:.1f} +/-{100 * m:4.1f}" for r, m in zip(table[rate], table[margin], strict=True)
    ]
    grid = table.assign(cell=cells).pivot(index=index, columns="model", values="cell")
    return grid[list(MODELS)].reset_index().to_string(index=False, col_space=[4, 14, 14, 14, 14])
