"""The event itself: each candidate lineup's chance of the top cut and the title."""

from functools import partial
from itertools import accumulate

import streamlit as st

from engine.matches.events.structure import MOST_PLAYERS, MOST_ROUNDS
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.pairings import record_chances
from engine.matches.lineups.ranking import Ranking
from engine.matches.workspace.seat import Seat
from engine.tabular.downloads import to_csv
from pages._ui import charts
from pages._ui.matches import answers
from pages._ui.matches.drawn import figures, in_a_row, show
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.text_table import text_table
from pages._ui.state.messages import show_message
from pages._ui.text import counted, estimate, percent, points
from pages._ui.widgets import download, section

_HERE = "event"
_CANDIDATES = 5


def top_cut(editor: OpenWorkspace, ranking: Ranking, lineup: Lineup, field: answers.Shares) -> None:
    _settings(editor)
    event, entries = editor.workspace.event, _entries(editor.seat, ranking, lineup)
    odds = answers.event_odds(editor.workspace, list(entries.values()), field)
    cut, own = f"Top {event.cut}", odds[0]
    chances = {f"Chance of the {cut.lower()}": own.cut, "Chance of the title": own.title}
    show(figures({label: estimate(chance) for label, chance in chances.items()}))
    rows = [
        (label, decks, each.win_rate, each.cut, each.title, each.margin)
        for (label, (_, decks)), each in zip(entries.items(), odds, strict=True)
    ]
    text_table(
        ("Lineup", "Match", cut, "Title"),
        (
            ((label, in_a_row(decks)), percent(win), estimate(top), estimate(title))
            for label, decks, win, top, title, _ in rows
        ),
        "Each lineup's chance of a match, the cut and the title",
    )
    method = "Ties at the cut go at random." if event.rounds else "It is a knockout."
    decks = Field(field).decks
    gaps = editor.workspace.pool.between(decks, decks).missing
    pairs = (gaps & gaps.T).sum() // 2
    unknown = f" No data for {counted(pairs, 'matchup')} within the field: 50%." if pairs else ""
    st.caption(
        f"Sampled from {own.events:,} events, to ±{points(max(each.margin for each in odds))}, "
        f"with each lineup as your only entry. {method} An average player has "
        f"{percent(min(event.cut / event.players, 1))} for the cut and "
        f"{percent(1 / event.players)} for the title.{unknown}"
    )
    header = "Entry", "Lineup", "Match win chance", cut, "Title", "Margin"
    lines = [(label, ", ".join(decks), *numbers) for label, decks, *numbers in rows]
    download("Download CSV", lambda: to_csv([header, *lines]), "top-cut.csv")
    if event.rounds:
        _records(own.win_rate, event.rounds)


def _entries(seat: Seat, ranking: Ranking, lineup: Lineup) -> dict[str, tuple[Seat, Lineup]]:
    """This player's lineup, the best ones in their hands, and their teammates' own."""
    workspace, rank = seat.workspace, ranking.rank_of(lineup)
    entries = {"Yours" if rank is None else f"Yours, ranked {rank + 1}": (seat, lineup)}
    for other in range(min(_CANDIDATES, len(ranking.lineups))):
        if other != rank:
            entries[f"Ranked {other + 1}"] = seat, ranking.lineup(other)
    for key, player in workspace.players.items():
        if key != seat.key and len(player.chosen) == len(lineup):
            entries[f"Player: {player.name}"] = Seat(workspace, key), player.chosen
    return entries


def _settings(editor: OpenWorkspace) -> None:
    grid = st.grid(3, min_column_width=100, width=560)
    number = partial(editor.control, grid.number_input, place=_HERE)
    for label, name, least, most in (
        ("Players", "players", 2, MOST_PLAYERS),
        ("Swiss rounds", "rounds", 0, MOST_ROUNDS),
        ("Top cut", "cut", 1, MOST_PLAYERS),
    ):
        number(
            label,
            key=f"event-{name}",
            shows=getattr(editor.workspace.event, name),
            change=lambda workspace, count, name=name: workspace.with_event(**{name: count}),
            min_value=least,
            max_value=most,
        )
    st.caption("With 0 Swiss rounds, the event is a knockout.")
    show_message(_HERE)


def _records(win_rate: float, rounds: int) -> None:
    section("Your Swiss record")
    chances = record_chances(win_rate, rounds)[::-1]
    names = [f"{rounds - losses}–{losses}" for losses in range(rounds + 1)]
    texts = [
        f"{percent(chance)} ({percent(or_better, 0)})"
        for chance, or_better in zip(chances, accumulate(chances), strict=True)
    ]
    likeliest = names[chances.index(max(chances))]
    chart = charts.bars(names, chances, texts)
    charts.show(chart, f"The chance of each record; {likeliest} is the likeliest")
    st.caption(
        "The chance of each record, and in brackets of that or better, if each round's opponent is "
        "drawn anew from the field."
    )
