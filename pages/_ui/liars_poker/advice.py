"""From your cards and the bid that you face: what to do, how often, and your win chance."""

from functools import partial
from html import escape

import plotly.graph_objects as go
import streamlit as st

from engine import InputError
from engine.liars_poker import advise
from engine.liars_poker.advice import Advice
from engine.liars_poker.bids import CHALLENGE
from engine.liars_poker.cards import rank_name
from engine.liars_poker.reading.bid_reader import read_bids
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rules import Rule
from engine.liars_poker.typed_position import TypedPosition
from pages._ui import background, charts, markup
from pages._ui.liars_poker import table
from pages._ui.liars_poker.inputs import Typed, line, pick_rule
from pages._ui.liars_poker.rank_charts import chance_chart, columns_by_rank
from pages._ui.liars_poker.words import instruction, move_name, sentence_case
from pages._ui.state import undo
from pages._ui.text import percent
from pages._ui.widgets import refuse, section

_MOST_CHARTED = 8
_LONG_SHOT = 0.05
_BELIEVED = 0.75


def show(typed: Typed) -> None:
    left, right = st.columns(2, gap="medium")
    advice = None
    with left:
        _ask(typed)
        try:
            advice = _show_answer(typed)
        except InputError as error:
            refuse(error)
            st.html(_ways_back(typed))
        pick_rule(typed)
    if advice:
        with right:
            chart(advice)


def answer(advice: Advice, *notes: str) -> str:
    chance = escape(percent(advice.win_chance, exact=_is_exact(advice)))
    is_mixed = advice.options[0].share < 1
    box = markup.answer(
        sentence_case(instruction(advice)),
        "Pick at random, so that they cannot read you." if is_mixed else "",
        f"Your win chance in this round: <b>{chance}</b>.",
        escape(_trust(advice)),
        *(f"<small>{escape(note)}</small>" for note in notes),
    )
    return f'<div class="mix">{box}</div>' if is_mixed else box


def chart(advice: Advice) -> None:
    inputs = advice.options, tuple(advice.they_hold.items()), _is_exact(advice)
    moves, cards = background.compute(
        "lp_charts", inputs, lambda: (_moves_chart(advice), _cards_chart(advice)), "", quick=True
    )
    section("How often to make each move")
    charts.show(*moves)
    section("What they may hold")
    charts.show(*cards)


def assumptions(advice: Advice) -> str:
    if advice.certain:
        return "Your cards rule that bid out, so the challenge is sure to win."
    skill = "strong" if advice.bounds.approximate else "near-perfect" if advice.gap else "perfect"
    if advice.unexpected:
        notes = [f"A {skill} opponent never bids this way, so it tells you nothing of their cards."]
        if advice.options[0].share < 1:
            notes.append("Mixing your moves stops it from paying off when it is honest.")
    else:
        notes = [f"{'Against' if advice.gap else 'Exact, against'} a {skill} opponent."]
    if advice.bounds.approximate:
        limits = advice.bounds.rounded(3)
        notes.append(
            "The advice is approximate: follow it and you win at least "
            f"{percent(limits.low)} of rounds like this, whatever they do. "
            f"Perfect play could promise at most {percent(limits.high)}."
        )
    if advice.off_course:
        notes.append("Your earlier bid was not the advised one; this is your best move now.")
    elif advice.improvised:
        notes.append("Here a raise looks better than the usual challenge.")
    if advice.suits_assumed:
        notes.append("Cards without a suit are taken to be of different suits.")
    return " ".join(notes)


def _trust(advice: Advice) -> str:
    """A warning where the advice believes a long shot, since people bluff more than a solver."""
    luck = advice.true_by_luck
    if luck is None or luck >= _LONG_SHOT:
        return ""
    challenge = next(option for option in advice.options if option.move is CHALLENGE)
    if challenge.share or 1 - challenge.win_chance < _BELIEVED:
        return ""
    return (
        f"That trusts their bid, which random cards make true {percent(luck)} of the time. "
        "If they often bluff, challenge."
    )


def _is_exact(advice: Advice) -> bool:
    return advice.certain or not advice.gap


def _ask(typed: Typed) -> None:
    with st.grid(2, min_column_width=150, gap=("xsmall", "small")):
        line(typed, "cards", "Your cards", "Such as As 10h")
        sizes = (1, 2, 3)
        typed.field(
            st.segmented_control, "Cards they hold", "theirs", sizes, required=True, width="stretch"
        )
        line(typed, "faced", "Bid you face", "None: you open")
        line(typed, "earlier", "Earlier bids, in order", "Such as 5 high, 9 high")


def _show_answer(typed: Typed) -> Advice | None:
    asked, advice = typed.value, None
    cards, bids = read_cards(asked.cards), read_bids(asked.bidding())
    if cards:
        advice = _advice(asked.cards, asked.bidding(), asked.theirs, asked.chosen_rule)
    st.html(
        table.hands(table.face_up(cards) or table.not_typed(1), table.face_down(asked.theirs))
        + table.bidding(bids, len(bids) % 2)
        + (
            answer(advice, assumptions(advice))
            if advice
            else markup.answer("Type your cards", "One to three, such as <b>Qs</b> or <b>A 10</b>.")
        )
        + _ways_back(typed)
    )
    return advice


def _ways_back(typed: Typed) -> str:
    new_hand = markup.button("New hand", typed.action("new hand", TypedPosition.with_nothing_asked))
    return markup.buttons([new_hand, *undo.buttons(typed, typed.view)])


def _advice(cards: str, bids: str, theirs: int, rule: Rule) -> Advice:
    work = partial(advise, cards, bids, theirs, rule=rule)
    return background.compute("lp_advice", (cards, bids, theirs, rule), work, "", quick=True)


def _moves_chart(advice: Advice) -> tuple[go.Figure, str]:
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
    return (
        charts.bars(names, shares, texts),
        "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)),
    )


def _cards_chart(advice: Advice) -> tuple[go.Figure, str]:
    likeliest = max(advice.they_hold, key=advice.they_hold.__getitem__)
    columns = columns_by_rank("They hold", advice.they_hold, charts.THEIRS)
    return (
        chance_chart(columns, title="Chance that they hold this rank", height=200),
        "The chance that they hold each rank. The likeliest is the "
        f"{rank_name(likeliest)}, at {percent(advice.they_hold[likeliest])}.",
    )
