"""How sure the answers are, and what to practise."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor

import streamlit as st

from engine.matches import Position
from engine.matches.certainty import MORE_GAMES, Certainty, Practice
from engine.matches.layers import MOST_WORTH
from engine.matches.workspace.seat import Seat
from pages._ui import charts
from pages._ui.matches import answers
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.wording import Choice
from pages._ui.text import counted, estimate, percent, plain, points
from pages._ui.widgets import section, table

_SHOWN = 8


def interval_caption(seat: Seat, position: Position) -> None:
    """One line under a win chance. A large match leaves its interval to the Certainty tab."""
    if answers.certainty_is_quick(seat):
        noise = f"; {_span(*answers.match_interval(seat, position))} allowing for their noise."
    else:
        noise = ". See Certainty for how far they can be trusted."
    gaps = int(seat.pairing.missing.sum())
    unknown = f" **No data for {counted(gaps, 'matchup')}**, taken as 50%." if gaps else ""
    st.caption(f"Exact for these win rates{noise}{unknown}")


def _span(low: float, high: float) -> str:
    """Rounded outward, so that it still holds its figure."""
    return f"{estimate(floor(100 * low) / 100, 0)} to {estimate(ceil(100 * high) / 100, 0)}"


def confidence_controls(editor: OpenWorkspace) -> None:
    workspace = editor.workspace
    uncounted = "" if workspace.counted_layer is None else " that has no count"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        editor.control(
            st.number_input,
            f"Games behind a win rate{uncounted}",
            key="confidence",
            shows=workspace.confidence,
            change=lambda workspace, games: replace(workspace, confidence=games),
            step=10,
            min_value=1,
            max_value=MOST_WORTH,
            width=300,
            help="A hunch is worth about 20 games, a practice session 50, and a stats site 1,000.",
        )
        editor.control(
            st.toggle,
            "Pull thin cells toward even in every answer",
            key="shrink",
            shows=workspace.shrink,
            change=lambda workspace, on: replace(workspace, shrink=on),
            help="Adds 10 wins and 10 losses to each cell, so that 3 wins in 3 games is not 100%.",
        )


def match_certainty(editor: OpenWorkspace, choice: Choice) -> None:
    confidence_controls(editor)
    seat, position = editor.seat, choice.decision.position
    certainty = answers.match_certainty(seat, position)
    (interval,) = certainty.intervals
    noise = _span(*answers.match_interval(seat, position))
    words = f"Noise in the win rates moves {percent(choice.decision.value)} from **{noise}**."
    if not editor.workspace.shrink:
        words += (
            " Thin cells tend to overstate a lead. Pulled toward even, they give "
            f"{estimate(interval.mean)}, and nine times in ten the true chance is "
            f"{_span(interval.low, interval.high)}."
        )
    st.markdown(words)
    section(f"How often each is the best to {choice.verb}")
    best_shares(list(choice.mine.values()), certainty)
    practice_table(answers.match_practice(seat, position), f"what to {choice.verb}")


def best_shares(names: Sequence[str], certainty: Certainty) -> None:
    top = sorted(zip(names, certainty.best_shares, strict=True), key=lambda pair: -pair[1])[:_SHOWN]
    texts = [estimate(share, 0) for _, share in top]
    chart = charts.bars([name for name, _ in top], [share for _, share in top], texts)
    charts.show(chart, f"Most often the best: {top[0][0]}, {texts[0]} of the time")
    sampling_caption(certainty)


def sampling_caption(certainty: Certainty) -> None:
    st.caption(
        f"Sampled from {certainty.draws:,} tables that could be the true one; "
        f"each share is good to ±{points(certainty.margin, 0)}."
    )


def practice_table(practice: Sequence[Practice], decision: str) -> None:
    import pandas as pd

    section("What to practise")
    best, doubt = practice[0], max(practice, key=lambda cell: cell.change_chance)
    gain = points(best.gain, 2)
    advice = f"A point of win rate buys the most in {_matchup(best)}: {gain} of match win chance."
    if doubt.change_chance:
        chance = estimate(doubt.change_chance, 0)
        advice += (
            f" More games of {_matchup(doubt)} are the likeliest to change {decision}: "
            f"about {chance} for {MORE_GAMES} games."
        )
    else:
        advice += f" No one matchup is likely to change {decision} in {MORE_GAMES} more games."
    st.markdown(advice)
    change = f"Chance that {MORE_GAMES} games change the choice"
    frame = pd.DataFrame(
        [(p.mine, p.theirs, round(100 * p.gain, 3), p.change_chance, p.games) for p in practice],
        columns=["My deck", "Their deck", "Gain from +1 point", change, "Games"],
    )
    table(frame, "practice", "Matchups ranked by what practice buys", [change], written=estimate)


def _matchup(practice: Practice) -> str:
    return f"**{plain(practice.mine)} against {plain(practice.theirs)}**"
