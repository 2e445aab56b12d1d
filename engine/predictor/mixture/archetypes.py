"""From the model's many kinds of deck to the few archetypes that players would name.

Kinds that play much the same cards are merged. Where the file labels enough of a group's games,
its kinds take those labels, in the proportions found; any other group is named after its
signature cards.
"""

from dataclasses import dataclass

import numpy as np

from engine.predictor.histories import Floats, Histories, Integers
from engine.predictor.mixture.clusters import STARTS, labelled

_SAME_ARCHETYPE_COSINE = 0.78  # between two groups' plays
_LABELLED_ENOUGH = 0.25
_SMALLEST_NAMED_SHARE = 0.02
_CARDS_IN_A_NAME = 2
_OWN_LABEL_WEIGHT = 2 * STARTS  # outweighs all the starts together
_RARE_RATE = 1e-3
_POPULARITY_BONUS = 0.01  # ranks the cards of a group that is the whole class
_NO_PLAYS = 1e-9


@dataclass(frozen=True, eq=False)
class Archetypes:
    names: tuple[str, ...]
    of_kind: Floats
    """Kinds by archetypes; each row sums to 1."""
    of_game: Integers
    """Each game's own label, or else its likeliest archetype."""


def name_archetypes(
    games: Histories, membership: Floats, labels: tuple[str, ...], hero_class: str
) -> Archetypes:
    played, marks = games.matrix(), labelled(games, labels)
    plays, sizes = (played.T @ membership).T, membership.sum(axis=0)
    votes = (marks.T @ membership).T
    overall = played.sum(axis=0) / len(games)

    groups = _merge(plays)
    names = list(labels)
    of_kind = np.zeros((len(sizes), len(labels) + len(groups)))
    for group in groups:
        size, group_votes = sizes[group].sum(), votes[group].sum(axis=0)
        if group_votes.sum() > _LABELLED_ENOUGH * size:
            shares = votes[group] + group_votes / group_votes.sum()
            of_kind[group, : len(labels)] = shares / shares.sum(axis=1, keepdims=True)
            continue
        name = f"Other {hero_class}"
        if size > _SMALLEST_NAMED_SHARE * STARTS * len(games):
            signature = signature_cards(plays[group].sum(axis=0) / size, overall, _CARDS_IN_A_NAME)
            name = f"{' / '.join(games.cards[card].name for card in signature)} {hero_class}"
        if name not in names:
            names.append(name)
        of_kind[group, names.index(name)] = 1
    of_kind = of_kind[:, : len(names)]
    evidence = membership @ of_kind
    evidence[:, : len(labels)] += _OWN_LABEL_WEIGHT * marks.toarray()
    return Archetypes(tuple(names), of_kind, evidence.argmax(axis=1))


def signature_cards(rates: Floats, overall: Floats, count: int) -> Integers:
    """The cards that a group plays often, and more often than the class as a whole."""
    distinction = rates * (
        np.log((rates + _RARE_RATE) / (overall + _RARE_RATE)) + _POPULARITY_BONUS
    )
    return np.argsort(-distinction, kind="stable")[: min(count, np.count_nonzero(rates))]


def _merge(plays: Floats) -> list[list[int]]:
    """Join the two most alike groups of kinds, until no two are alike."""
    groups = [[kind] for kind in range(len(plays))]
    totals = plays.astype(float) + _NO_PLAYS
    while len(groups) > 1:
        directions = totals / np.linalg.norm(totals, axis=1, keepdims=True)
        likeness = np.triu(directions @ directions.T, k=1)
        kept, joined = divmod(int(likeness.argmax()), len(groups))
        if likeness[kept, joined] < _SAME_ARCHETYPE_COSINE:
            break
        groups[kept] += groups.pop(joined)
        totals[kept] += totals[joined]
        totals = np.delete(totals, joined, axis=0)
    return groups
