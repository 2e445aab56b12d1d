"""A solved match from several sides: its matchups, final scores, every state, and habits."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import streamlit as st

from engine.matches import Position, Solution
from engine.matches.lineups.field import Lineup
from engine.matches.lineups.pairings import named
from engine.matches.rules import Decks
from engine.matches.solver.matrix_games import Floats
from engine.matches.workspace.roster import Player
from engine.matches.workspace.seat import Seat
from pages._ui import charts
from pages._ui.matches.rates.layer_views import sources_in_words, sources_table
from pages._ui.matches.wording import likeliest_first, mix_in_brief
from pages._ui.text import percent, points
from pages._ui.widgets import table

if TYPE_CHECKING:
    import pandas as pd

_STATES_SHOWN = 2_000


def matchup_heatmap(seat: Seat) -> None:
    workspace, pairing = seat.workspace, seat.pairing
    texts = [
        [f"{100 * rate:.0f}{'?' if missing else ''}" for rate, missing in zip(*row, strict=True)]
        for row in zip(pairing.winrates, pairing.missing, strict=True)
    ]
    chart = charts.heatmap(
        pairing.winrates,
        pairing.mine,
        pairing.theirs,
        texts,
        row_title="My deck",
        column_title="Their deck",
        scale=charts.DIVERGING,
        span=(0.25, 0.75),
    )
    chart.data[0].hovertext = [
        ["<br>".join(charts.label(line, 48, 3) for line in lines) or "No data" for lines in row]
        for row in sources_in_words(workspace, pairing.mine, pairing.theirs)
    ]
    low, high = percent(pairing.winrates.min()), percent(pairing.winrates.max())
    charts.show(chart, f"My decks' win rates against theirs, from {low} to {high}", "matches-rates")
    remarks = {
        "Your chance to win one game, in percent. Blue favours you, orange them.": True,
        "A question mark means no data.": pairing.missing.any(),
        "Your skill adjustments are included.": any(map(seat.player.skill.get, pairing.mine)),
        "Thin cells are pulled toward even.": workspace.shrink,
    }
    st.caption(" ".join(remark for remark, applies in remarks.items() if applies))
    if len(workspace.layers) > 1 or workspace.stand_ins:
        with st.expander("Where each win rate comes from"):
            sources_table(workspace, pairing.mine, pairing.theirs)


def final_scores(player: Player, solution: Solution, position: Position) -> None:
    if position.phase == "over":
        (wins, losses), chance = player.score, solution.final_scores()[player.score]
        st.markdown(
            f"The match ended **{wins}–{losses}**. Before it began, that score had a chance of "
            f"{percent(chance)}, and a win {percent(solution.value)}."
        )
        return
    chances = solution.final_scores(position)
    needed = solution.match.wins_needed[0]
    names = [f"{'Win' if wins == needed else 'Lose'} {wins}–{losses}" for wins, losses in chances]
    texts = list(map(percent, chances.values()))
    colors = [charts.MINE if wins == needed else charts.THEIRS for wins, _ in chances]
    alt = "Final scores: " + ", ".join(map(" ".join, zip(names, texts, strict=True)))
    charts.show(charts.bars(names, list(chances.values()), texts, colors), alt)
    st.caption("The exact chance of each final score from here, when both play their mixes.")


def strategy_table(player: Player, solution: Solution, position: Position) -> None:
    def frame(ahead_of: Position, most: int | None = None) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(islice(_strategy_rows(player, solution, ahead_of), most))

    shown = frame(position, _STATES_SHOWN)
    part = f"The first {_STATES_SHOWN:,} states" if len(shown) == _STATES_SHOWN else "The states"
    st.caption(f"{part} with the decks still in play. The download has every state of the match.")
    table(
        shown,
        "strategy",
        "Both pick mixes in each state",
        ["Win chance"],
        whole=lambda: frame(solution.match.start),
    )


def _strategy_rows(
    player: Player, solution: Solution, ahead_of: Position
) -> Iterator[dict[str, object]]:
    mine, theirs = set(ahead_of.mine), set(ahead_of.theirs)
    for state, value, my_mix, their_mix in solution.states():
        if mine.issuperset(state.mine) and theirs.issuperset(state.theirs):
            my_options, their_options = solution.match.options(state)
            wins, losses = solution.match.score(len(state.mine), len(state.theirs))
            yield {
                "Score": f"{wins}–{losses}",
                "My decks left": ", ".join(named(state.mine, player.mine)),
                "Their decks left": ", ".join(named(state.theirs, player.theirs)),
                "Win chance": value,
                "I queue": _picks(player.mine, my_options, my_mix),
                "They queue": _picks(player.theirs, their_options, their_mix),
            }


def _picks(lineup: Lineup, options: list[Decks], mix: Floats) -> str:
    return mix_in_brief(likeliest_first([lineup[deck] for (deck,) in options], mix))


def habits(solution: Solution) -> None:
    costs = solution.habit_costs()
    names = ["Queue at random", "Always queue the best deck"]
    lost = [costs["uniform"], costs["best_deck"]]
    texts = [points(cost, 2) for cost in lost]
    alt = f"Queuing at random costs {texts[0]}, and always queuing the best deck {texts[1]}"
    charts.show(charts.bars(names, lost, texts, charts.THEIRS), alt)
    st.caption(
        "Match win chance lost over the whole match, if they know your habit. The best deck is the "
        "one with the highest average win rate against their decks left. As a rule the exact mix "
        "matters little: be unpredictable, and spend your effort on the lineup and the ban."
    )
