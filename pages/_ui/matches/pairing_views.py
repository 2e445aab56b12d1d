"""One lineup in depth: each pairing with its ban, the best swap, and the likely record."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import streamlit as st

from engine.matches.lineups.field import Lineup
from engine.matches.lineups.pairings import Pairing, record_chances
from engine.matches.lineups.ranking import Ranking
from engine.matches.workspace.bookmark import MOST_ROUNDS
from engine.tabular.downloads import to_csv
from pages._ui import charts
from pages._ui.matches import answers
from pages._ui.matches.ban_sheet import ban_sheet, plan_in_words
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest
from pages._ui.text import listed, percent, plain, points
from pages._ui.widgets import download

_OFFERED = 100
_PER_PAGE = 6


def choose_lineup(editor: OpenWorkspace, ranking: Ranking) -> int:
    """The rank of the lineup to look at: one of the best, or the editor's own."""
    own = ranking.rank_of(editor.workspace.mine) or 0
    chosen = ranking.rank_of(editor.bookmark.value.lineup) or 0
    ranks = sorted({*range(min(_OFFERED, len(ranking.lineups))), own, chosen})
    labels = {
        rank: f"{rank + 1}. {', '.join(ranking.lineup(rank))} ({percent(ranking.win_rates[rank])})"
        for rank in ranks
    }
    control(
        st.selectbox,
        "Lineup",
        ranks,
        key=f"matches-chosen-{digest(labels[0])}",
        shows=chosen,
        edit=lambda rank: editor.look_at(lineup=ranking.lineup(rank) if rank else ()),
        format_func=labels.__getitem__,
    )
    return chosen


def lineup_report(
    editor: OpenWorkspace, ranking: Ranking, rank: int, field: answers.Shares
) -> None:
    lineup = ranking.lineup(rank)
    pairings = answers.pairings(editor.workspace, lineup, field)
    worst = min(pairings, key=lambda pairing: pairing.win_rate)
    st.markdown(
        f"Its **worst case** is {percent(worst.win_rate)}, against "
        f"{listed(map(plain, worst.opponent))}. {_best_swap(ranking, rank)}"
    )
    download(
        "Ban sheet to print",
        lambda: ban_sheet(editor.workspace, lineup, pairings),
        "ban-sheet.html",
    )
    _pairing_list(editor, lineup, pairings)


def _best_swap(ranking: Ranking, rank: int) -> str:
    lineup = ranking.lineup(rank)
    swap = ranking.best_swap(lineup)
    if swap is None:
        return "No single swap is allowed."
    (out,) = set(lineup) - set(ranking.lineup(swap))
    (into,) = set(ranking.lineup(swap)) - set(lineup)
    change = points(ranking.win_rates[swap] - ranking.win_rates[rank], signed=True)
    return f"The **best swap** is {plain(into)} for {plain(out)}: {change}."


def _pairing_list(editor: OpenWorkspace, lineup: Lineup, pairings: Sequence[Pairing]) -> None:
    has_bans = editor.workspace.rules.bans

    def open_pairing(opponent: Lineup) -> None:
        editor.change(editor.workspace.with_match(lineup, opponent))
        editor.look_at(expected_ban=())
        st.switch_page("bans.py" if has_bans else "conquest.py")

    st.caption(
        f"Choose a pairing to open it in the {'ban advisor' if has_bans else 'lineup editor'}."
    )
    grid = st.grid(3, min_column_width=280, gap="xsmall", key="matches-pairings")
    pages = -(-len(pairings) // _PER_PAGE)
    page = st.pagination(pages, key=f"matches-page-{pages}") if pages > 1 else 1
    for pairing in pairings[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        label = (
            f"**{percent(pairing.win_rate)}** against {plain(', '.join(pairing.opponent))}  \n"
            f"{percent(pairing.share, 0)} of the field. {plain(plan_in_words(pairing))}"
        )
        key = f"matches-pairing-{digest(lineup, pairing.opponent)}"
        go = partial(open_pairing, pairing.opponent)
        button(label, go, key=key, widget=grid.button, width="stretch", wrap=True)
    download("Download CSV", lambda: _as_csv(pairings), "pairings.csv")


def _as_csv(pairings: Sequence[Pairing]) -> bytes:
    rows = ((", ".join(p.opponent), p.share, p.win_rate, plan_in_words(p)) for p in pairings)
    return to_csv([("Their lineup", "Share of the field", "Win chance", "Plan"), *rows])


def records(editor: OpenWorkspace, ranking: Ranking, rank: int) -> None:
    editor.bookmark.field(
        st.number_input, "Rounds", "rounds", min_value=1, max_value=MOST_ROUNDS, width=200
    )
    rounds = editor.bookmark.value.rounds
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
