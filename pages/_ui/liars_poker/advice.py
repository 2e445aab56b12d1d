"""My cards and the bid that I face: what to do, how often, and my win chance."""

import streamlit as st

from engine.liars_poker import advise, solve_final_round
from engine.liars_poker.advice import Advice
from engine.liars_poker.cards import rank_name
from engine.liars_poker.reading.bid_reader import read_bids
from engine.liars_poker.reading.card_reader import read_cards
from pages._ui import charts
from pages._ui.liars_poker.inputs import Typed, line, pick_rule
from pages._ui.liars_poker.rank_charts import (
    chance_chart,
    columns_by_rank,
)
from pages._ui.liars_poker.words import (
    between,
    exactly,
    instruction,
    move_name,
    sentence_case,
    shown,
    told,
)
from pages._ui.text import percent, points
from pages._ui.widgets import refusing, section

_MOST_CHARTED = 8


def show(typed: Typed) -> None:
    _ask(typed)
    asked = typed.value
    with refusing():
        cards, bids = read_cards(asked.cards), read_bids(asked.bidding())
        advice = advise(asked.cards, asked.bidding(), asked.theirs, rule=asked.chosen_rule)
        st.caption(f"You hold **{shown(cards)}**. {told(bids, len(bids) % 2)}")
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{sentence_case(instruction(advice))}.**")
            st.metric("Your win chance", win_chance(advice))
            st.caption(assumptions(advice))
        chart(advice)
    pick_rule(typed)
    st.caption(
        "With one card each and exact hands, the opener wins "
        f"**{exactly(solve_final_round().value)}**. The Strategy tab shows how."
    )


def win_chance(advice: Advice) -> str:
    return percent(advice.win_chance, exact=_is_exact(advice))


def chart(advice: Advice) -> None:
    grid = st.grid(2, min_column_width=320, gap="medium")
    with grid.container():
        _chart_moves(advice)
    with grid.container():
        _chart_their_cards(advice)


def _is_exact(advice: Advice) -> bool:
    return advice.certain or not advice.gap


def _ask(typed: Typed) -> None:
    with st.grid(4, min_column_width=150, gap=("xsmall", "small")):
        line(typed, "cards", "Your cards", "As 10h")
        typed.field(
            st.segmented_control, "Their cards", "theirs", (1, 2, 3), required=True, width="stretch"
        )
        line(typed, "faced", "Bid you face", "None: you open")
        help = "Both players' bids before that one, in order: “9 high; queen high”."
        line(typed, "earlier", "Earlier bids", "None", help)


def assumptions(advice: Advice) -> str:
    if advice.certain:
        return "Your cards rule that bid out, so the challenge is sure to win."
    opponent = "the solver" if advice.bounds.approximate else "a perfect opponent"
    if advice.unexpected:
        notes = [
            f"{sentence_case(opponent)} never bids this way, so it is taken to reveal nothing."
        ]
        if advice.options[0].share < 1:
            notes.append("The mix stops the bid from paying off when it is honest.")
    else:
        notes = [f"Against {opponent}."]
    if advice.bounds.approximate:
        notes.append(
            f"**Approximate:** best play in your seat wins {between(advice.bounds)} "
            "of such rounds, and this strategy is proved to reach the lower figure."
        )
    else:
        notes.append(
            f"The round is solved to within {points(advice.gap, 2)}." if advice.gap else "Exact."
        )
    if advice.off_course:
        notes.append("Your earlier bidding left the solved strategy; this is your best move now.")
    elif advice.improvised:
        notes.append("This is your best move as things look; the strategy would just challenge.")
    if advice.suits_assumed:
        notes.append("Cards without a suit are taken to be of different suits.")
    return " ".join(notes)


def _chart_moves(advice: Advice) -> None:
    section("How often to make each move")
    options, rare = advice.options[:_MOST_CHARTED], advice.options[_MOST_CHARTED:]
    names = [sentence_case(move_name(option.move)) for option in options]
    shares = [option.share for option in options]
    exact = _is_exact(advice)
    texts = [
        f"{percent(o.share, 0)} · wins {percent(o.win_chance, 0, exact=exact)}" for o in options
    ]
    if rare_share := sum(option.share for option in rare):
        names.append("Rarer moves")
        shares.append(rare_share)
        texts.append(percent(rare_share, 0))
    charts.show(
        charts.bars(names, shares, texts),
        "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)),
    )


def _chart_their_cards(advice: Advice) -> None:
    section("What they may hold")
    likeliest = max(advice.they_hold, key=advice.they_hold.__getitem__)
    columns = columns_by_rank("They hold", advice.they_hold, charts.THEIRS)
    charts.show(
        chance_chart(columns, title="Chance that they hold this rank", height=200),
        "The chance that the opponent holds each rank. The likeliest is the "
        f"{rank_name(likeliest)}, at {percent(advice.they_hold[likeliest])}.",
    )
