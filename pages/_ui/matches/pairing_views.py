"""One lineup in depth: each pairing with its ban, the best swap, and the likely record."""

from collections.abc import Sequence
from itertools import accumulate

import streamlit as st

from engine.matches.lineups.field import Lineup
from engine.matches.lineups.pairings import Pairing, record_chances
from engine.matches.lineups.ranking import Ranking
from engine.tabular.downloads import to_csv
from pages._ui import charts
from pages._ui.matches import answers
from pages._ui.matches.ban_sheet import ban_sheet, plan_in_words
from pages._ui.matches.desk import Desk
from pages._ui.text import listed, percent, plain, points
from pages._ui.widgets import download

_OFFERED = 100
_PER_PAGE = 6
_MOST_ROUNDS = 20


def choose_lineup(desk: Desk, ranking: Ranking) -> int:
    """The rank of the lineup to look at: one of the best, or the editor's own."""
    own = ranking.rank_of(desk.workspace.mine)
    ranks = sorted({*range(min(_OFFERED, len(ranking.lineups))), own or 0})
    labels = {
        rank: f"{rank + 1}. {', '.join(ranking.lineup(rank))} ({percent(ranking.win_rates[rank])})"
        for rank in ranks
    }
    key = f"matches-chosen-{hash(tuple(labels[rank] for rank in ranks[:3]))}"
    return st.selectbox(
        "Lineup", ranks, format_func=labels.__getitem__, key=key, persist_state="session"
    )


def lineup_report(desk: Desk, ranking: Ranking, rank: int, field: answers.Shares) -> None:
    lineup = ranking.lineup(rank)
    pairings = answers.pairings(desk.workspace, lineup, field)
    worst = min(pairings, key=lambda pairing: pairing.win_rate)
    st.markdown(
        f"Its **worst case** is {percent(worst.win_rate)}, against "
        f"{listed(map(plain, worst.opponent))}. {_best_swap(ranking, rank)}"
    )
    download(
        "Ban sheet to print", lambda: ban_sheet(desk.workspace, lineup, pairings), "ban-sheet.html"
    )
    _pairing_list(desk, lineup, pairings)


def _best_swap(ranking: Ranking, rank: int) -> str:
    lineup = ranking.lineup(rank)
    swap = ranking.best_swap(lineup)
    if swap is None:
        return "No single swap is allowed."
    (out,) = set(lineup) - set(ranking.lineup(swap))
    (into,) = set(ranking.lineup(swap)) - set(lineup)
    change = points(ranking.win_rates[swap] - ranking.win_rates[rank], signed=True)
    return f"The **best swap** is {plain(into)} for {plain(out)}: {change}."


def _pairing_list(desk: Desk, lineup: Lineup, pairings: Sequence[Pairing]) -> None:
    has_bans = desk.workspace.rules.bans
    st.caption(
        f"Choose a pairing to open it in the {'ban advisor' if has_bans else 'lineup editor'}."
    )
    grid = st.grid(3, min_column_width=280, gap="xsmall", key="matches-pairings")
    pages = -(-len(pairings) // _PER_PAGE)
    page = st.pagination(pages, key=f"matches-page-{pages}") if pages > 1 else 1
    for number, pairing in list(enumerate(pairings))[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        label = (
            f"**{percent(pairing.win_rate)}** against {plain(', '.join(pairing.opponent))}  \n"
            f"{percent(pairing.share, 0)} of the field. {plain(plan_in_words(pairing))}"
        )
        if grid.button(label, key=f"matches-pairing-{number}", width="stretch", wrap=True):
            desk.change(desk.workspace.with_match(lineup, pairing.opponent))
            st.switch_page("bans.py" if has_bans else "conquest.py")
    download("Download CSV", lambda: _as_csv(pairings), "pairings.csv")


def _as_csv(pairings: Sequence[Pairing]) -> bytes:
    rows = ((", ".join(p.opponent), p.share, p.win_rate, plan_in_words(p)) for p in pairings)
    return to_csv([("Their lineup", "Share of the field", "Win chance", "Plan"), *rows])


def records(ranking: Ranking, rank: int) -> None:
    rounds = st.number_input(
        "Rounds", 1, _MOST_ROUNDS, 7, key="matches-rounds", persist_state="session", width=200
    )
    chances = record_chances(float(ranking.win_rates[rank]), rounds)[::-1]
    names = [f"{rounds - losses}–{losses}" for losses in range(rounds + 1)]
    texts = [
        f"{percent(chance)} ({percent(or_better, 0)})"
        for chance, or_better in zip(chances, accumulate(chances), strict=True)
    ]
    likeliest = names[chances.index(max(chances))]
    chart = charts.bars(names, chances, texts)
    charts.show(chart, f"The chance of each record; {likeliest} is the likeliest")
    st.caption(
        "The chance of each record, and in brackets of that or better. Each round's opponent is "
        "drawn anew from the field."
    )
