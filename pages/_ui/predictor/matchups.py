"""The matchup table of the archetypes that were found."""

import io

import pandas as pd
import streamlit as st

from engine.predictor.analysis.archetypes import decks_of, matchup_table
from engine.tabular.downloads import to_csv
from pages._ui import charts
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import rates
from pages._ui.state import owner
from pages._ui.state.controls import button
from pages._ui.state.visit import this_visit
from pages._ui.widgets import table

_CHARTED = 8
_LAYER, _TARGET = "Your replays", "predictor_workspace"


def show(games: Games, decks: pd.DataFrame) -> None:
    everyone = decks_of(games.model)
    matchups = matchup_table(decks, everyone)
    if matchups.empty:
        st.info("None of these games has both decks and a result.", icon=":material/info:")
        return
    rows, columns = (
        matchups.groupby(seat)["games"].sum().nlargest(_CHARTED).index.tolist()
        for seat in ("deck", "opponent")
    )
    cells = matchups.assign(text=rates(matchups, "win_rate", "games"))
    values, texts = (
        cells.pivot(index="deck", columns="opponent", values=name).loc[rows, columns]
        for name in ("win_rate", "text")
    )
    chart = charts.heatmap(
        values.to_numpy(float),
        rows,
        columns,
        texts.fillna("").to_numpy().tolist(),
        row_title="Deck",
        column_title="Against",
        scale=charts.DIVERGING,
        span=(0.25, 0.75),
        write_cells=False,
        labelled=charts.deck_label,
    )
    left, right = st.columns(2, gap="medium")
    with left:
        charts.show(chart, "Win rates between the commonest archetypes. The table has them all.")
        st.caption("Blue favours the deck on the left, and orange its opponent.")
        _sending(games, matchups)
    with right:
        shown = cells[["deck", "opponent", "text"]].set_axis(["Deck", "Against", "Won"], axis=1)
        alt = "Each matchup's win rate, 95% interval and games."
        table(shown, "archetype-matchups", alt, whole=lambda: matchups)
        st.caption(
            "Brackets hold the likely range (95%). A deck is named from the cards played, so a "
            "short game may be misnamed."
        )


def _sending(games: Games, matchups: pd.DataFrame) -> None:
    # Only this view needs the other tool, which reads the table as it would any file.
    from engine.matches import read_matchups
    from engine.matches.workspace.document import WORKSPACE
    from engine.matches.workspace.editor import Editor, add_layer

    shelf, records = owner.shelf(WORKSPACE), matchups[["deck", "opponent", "wins", "games"]]
    # A select box tells its options apart by their labels, so each gets a number.
    saved = {} if games.simulated else shelf.names()
    names = {key: f"{number}. {name}" for number, (key, name) in enumerate(saved.items(), 1)}
    names[""] = "A new workspace"
    sent = this_visit().keep("predictor_sent", list[str])

    def send(workspace: str) -> None:
        content = to_csv([records.columns, *records.itertuples(index=False)])
        counted = read_matchups(io.BytesIO(content))
        editor = Editor(shelf, this_visit().tab)
        sent[:] = [add_layer(editor, workspace, _LAYER, counted, games.simulated)]

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "For lineups and bans in", names, format_func=names.__getitem__, key=_TARGET, width=240
        )
        button("Use these win rates", send, key="predictor_send", fields=[_TARGET])
    for workspace in sent:
        label = f"Added as “{_LAYER}”. Open the workspace"
        st.page_link("conquest.py", label=label, query_params={"w": workspace})
