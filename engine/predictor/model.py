"""The archetype mixture: fitting it, and asking it about one opponent.

Each class has its own model. `clusters` sorts its games into kinds of deck; `timelines` says what
each kind has shown by each turn and plays later; `contents` says what it holds. The cards seen so
far give each kind a chance, by Bayes' rule, and every answer is an average over the kinds.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from engine.errors import InputError, quoted
from engine.hearthstone.cards import Card, find_card, spelling_key
from engine.hearthstone.classes import find_class
from engine.predictor.counting_methods import CUTOFF, Counts, shares
from engine.predictor.histories import Floats, Histories, Integers, histories_of
from engine.predictor.mixture.archetypes import Archetypes, name_archetypes
from engine.predictor.mixture.calibration import Calibration, calibrate
from engine.predictor.mixture.clusters import find_clusters
from engine.predictor.mixture.contents import Contents, fit_contents
from engine.predictor.mixture.timelines import Timelines, fit_timelines
from engine.progress import Progress, silent, stage
from engine.replays import Replays

_MOST_FITTED_GAMES = 6_000  # for each class; more add nothing that could be measured


@dataclass(frozen=True, eq=False)
class ClassModel:
    hero_class: str
    games: Histories
    timelines: Timelines
    contents: Contents
    archetypes: Archetypes
    calibration: Calibration

    def chances(
        self, seen: Integers, turn: int, belief: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """For each row of copies seen and each card: the chance that one more copy is played
        later, and that the deck has one more."""
        belief = self.timelines.belief(seen, turn) if belief is None else belief
        later = self.calibration(self.timelines.played_later(belief, seen, turn), seen, turn)
        in_deck = np.maximum(self.contents.in_deck(self.timelines, belief, seen, turn), later)
        possible = seen < 1 + self.games.may_repeat
        return later * possible, in_deck * possible

    def tally(self, names: Iterable[str]) -> tuple[Integers, tuple[str, ...]]:
        """One row of copies seen, and the names that are no evidence."""
        columns = {_key(card.name, card): column for column, card in enumerate(self.games.cards)}
        seen, ignored = np.zeros((1, len(columns)), dtype=np.int8), []
        for name, count in Counter([names] if isinstance(names, str) else map(str, names)).items():
            column = columns.get(_key(name, find_card(name)))
            if column is None:
                ignored.append(name)
            else:
                most = self.games.cards[column].most_copies
                seen[0, column] = min(int(seen[0, column]) + count, most)
        return seen, tuple(ignored)


@dataclass(frozen=True, eq=False)
class Model:
    by_class: Mapping[str, ClassModel]

    def predict(self, hero_class: str, seen: Iterable[str], turn: int) -> pd.DataFrame:
        """`card`, `played_later` and `in_deck` for each unseen card, likeliest to be played first.

        `seen` holds the cards played up to the end of the opponent's `turn`, a second copy as a
        second entry. The Coin, tokens and names that this class never played are passed over.
        """
        model = self.of_class(hero_class)
        copies, _ = model.tally(seen)
        later, in_deck = model.chances(copies, checked_turn(turn))
        table = pd.DataFrame(
            {"card": _names(model), "played_later": later[0], "in_deck": in_deck[0]}
        )
        return ranked(table[copies[0] == 0], "played_later")

    def article_scores(
        self, hero_class: str, seen: Iterable[str], *, triples: bool = False, cutoff: int = CUTOFF
    ) -> pd.DataFrame:
        """`card`, `count` and `share` by the article's bags of pairs or triples, highest first."""
        model = self.of_class(hero_class)
        counts = Counts(model.games)
        scores = (counts.triples if triples else counts.pairs)(model.tally(seen)[0], cutoff)[0]
        table = pd.DataFrame(
            {
                "card": _names(model),
                "count": scores.astype(int),
                "share": shares(scores.astype(float)),
            }
        )
        return ranked(table[scores > 0], "count")

    def of_class(self, name: str) -> ClassModel:
        hero_class = find_class(str(name))
        if hero_class is None or hero_class not in self.by_class:
            raise InputError(
                f"The replays have no cards played by {quoted(name)}; "
                f"choose from {', '.join(self.by_class)}."
            )
        return self.by_class[hero_class]


def fit(replays: Replays, progress: Progress = silent) -> Model:
    """The default model. The same games give the same model, in whatever order they come."""
    classes = {name: histories_of(replays, name) for name in sorted(replays.class_counts())}
    recent = {name: games.latest(_MOST_FITTED_GAMES) for name, games in classes.items()}
    recent = {name: games for name, games in recent.items() if len(games.card)}
    if not recent:
        raise InputError(
            "These games show no card from any deck, only The Coin, hero powers, tokens or other "
            "classes' cards. Add games that went on longer, and check the class column."
        )
    calibration = calibrate(list(recent.values()), stage(progress, 0.1, 0.6))
    models = {}
    for position, (name, games) in enumerate(recent.items()):
        progress(0.6 + 0.4 * position / len(recent))
        clusters = find_clusters(games)
        everyone = clusters.membership(classes[name])
        membership = everyone[-len(games) :]
        models[name] = ClassModel(
            name,
            classes[name],
            fit_timelines(games, membership),
            fit_contents(games, membership),
            name_archetypes(classes[name], everyone, clusters.labels, name),
            calibration,
        )
    return Model(models)


def checked_turn(turn: float) -> int:
    if not isinstance(turn, Real) or not turn >= 0 or turn % 1:
        raise InputError(f"The turn must be a whole number from 0 up, not {quoted(turn)}.")
    return int(turn)


def ranked(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.sort_values(column, ascending=False, kind="stable", ignore_index=True)


def _key(name: str, card: object) -> str:
    return card.name if isinstance(card, Card) and card.cost is not None else spelling_key(name)


def _names(model: ClassModel) -> list[str]:
    return [card.name for card in model.games.cards]
