"""The Predict tab: one opponent's class, turn and cards, and what follows from them."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.predictor.deck_guess import DeckGuess
from engine.predictor.forecasts import Forecast
from engine.predictor.model import ClassModel, Model
from engine.predictor.prediction import MOST_TURNS, Prediction, label_of
from pages._ui import charts
from pages._ui.predictor import hand
from pages._ui.predictor.games import Games
from pages._ui.predictor.tables import wrapped_table
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.text import counted, estimate, listed, plain, points
from pages._ui.widgets import lazy_tabs, table

_CHARTED_CARDS, _CHARTED_ARCHETYPES = 10, 5
_FEW_DECKS, _FEW_LISTS = 100, 10
_NOTABLE = 0.005


def show(games: Games, entered: Linked[Prediction]) -> None:
    model = games.model
    left, right = st.columns([5, 6], gap="medium")
    with left:
        own = entered.value.class_in(model)
        _ask(entered, model, own)
        result = entered.value.forecast(model)
        _answer(result, own, games.simulated)
        _archetypes(result)
    with right:
        lazy_tabs(
            "predictor_detail",
            {
                "Cards": lambda: _card_chart(result.cards),
                "Their hand": lambda: hand.show(result, entered),
                "Deck list": lambda: _deck(result.deck),
                "Table": lambda: _table(result, model, entered.value.seen),
            },
            in_url=True,
        )


def _ask(entered: Linked[Prediction], model: Model, own: ClassModel) -> None:
    with st.container(horizontal=True, wrap=False):
        control(
            st.selectbox,
            "Opponent's class",
            model.by_class,
            key="predictor_class",
            shows=own.hero_class,
            edit=lambda name: entered.change(entered.value.next_game(name)),
        )
        control(
            st.number_input,
            "After their turn",
            key="predictor_turn",
            shows=entered.value.turns_taken,
            edit=lambda turn: entered.change(entered.value.with_turn(turn)),
            min_value=0,
            max_value=MOST_TURNS,
            help="It follows from the cards until you set it.",
            width=140,
        )
    control(
        st.multiselect,
        "Cards they have played",
        entered.value.choices(own),
        key="predictor_seen",
        shows=entered.value.labels(),
        edit=lambda labels: entered.change(entered.value.with_labels(labels, own.hero_class)),
        placeholder="Type a card's name",
        help="If their Hero Power shows Baku or Genn, enter that card too.",
        accept_new_options=True,
        select_all=False,
        wrap=True,
    )
    with st.container(horizontal=True):
        entered.undo_button()
        new_game = entered.action(Prediction.next_game, own.hero_class)
        button("New game", new_game, key="predictor_new_game")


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
    kind = f"simulated {own.hero_class}" if simulated else own.hero_class
    sources = {f"{kind} deck": len(own.games), f"{kind} list": own.list_count}
    decks = listed(counted(count, noun) for noun, count in sources.items() if count)
    with st.container(border=True, gap="xsmall", key="predictor_answer"):
        st.markdown("\n\n".join(lines), anchors=False)
        st.caption(f"{reasons} Estimated from {decks}.")
    if result.ignored:
        st.info(
            f"No {own.hero_class} like this one is known to have "
            f"{plain(listed(result.ignored, 'or'))} in the deck, so that changes nothing here.",
            icon=":material/info:",
        )
    if len(own.games) < _FEW_DECKS and own.list_count < _FEW_LISTS:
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


def _deck(deck: DeckGuess) -> None:
    st.markdown(
        f"**A guess**, not their list: the {deck.size} likeliest cards for a "
        f"{plain(deck.archetype)} that has played these."
    )
    if deck.code:
        st.code(deck.code, language=None, wrap_lines=True)
        st.caption("Copy the code, then make a new deck in Hearthstone.")
    else:
        st.info(f"There is no deck code. {plain(deck.why_no_code)}", icon=":material/info:")
    rows = [
        ("?" if card.cost is None else card.cost, card.name, count)
        for card, count in deck.copies.items()
    ]
    frame = pd.DataFrame(rows, columns=["Cost", "Card", "Copies"])
    wrapped_table(frame, "deck-guess", "The guessed deck list, cheapest card first.", frame)


def _table(result: Forecast, model: Model, seen: tuple[str, ...]) -> None:
    cards = result.cards
    article = model.article_scores(result.deck.hero_class, seen)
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
    return list(map(label_of, cards["card"], cards["copy"]))


def _chance(chance: float) -> str:
    return estimate(chance, 0)
