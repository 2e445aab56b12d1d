"""What to shield and ban, what the other choices cost, and the way into the live match."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.matches import Move, Solution
from engine.matches.lineups.pairings import named
from engine.matches.rules import Decks
from engine.matches.workspace.bans import Opening, expected_ban
from engine.matches.workspace.seat import Seat
from pages._ui import charts
from pages._ui.matches.certainty import interval_caption, match_certainty
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.playing.live_match import opponent_line, pick, pick_grid
from pages._ui.matches.wording import SHOWS_AS_ZERO, Choice, mix_in_words
from pages._ui.state.visit import digest
from pages._ui.text import counted, percent, plain, points
from pages._ui.widgets import lazy_tabs, table

_LARGEST_HEATMAP = 10


def ban_advice(editor: OpenWorkspace, solution: Solution) -> list[Choice]:
    """Draw the advice, and return the choices that it went through: the shield, then the ban."""
    player = editor.seat.player
    opponent_line(player)
    choices = [Choice.of(solution.decision(), player)]
    opening = Opening(editor.seat)
    if choices[0].verb == "shield":
        shield = choices[0]
        _headline(shield)
        opening = opening.then(_entered(editor.seat, shield, opening.suggestion(shield.decision)))
        position = solution.match.after(shield.decision.position, opening.moves[0])
        choices.append(Choice.of(solution.decision(position), player))

    ban = choices[-1]
    _headline(ban)
    label = "Match win chance after these shields" if opening.moves else "Match win chance"
    st.metric(label, percent(ban.decision.value))
    interval_caption(editor.seat, ban.decision.position)
    expected = _expected_ban(editor, ban)
    opening = opening.then(_entered(editor.seat, ban, opening.suggestion(ban.decision, expected)))
    first_game = solution.decision(solution.match.replay(opening.moves)[-1])
    st.markdown(f"Game 1, after these bans: {Choice.of(first_game, player).advice()}")

    if games := opening.games_at_stake:
        st.warning(
            "Other bans start a new match. "
            f"The one with {counted(games, 'game')} played goes to the history."
        )
    verb = "Back to" if opening.is_under_way else "Play"
    # Acted on here and not queued, since it takes the bans that this very run has read.
    label, icon = f"{verb} the match with these bans", ":material/arrow_forward:"
    if st.button(label, key="matches-play", type="primary", icon=icon):
        editor.change(opening.played())
        st.switch_page("conquest.py")
    return choices


def _headline(choice: Choice) -> None:
    decision = choice.decision
    st.header(
        f"{choice.verb.capitalize()} {plain(choice.mine[decision.my_likeliest])}", anchor=False
    )
    if len(decision.free_choices) == 1 < len(choice.mine):
        advice = "Do so every time."
    elif decision.free_choices:
        advice = choice.advice()
    else:
        advice = f"Best is a mix: {mix_in_words(choice.my_mix)}."
    st.markdown(f"{advice} {choice.forecast()}")


def _expected_ban(editor: OpenWorkspace, ban: Choice) -> Decks | None:
    """The ban that the coach expects of them, if any, with the best reply to it."""
    player = editor.seat.player
    expected = expected_ban(player, ban.decision)
    editor.control(
        st.selectbox,
        "Do you expect a certain ban?",
        [(), *ban.theirs],
        key=f"expected-{digest(player.pairing, ban.theirs)}",
        shows=expected or (),
        change=editor.seated(
            lambda seat, decks: seat.changed(expected_ban=named(decks, player.mine))
        ),
        format_func=lambda decks: ban.theirs.get(decks, "No, they ban well"),
        filter_mode=None,
    )
    if expected is None:
        return None
    reply = ban.decision.best_reply(expected)
    risk = (
        f"If they ban {plain(ban.theirs[reply.punished_by])} instead, "
        f"it costs {points(reply.risk, 2)}."
        if reply.risk > SHOWS_AS_ZERO
        else "It risks nothing."
    )
    st.markdown(
        f"Then ban **{plain(ban.mine[reply.option])}** for {percent(reply.value)}, "
        f"a gain of {points(reply.gain, 2)} on the advice above. {risk}"
    )
    return expected


def _entered(seat: Seat, choice: Choice, suggested: Move) -> Move:
    """What both players chose, starting from this suggestion."""
    grid = pick_grid(choice)

    def chosen(who: str, names: dict[Decks, str], decks: Decks) -> Decks:
        key = f"matches-{who}-{choice.verb}-{digest(seat.key, seat.player.pairing, names, decks)}"
        return pick(grid, f"{who} {choice.verb}", names, decks, key) or decks

    return Move(
        chosen("You", choice.mine, suggested.mine), chosen("They", choice.theirs, suggested.theirs)
    )


def ban_views(editor: OpenWorkspace, choices: list[Choice]) -> None:
    def drawn(choice: Choice) -> None:
        left, right = st.columns([3, 2], gap="medium")
        with left:
            _heatmap(choice)
        with right:
            _cost_chart(choice)

    def listed() -> None:
        for choice in choices:
            _cost_table(choice)

    views: dict[str, Callable[[], object]] = {
        f"{choice.verb.capitalize()}s": partial(drawn, choice) for choice in reversed(choices)
    }
    views["Table"] = listed
    views["Certainty"] = partial(match_certainty, editor, choices[-1])
    lazy_tabs("matches-ban-tab", views)


def _heatmap(choice: Choice) -> None:
    decision = choice.decision
    # With several bans there are dozens of options; keep the likeliest and the nearest misses.
    rows = sorted((decision.costs - decision.my_mix).argsort(kind="stable")[:_LARGEST_HEATMAP])
    against = decision.my_mix @ decision.payoffs - decision.their_mix
    columns = sorted(against.argsort(kind="stable")[: _LARGEST_HEATMAP - 2])
    payoffs = decision.payoffs[rows][:, columns]
    reach = max(float(abs(payoffs - decision.value).max()), 0.01)
    chart = charts.heatmap(
        payoffs,
        [choice.mine[decision.my_options[row]] for row in rows],
        [choice.theirs[decision.their_options[column]] for column in columns],
        [
            [percent(value, int(len(columns) < 6)).removesuffix("%") for value in row]
            for row in payoffs
        ],
        row_title=f"You {choice.verb}",
        column_title=f"They {choice.verb}",
        scale=charts.DIVERGING,
        span=(decision.value - reach, decision.value + reach),
    )
    extent = f"from {percent(payoffs.min())} to {percent(payoffs.max())}"
    charts.show(
        chart,
        f"Match win chance for each pair of {choice.verb}s, {extent}",
        f"matches-{choice.verb}-map",
    )
    cut = " Only the strongest choices are drawn." if payoffs.size < decision.payoffs.size else ""
    st.caption(
        f"Match win chance in percent. Blue is above {percent(decision.value)}, orange below.{cut}"
    )


def _cost_chart(choice: Choice) -> None:
    costs, names = choice.decision.costs, list(choice.mine.values())
    order = (costs - choice.decision.my_mix).argsort(kind="stable")[:_LARGEST_HEATMAP]
    texts = [points(cost, 2) for cost in costs[order]]
    chart = charts.bars([names[k] for k in order], costs[order], texts, charts.THEIRS)
    alt = f"What each {choice.verb} costs: up to {points(costs.max(), 2)}"
    charts.show(chart, alt, f"matches-{choice.verb}-costs")
    st.caption(f"What each {choice.verb} costs you, against an opponent who {choice.verb}s well.")


def _cost_table(choice: Choice) -> None:
    import pandas as pd

    decision = choice.decision
    frame = pd.DataFrame(
        {
            choice.verb.capitalize(): list(choice.mine.values()),
            "How often": decision.my_mix,
            "Cost in points": (100 * decision.costs).round(2),
            "If they foresee it": (100 * decision.risks).round(2),
        }
    ).sort_values(["Cost in points", "If they foresee it"])
    table(frame, f"{choice.verb}s", f"Each {choice.verb} with its share and cost", ["How often"])
