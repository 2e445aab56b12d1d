"""Conquest lineup editor: the match win chance, and what to queue now."""

from pages._ui.matches import answers
from pages._ui.matches.certainty import match_certainty
from pages._ui.matches.frame import frame, method
from pages._ui.matches.open_workspace import open_workspace
from pages._ui.matches.playing import match_views
from pages._ui.matches.playing.history import history
from pages._ui.matches.playing.live_match import live_match
from pages._ui.matches.rates.heatmap import rates_heatmap
from pages._ui.matches.rates.table_editor import table_editor
from pages._ui.matches.setup import match_setup
from pages._ui.matches.wording import Choice
from pages._ui.widgets import lazy_tabs, refusing

editor = open_workspace()
answer, details = frame(
    editor, "Conquest lineup editor", beside=[match_setup], below=[table_editor, history]
)

with answer, refusing():
    seat = editor.seat
    solution = answers.solution(seat)
    positions = solution.match.replay(seat.player.moves)
    live_match(editor, solution, positions)

    now = positions[0] if positions[-1].phase == "over" else positions[-1]
    with details:
        lazy_tabs(
            "matches-editor-tab",
            {
                "Matchups": lambda: rates_heatmap(seat, seat.player.mine, seat.player.theirs),
                "Scores": lambda: match_views.final_scores(seat.player, solution, positions[-1]),
                "Strategy": lambda: match_views.strategy_table(seat.player, solution, now),
                "Habits": lambda: match_views.habits(solution),
                "Certainty": lambda: match_certainty(
                    editor, Choice.of(solution.decision(now), seat.player)
                ),
            },
        )
        method(
            "Both players pick at once, so each moment of a match is a small zero-sum game whose "
            "payoffs are the win chances of the moments that follow. Solving them from the last "
            "game back gives the mix of picks that no opponent can exploit; in a tie, the most "
            "even one is shown. Games are independent, and both players know the win rates. As "
            "a check, the best counter to the advice is worked out too: here it gains "
            f"{100 * solution.gap:.6f} points."
            "\n\nThe analysis follows the Conquest vignette of the R package "
            "naturewillconfess/hearthstone."
        )
