"""The Predict tab: one opponent's class, turn and cards, and what follows from them."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.hearthstone.cards import MOST_MANA
from engine.predictor import forecast
from engine.predictor.deck_guess import DeckGuess
from engine.predictor.forecasts import Forecast
from engine.predictor.model import ClassModel
from pages._ui import charts
from pages._ui.predictor.replays import Games
from pages._ui.predictor.tables import wrapped_table
from pages._ui.text import counted, estimate, listed, plain, points
from pages._ui.widgets import lazy_tabs, table

_SECOND = " (2nd)"
_EXAMPLE_CLASS, _EXAMPLE_SEEN = "Mage", ["Doomsayer", "Arcane Intellect"]
_CHARTED_CARDS, _CHARTED_ARCHETYPES = 10, 5
_FEW_DECKS = 100
_NOTABLE = 0.005


def show(games: Games) -> None:
    left, right = st.columns([5, 6], gap="medium")
    with left:
        own, seen, turn = _ask(games)
        result = forecast(games.library.model, own.hero_class, seen, turn)
        _answer(result, own, games.simulated)
        _archetypes(result)
    with right:
        lazy_tabs(
            "predictor_detail",
            {
                "Cards": lambda: _card_chart(result.cards),
                "Next turn": lambda: _next_turn(result),
                "Deck list": lambda: _deck(result.deck),
                "Table": lambda: _table(result, games, seen),
            },
        )


def _ask(games: Games) -> tuple[ClassModel, list[str], int]:
    models = games.library.model.by_class
    usual = _EXAMPLE_CLASS if games.simulated else max(models, key=lambda c: len(models[c].games))
    with st.container(horizontal=True, wrap=False):
        hero_class = st.selectbox(
            "Opponent's class",
            list(models),
            index=list(models).index(usual),
            key=f"predictor_class_{games.number}",
            persist_state="session",
        )
        turn = st.number_input(
            "After their turn", 0, 45, 4, key="predictor_turn", persist_state="session", width=140
        )
    own, key = models[hero_class], f"predictor_seen_{games.number}_{hero_class}"
    example = _EXAMPLE_SEEN if games.simulated and hero_class == usual else []
    chosen = st.session_state.get(key, example)
    cards = own.games.cards
    seconds = [
        card.name + _SECOND for card in cards if card.name in chosen and card.most_copies > 1
    ]
    seen = st.multiselect(
        "Cards they have played",
        [*(card.name for card in cards), *seconds],
        example,
        key=key,
        placeholder="Type a card's name",
        accept_new_options=True,
        select_all=False,
        wrap=True,
        persist_state="session",
    )
    return own, [name.removesuffix(_SECOND) for name in seen], turn


def _answer(result: Forecast, own: ClassModel, simulated: bool) -> None:
    archetype, chance = result.archetypes.iloc[0]
    lines = [f"## {plain(archetype)}: {_chance(chance)}"]
    if len(result.cards):
        best = result.cards.iloc[0]
        lines.append(
            f"Expect **{plain(_names(result.cards.head(1))[0])}**: "
            f"{_chance(best['played_later'])} to be played later, "
            f"{_chance(best['in_deck'])} to be in the deck."
        )
    reasons = _reasons(result.evidence)
    if result.evidence.empty and result.turn:
        reasons = f"No card by turn {result.turn} is itself a clue; set turn 0 for the start."
    decks = counted(len(own.games), f"{'simulated ' * simulated}{own.hero_class} deck")
    with st.container(border=True, gap="xsmall", key="predictor_answer"):
        st.markdown("\n\n".join(lines), anchors=False)
        st.caption(f"{reasons} Estimated from {decks}.")
    if result.ignored:
        st.info(
            f"No {own.hero_class} in these games had {plain(listed(result.ignored, 'or'))} in the "
            "deck, so that changes nothing here.",
            icon=":material/info:",
        )
    if len(own.games) < _FEW_DECKS:
        st.warning(f"With only {decks} to learn from, this is rough.", icon=":material/warning:")


def _reasons(evidence: pd.DataFrame) -> str:
    def cite(rows: pd.DataFrame) -> str:
        return ", ".join(
            f"{plain(card)} ({points(pull, 0, signed=True)})" for card, pull in rows.to_numpy()
        )

    favouring = cite(evidence[evidence["pull"] > _NOTABLE].head(3))
    against = cite(evidence[evidence["pull"] < -_NOTABLE].tail(1))
    return " ".join(
        f"{lead}: {cards}."
        for lead, cards in (("For it", favouring), ("Against", against))
        if cards
    )


def _archetypes(result: Forecast) -> None:
    top = result.archetypes.head(_CHARTED_ARCHETYPES)
    names, texts = top["archetype"].tolist(), [_chance(chance) for chance in top["chance"]]
    said = ", ".join(f"{name} {text}" for name, text in zip(names, texts, strict=True))
    chart = charts.bars(names, top["chance"], texts, charts.THEIRS, most=1)
    charts.show(chart, f"The chance of each archetype: {said}.", "predictor_archetypes")


def _card_chart(cards: pd.DataFrame) -> None:
    top = cards.head(_CHARTED_CARDS)
    if top.empty:
        st.info("No card in these games is left to predict.", icon=":material/info:")
        return
    names = _names(top)
    because = [f"<br>Raised most by {charts.label(c, 40)}" if c else "" for c in top["because"]]
    bars = [
        go.Bar(
            name=label,
            x=top[column].to_numpy(),
            orientation="h",
            marker_color=color,
            text=[_chance(chance) for chance in top[column]],
            textposition="outside",
            constraintext="none",
            cliponaxis=False,
            hovertext=because,
            hovertemplate=f"{label}: %{{text}}%{{hovertext}}<extra></extra>",
        )
        for label, column, color in (
            ("Played later", "played_later", charts.THEIRS),
            ("In the deck", "in_deck", charts.NEUTRAL),
        )
    ]
    chart = charts.figure(
        *bars,
        height=50 + 44 * len(top),
        bargap=0.25,
        xaxis={"visible": False, "range": [0, 1.2]},
        yaxis={
            "tickvals": list(range(len(top))),
            "ticktext": [charts.label(name, 18) for name in names],
            "autorange": "reversed",
        },
    )
    said = ", ".join(f"{n} {_chance(p)}" for n, p in zip(names, top["played_later"], strict=True))
    charts.show(chart, f"The cards likeliest to be played later: {said}.", "predictor_cards")


def _next_turn(result: Forecast) -> None:
    mana = st.number_input(
        "Their mana next turn",
        0,
        2 * MOST_MANA,
        result.mana_next_turn,
        help="Add one for The Coin, and allow for Overload or extra crystals.",
        key=f"predictor_mana_{result.turn}",
        width=180,
    )
    st.caption("What they can afford at today's costs. The chances are for the rest of the game.")
    _card_chart(result.affordable(mana))


def _deck(deck: DeckGuess) -> None:
    st.markdown(
        f"**A guess**, not their list: the {deck.size} likeliest cards for a "
        f"{plain(deck.archetype)} that has played these."
    )
    st.code(deck.code, language=None, wrap_lines=True)
    st.caption("Copy the code, then make a new deck in Hearthstone.")
    if deck.left_out:
        st.warning(f"The code leaves out {plain(listed(deck.left_out))}: not in the card table.")
    rows = [
        ("?" if card.cost is None else card.cost, card.name, count)
        for card, count in deck.copies.items()
    ]
    frame = pd.DataFrame(rows, columns=["Cost", "Card", "Copies"])
    wrapped_table(frame, "deck-guess", "The guessed deck list, cheapest card first.", frame)


def _table(result: Forecast, games: Games, seen: list[str]) -> None:
    cards = result.cards
    article = games.library.model.article_scores(result.deck.hero_class, seen)
    frame = pd.DataFrame(
        {
            "Card": _names(cards),
            "Played later": cards["played_later"],
            "In the deck": cards["in_deck"],
            "Cost": cards["cost"],
            "Raised most by": cards["because"],
            "Article's score": cards["card"].map(article.set_index("card")["share"]),
        }
    )
    chances = ["Played later", "In the deck", "Article's score"]
    table(frame, "prediction", "Every card's chances, likeliest first.", chances, written=estimate)


def _names(cards: pd.DataFrame) -> list[str]:
    return [name + _SECOND * (copy == 2) for name, copy in cards[["card", "copy"]].to_numpy()]


def _chance(chance: float) -> str:
    return estimate(chance, 0)
