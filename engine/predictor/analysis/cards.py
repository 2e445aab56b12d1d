"""How a deck did in the games in which each card was played, drawn or kept.

None of these is a cause: a card that is played late, or only when ahead, wins by being there.
"""

from collections.abc import Iterator, Mapping

import pandas as pd

from engine.hearthstone.cards import Card, find_card
from engine.predictor.analysis.archetypes import labelled_games
from engine.predictor.analysis.rates import win_rates
from engine.predictor.model import ClassModel
from engine.replays.formats.recordings import Recording
from engine.replays.games import ME

PLAYED, DRAWN, KEPT = "played", "drawn", "kept"


def draws_of(recordings: Mapping[int, Recording]) -> pd.DataFrame:
    """`game`, `card` and `when`: the cards of the recording player's deck, drawn or kept."""
    rows = [(number, *row) for number, game in recordings.items() for row in _draws(game)]
    table = pd.DataFrame(rows, columns=["game", "card", "when"]).drop_duplicates(ignore_index=True)
    return table.astype({"game": int, "card": str, "when": str})


def card_table(
    own: ClassModel, archetype: str, draws: pd.DataFrame, mine: bool | None
) -> pd.DataFrame:
    """`win_rates` by `card` and `when`, for the decks of one archetype, the most played first."""
    decks = labelled_games(own).reset_index(drop=True)
    wanted = decks["archetype"] == archetype
    if mine is not None:
        wanted &= (decks["player"] == ME) == mine
    games = own.games.where(wanted.to_numpy())
    names = pd.array([card.name for card in games.cards], dtype=str)
    won = games.games["won"].to_numpy()[games.game]
    played = pd.DataFrame({"card": names[games.card], "when": PLAYED, "won": won})
    held = draws.merge(games.games.loc[games.is_mine, ["game", "won"]], on="game")
    table = win_rates(pd.concat([played, held]), ["card", "when"])
    most = table.groupby("card")["games"].transform("max")
    return table.loc[most.sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


def _draws(game: Recording) -> Iterator[tuple[str, str]]:
    for entity, turn in game.view.drawn.items():
        card = find_card("", game.cards.get(entity, ""))
        if isinstance(card, Card) and game.dealt_to.get(entity) == game.recorder:
            yield card.name, DRAWN
            if turn == 0 and entity in game.view.offered:
                yield card.name, KEPT
