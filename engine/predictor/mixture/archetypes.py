"""From the model's many kinds of deck to the few archetypes that players would name.

Kinds that play much the same cards are merged. Where the file labels enough of a group's games,
its kinds take those labels, in the proportions found; any other group is named after its
signature cards.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.hearthstone.cards import spelling_key
from engine.predictor.histories import Floats, Histories, Integers
from engine.predictor.mixture.clusters import STARTS, labelled
from engine.predictor.mixture.lists import ListedKinds

_SAME_ARCHETYPE_COSINE = 0.78  # between two groups' plays
_LABELLED_ENOUGH = 0.25
_SMALLEST_NAMED_SHARE = 0.02
_CARDS_IN_A_NAME = 2
_OWN_LABEL_WEIGHT = 2 * STARTS  # outweighs all the starts together
_RARE_RATE = 1e-3
_POPULARITY_BONUS = 0.01  # ranks the cards of a group that is the whole class
_NO_PLAYS = 1e-9
_LISTS_WORTH_AT_LEAST = 10_000  # games, so that a kind's own labels outweigh its group's
_SHARE_PLAYED = 0.5  # of a list's cards, in one game


class _Kinds(NamedTuple):
    """By kind: the games in which each card was played, all the games, and those of each label."""

    plays: Floats
    sizes: Floats
    votes: Floats


@dataclass(frozen=True, eq=False)
class Archetypes:
    names: tuple[str, ...]
    of_kind: Floats
    """Kinds by archetypes; each row sums to 1."""
    of_game: Integers
    """Each game's own label, or else its likeliest archetype."""
    labelled: int = 0
    """How many of the names, at the start, are labels from the files."""


def name_archetypes(
    games: Histories,
    membership: Floats,
    labels: tuple[str, ...],
    hero_class: str,
    listed: ListedKinds | None,
) -> Archetypes:
    """`membership` has the kinds from replays, and `labels` are the replays' own."""
    played, marks = games.matrix(), labelled(games, labels)
    kinds = _Kinds((played.T @ membership).T, membership.sum(axis=0), (marks.T @ membership).T)
    names = list(labels)
    if listed:
        kinds = _with_lists(kinds, listed, names)
    plays, sizes, votes = kinds
    overall, label_count = plays.sum(axis=0) / sizes.sum(), len(names)

    groups = _merge(plays)
    of_kind = np.zeros((len(sizes), label_count + len(groups)))
    for group in groups:
        size, group_votes = sizes[group].sum(), votes[group].sum(axis=0)
        if group_votes.sum() > _LABELLED_ENOUGH * size:
            shares = votes[group] + group_votes / group_votes.sum()
            of_kind[group, :label_count] = shares / shares.sum(axis=1, keepdims=True)
            continue
        name = f"Other {hero_class}"
        if size > _SMALLEST_NAMED_SHARE * sizes.sum():
            signature = signature_cards(plays[group].sum(axis=0) / size, overall, _CARDS_IN_A_NAME)
            name = f"{' / '.join(games.cards[card].name for card in signature)} {hero_class}"
        if name not in names:
            names.append(name)
        of_kind[group, names.index(name)] = 1
    of_kind = of_kind[:, : len(names)]
    evidence = membership @ of_kind[: membership.shape[1]]
    evidence[:, : len(labels)] += _OWN_LABEL_WEIGHT * marks.toarray()
    return Archetypes(tuple(names), of_kind, evidence.argmax(axis=1), label_count)


def _with_lists(kinds: _Kinds, listed: ListedKinds, labels: list[str]) -> _Kinds:
    """The lists count as much as the games. Their new labels are added to `labels`."""
    sizes = listed.shares * max(kinds.sizes.sum(), _LISTS_WORTH_AT_LEAST)
    votes = np.zeros((len(sizes), len(labels) + len(listed.labels)))
    columns = {spelling_key(label): column for column, label in enumerate(labels)}
    for label, shares in listed.labels.items():
        if columns.setdefault(spelling_key(label), len(labels)) == len(labels):
            labels.append(label)
        votes[:, columns[spelling_key(label)]] += sizes * shares
    earlier_votes = np.pad(kinds.votes, [(0, 0), (0, len(labels) - kinds.votes.shape[1])])
    return _Kinds(
        np.vstack([kinds.plays, (_SHARE_PLAYED * listed.contents.one * sizes).T]),
        np.concatenate([kinds.sizes, sizes]),
        np.vstack([earlier_votes, votes[:, : len(labels)]]),
    )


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
