"""Tournament prep: which lineup to bring."""

import streamlit as st

from pages._ui.matches import answers, lineup_views, pairing_views
from pages._ui.matches.field_editor import deck_editor, field_editor, search_setup
from pages._ui.matches.frame import frame
from pages._ui.matches.open_workspace import open_workspace
from pages._ui.matches.table_editor import table_editor
from pages._ui.widgets import lazy_tabs, refusing

editor = open_workspace()
answer, details = frame(
    editor,
    "Tournament prep",
    beside=[search_setup, deck_editor],
    below=[field_editor, table_editor],
)

with answer, refusing():
    workspace = editor.workspace
    if workspace.field is None:
        st.info("Describe the field below to rank your lineups against it.")
        lineup_views.unknown_field(workspace)
    else:
        field = answers.field_shares(workspace, workspace.field)
        ranking = answers.ranking(workspace, field, editor.bookmark.value.lineup)
        lineup_views.best_lineup(workspace, ranking, field)
        with details:
            rank = pairing_views.choose_lineup(editor, ranking)
            lazy_tabs(
                "matches-tournament-tab",
                {
                    "Pairings": lambda: pairing_views.lineup_report(editor, ranking, rank, field),
                    "Record": lambda: pairing_views.records(editor, ranking, rank),
                    "Ranking": lambda: lineup_views.ranking_table(ranking),
                    "Certainty": lambda: lineup_views.lineup_certainty(
                        editor, ranking, rank, field
                    ),
                    "No field": lambda: lineup_views.unknown_field(workspace),
                },
            )

st.expander("How it works").markdown(
    "Every legal lineup plays every lineup of the field, with shields, bans and picks solved "
    "exactly, and the results are averaged by the field's weights. From deck popularity, a lineup "
    "is as likely as the product of its decks' shares; past 500 lineups, an evenly spaced sample "
    "of 500 stands in for the field. With too many lineups to solve, those with the best decks "
    "race against growing samples of the field, and the finalists are solved against all of it."
)
