"""Ban advisor: what to ban, and what the other bans cost."""

import streamlit as st

from pages._ui.matches import answers
from pages._ui.matches.frame import frame, method
from pages._ui.matches.open_workspace import open_workspace
from pages._ui.matches.playing.ban_advice import ban_advice
from pages._ui.matches.playing.ban_views import ban_views
from pages._ui.matches.playing.history import history
from pages._ui.matches.rates.table_editor import table_editor
from pages._ui.matches.setup import match_setup
from pages._ui.widgets import refusing

editor = open_workspace()
answer, details = frame(editor, "Ban advisor", beside=[match_setup], below=[table_editor, history])

with answer, refusing():
    if editor.seat.terms.rules.bans:
        choices = ban_advice(editor, answers.solution(editor.seat))
        with details:
            ban_views(editor, choices)
    else:
        st.info("This format has no bans. Choose one with a ban, or go straight to the match.")
        st.page_link("conquest.py", icon=":material/swords:")

method(
    "Every pair of bans leaves a smaller match, which is solved exactly. Both players ban at once, "
    "so those win chances form a zero-sum game, and the advice is its equilibrium. Where that is a "
    "mix, any ban in it is as good as another until the opponent can predict you. Shields are the "
    "same kind of game, one step earlier."
)
