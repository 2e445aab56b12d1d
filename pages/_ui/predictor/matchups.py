"""The matchup table of the archetypes that were found."""

import io
from dataclasses import replace

import pandas as pd
import streamlit as st

from engine.predictor.analysis.archetypes import decks_of, matchup_table
from engine.tabular.downloads import to_csv
from pages._ui import charts
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import rates
from pages._ui.state.controls import button
from pages._ui.state.visit import digest, this_visit
from pages._ui.widgets import table

_CHARTED = 8


def show(games: Games, decks: pd.DataFrame) -> None:
    everyone = decks_of(games.model)
    matchups = matchup_table(decks, everyone)
    if matchups.empty:
        st.info("No game has both decks and a result.", icon=":material/info:")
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
            "Brackets hold 95% intervals. Archetypes are judged from the cards played, which "
            "short games show few of."
        )


def _sending(games: Games, matchups: pd.DataFrame) -> None:
    sent: dict[str, str] = this_visit().keep("predictor_sent", dict)
    records = matchups[["deck", "opponent", "wins", "games"]]
    content = to_csv([records.columns, *records.itertuples(index=False)])

    def send() -> None:
        # Only this tap needs the other tool, which reads the table as it would any file.
        from engine.matches import read_matchups
        from engine.matches.workspace.model import sample_workspace
        from pages._ui.matches.open_workspace import OpenWorkspace

        editor = OpenWorkspace()
        counted = read_matchups(io.BytesIO(content))
        workspace = sample_workspace().with_loaded_table(counted, "My replays", games.simulated)
        editor.add(replace(workspace, name="From my replays"))
        if editor.unsaved_because:
            raise editor.unsaved_because
        sent[digest(content)] = editor.id

    if workspace := sent.get(digest(content)):
        label, icon = "Open the workspace with this table", ":material/swords:"
        st.page_link("conquest.py", label=label, icon=icon, query_params={"w": workspace})
    else:
        button("Send to a workspace", send, key="predictor_send", icon=":material/send:")
