"""The ranked lineups, how far apart they really are, and the mix for an unknown field."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.errors import listed as shortlisted
from engine.matches.lineups.field import Lineup
from engine.matches.lineups.ranking import Ranking
from engine.matches.posterior import PRIOR_GAMES
from engine.matches.workspace.seat import Seat
from pages._ui import charts
from pages._ui.matches import answers
from pages._ui.matches.certainty import confidence_controls, practice_table, sampling_caption
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.text_table import text_table
from pages._ui.state.controls import button
from pages._ui.state.visit import digest
from pages._ui.text import counted, estimate, listed, percent, plain
from pages._ui.widgets import download_frame, table

if TYPE_CHECKING:
    import pandas as pd

_CHARTED, _COMPARED, _LISTED = 5, 10, 500


def best_lineup(editor: OpenWorkspace, ranking: Ranking, field: answers.Shares) -> None:
    seat, best = editor.seat, ranking.lineup(0)
    st.subheader(f"Bring {listed(map(plain, best))}", anchor=False)
    st.metric("Match win chance against the field", percent(ranking.win_rates[0]))
    screening = (
        f" The other {ranking.screened:,} were screened out as unlikely to win, and have no rank."
        if ranking.screened
        else ""
    )
    st.caption(
        f"The best of {counted(len(ranking.lineups), 'lineup')} against {len(field):,}, exact for "
        f"these win rates, with best play on both sides.{screening} Each column is a lineup:"
    )
    if (size := len(next(iter(field)))) != len(best):
        st.warning(
            f"The field brings {counted(size, 'deck')} and you bring {len(best)}, so the match is "
            "uneven. Change the format or the field.",
            icon=":material/warning:",
        )
    top = range(min(_CHARTED, len(ranking.lineups)))
    _membership(
        [ranking.lineup(k) for k in top], [percent(ranking.win_rates[k]) for k in top], "top"
    )
    if set(seat.player.chosen) != set(best):
        choose = editor.action(editor.seated(lambda seat: seat.choosing(best)))
        button("Make it my lineup", choose, key=f"matches-bring-{digest(best)}")
    _warnings(seat, best, field)


def _warnings(seat: Seat, best: Lineup, field: answers.Shares) -> None:
    if lacking := seat.workspace.lacking:
        st.warning(
            f"No win rates for {plain(shortlisted(lacking))}: counted as 50%. Under The field, "
            "Archetypes lets you treat a deck as another.",
            icon=":material/warning:",
        )
    if unclassed := seat.unclassed:
        st.warning(
            f"Which class is {plain(shortlisted(unclassed))}? Until you answer, under “One deck a "
            "class”, they may go with any deck.",
            icon=":material/help:",
        )
    met = tuple({deck for lineup in field for deck in lineup}.difference(lacking))
    if met and (thin := seat.posterior.between(best, met).thin_cells) and not seat.workspace.shrink:
        st.warning(
            f"{thin} of its matchups rest on fewer than {PRIOR_GAMES} games. See Certainty.",
            icon=":material/warning:",
        )


def _membership(lineups: Sequence[Lineup], figures: Sequence[str], key: str) -> None:
    """Which decks each lineup holds: a column a lineup, headed by its figure."""
    decks = list(dict.fromkeys(deck for lineup in lineups for deck in lineup))
    holds = np.array([[deck in lineup for lineup in lineups] for deck in decks])
    chart = charts.heatmap(
        holds * np.where(np.arange(len(lineups)) == 0, 1, 0.45),
        decks,
        figures,
        [["●" if held else "" for held in row] for row in holds],
        row_title="",
        column_title="",
    )
    labels = [charts.label(deck, 14, 3) for deck in decks]
    chart.update_layout(
        height=36 + (18 + 14 * max(1, *(label.count("<br>") for label in labels))) * len(decks),
        xaxis_tickangle=0,
        xaxis_tickfont_size=11,
        yaxis_ticktext=labels,
    )
    alt = "; ".join(
        f"{figure}: {listed(lineup)}" for lineup, figure in zip(lineups, figures, strict=True)
    )
    charts.show(chart, alt, f"matches-{key}")


def ranking_table(ranking: Ranking) -> None:
    def whole() -> "pd.DataFrame":
        ranked = ranking.frame()
        ranked = ranked.assign(rank=ranked.index + 1, lineup=ranked["lineup"].str.join(", "))
        names = {"rank": "Rank", "win_rate": "Win chance", "lineup": "Lineup"}
        return ranked[list(names)].rename(columns=names)

    if len(ranking.lineups) > _LISTED:
        st.caption(f"The best {_LISTED}. The download has all {len(ranking.lineups):,}.")
    rows = (
        (str(rank + 1), percent(win_rate), ", ".join(ranking.lineup(rank)))
        for rank, win_rate in enumerate(ranking.win_rates[:_LISTED])
    )
    text_table(("Rank", "Win chance", "Lineup"), rows, "Lineups, best first")
    download_frame("lineups", whole)


def lineup_certainty(
    editor: OpenWorkspace, ranking: Ranking, lineup: Lineup, field: answers.Shares
) -> None:
    import pandas as pd

    confidence_controls(editor)
    chosen = ranking.rank_of(lineup) or 0
    ranks = sorted({*range(min(_COMPARED, len(ranking.lineups))), chosen})
    lineups = [ranking.lineup(rank) for rank in ranks]
    certainty, practice = answers.lineup_study(editor.seat, lineups, ranks.index(chosen), field)
    close = [str(rank + 1) for k, rank in enumerate(ranks) if k and certainty.is_close(k)]
    st.markdown(
        f"The data **cannot tell lineup 1 from {listed(close, 'or')}**: each is ahead of it on at "
        "least one table in ten. Among those, bring what you play best."
        if close
        else "**Lineup 1 stands clear**: it is ahead of each of these on nine tables in ten."
    )
    low, mean, high = np.array([(i.low, i.mean, i.high) for i in certainty.intervals]).T
    chart = charts.figure(
        go.Scatter(
            x=mean,
            y=[f"Lineup {rank + 1}" for rank in ranks],
            mode="markers",
            marker={"size": 10, "color": charts.MINE},
            error_x={"array": high - mean, "arrayminus": mean - low, "color": charts.MINE},
            hovertemplate="%{y}: %{x:.1%}<extra></extra>",
        ),
        height=70 + 28 * len(ranks),
        xaxis={"tickformat": ".0%", "title": "Expected win chance, with its 90% interval"},
        yaxis={"autorange": "reversed"},
    )
    charts.show(
        chart, f"Intervals of the top lineups; the first runs from {low[0]:.1%} to {high[0]:.1%}"
    )
    chances = {"Expected": mean, "From": low, "To": high, "Best of these": certainty.best_shares}
    frame = pd.DataFrame(
        {"Rank": [rank + 1 for rank in ranks], **chances, "Lineup": map(", ".join, lineups)}
    )
    table(frame, "lineup-certainty", "The top lineups' intervals", list(chances), written=estimate)
    if not editor.workspace.shrink:
        st.caption(
            "Expected chances pull thin cells toward even, so they differ from the ranking's."
        )
    sampling_caption(certainty)
    practice_table(practice, "which lineup is best")


def unknown_field(seat: Seat) -> None:
    import pandas as pd

    mix = answers.lineup_mix(seat)
    how = (
        "this lineup"
        if len(mix.mine) == 1
        else f"one of these {len(mix.mine)} lineups, drawn at random this often"
    )
    st.markdown(
        f"Knowing nothing of the field, bring {how}. Whatever they bring, you win at least "
        f"**{percent(mix.value - mix.gap)}** of your matches."
    )
    top = list(mix.mine)[:_CHARTED]
    _membership(top, [percent(mix.mine[lineup], 0) for lineup in top], "mix")
    st.caption(f"An equilibrium over all legal lineups. Its best-response gap is {mix.gap:.1e}.")
    frame = pd.DataFrame({"How often": list(mix.mine.values()), "Lineup": map(", ".join, mix.mine)})
    table(frame, "lineup-mix", "How often to bring each lineup", ["How often"])
