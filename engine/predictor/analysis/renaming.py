"""An analyst's own names for archetypes. Two that are given one name are merged.

An archetype that no file labels is called after its cards, and so may be called otherwise after
the next fit. Its new name is therefore kept with what it holds, and goes to the one most like it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.errors import InputError, listed
from engine.hearthstone.classes import class_of
from engine.predictor.histories import Floats
from engine.predictor.mixture.archetypes import Archetypes
from engine.predictor.model import ClassModel, Model
from engine.replays import Library
from engine.replays.library.catalog import NAMES, Catalog, Renaming

LONGEST_NAME = 60

_SAME_DECK_COSINE = 0.8
_CARDS_KEPT = 40


def rename(library: Library, model: Model, shown_as: Sequence[str], name: str) -> None:
    """Give one name to the archetypes that are shown by these. With no name, put theirs back.

    `model` is as it was fitted, and not `renamed`.
    """
    name = " ".join(name.split())[:LONGEST_NAME]
    step = f"renaming {listed(shown_as, 1)}"
    library.work.apply(step, lambda now: _with_name(now, model, shown_as, name), NAMES)


def _with_name(catalog: Catalog, model: Model, shown_as: Sequence[str], name: str) -> Catalog:
    renamings = list(catalog.renamings)
    shown = renamed(model, renamings).by_class
    classes = [each for each in shown if {*shown[each].archetypes.names} & {*shown_as}]
    if len(classes) != 1:
        raise InputError("Choose one or more archetypes, all of the same class.")
    own = model.by_class[classes[0]]
    if name and class_of(name) != own.hero_class:
        name = f"{name} {own.hero_class}"
    matched = _matched(own, renamings)
    for number, found_as in enumerate(own.archetypes.names):
        earlier = matched.get(number)
        if (earlier.name if earlier else found_as) in shown_as:
            renamings = [each for each in renamings if each is not earlier]
            if name:
                renamings.append(Renaming(own.hero_class, found_as, name, _holds(own, number)))
    return replace(catalog, renamings=tuple(sorted(renamings, key=lambda each: each.hero_class)))


def renamed(model: Model, renamings: Sequence[Renaming]) -> Model:
    return Model({name: _renamed(own, renamings) for name, own in model.by_class.items()})


def _renamed(own: ClassModel, renamings: Sequence[Renaming]) -> ClassModel:
    if not (matched := _matched(own, renamings)):
        return own
    found = own.archetypes
    wanted = [matched[n].name if n in matched else name for n, name in enumerate(found.names)]
    number, names = pd.factorize(pd.Series(wanted))
    of_kind = found.of_kind @ (number[:, None] == np.arange(len(names)))
    return replace(own, archetypes=Archetypes(tuple(names), of_kind, number[found.of_game]))


def _matched(own: ClassModel, renamings: Sequence[Renaming]) -> dict[int, Renaming]:
    """By archetype. One that has lost its name goes to the likest of those left."""
    names = own.archetypes.names
    of_class = [each for each in renamings if each.hero_class == own.hero_class]
    matched = {names.index(each.found_as): each for each in of_class if each.found_as in names}
    for each in reversed(of_class):
        if each.holds and each.found_as not in names:
            left = (number for number in range(len(names)) if number not in matched)
            likeness = {number: _cosine(each.holds, _likeliest(own, number)) for number in left}
            if max(likeness.values(), default=0) >= _SAME_DECK_COSINE:
                matched[max(likeness, key=likeness.__getitem__)] = each
    return matched


def _holds(own: ClassModel, archetype: int) -> dict[str, float]:
    return {} if archetype < own.archetypes.labelled else _likeliest(own, archetype)


def _likeliest(own: ClassModel, archetype: int) -> dict[str, float]:
    kinds: Floats = own.archetypes.of_kind[:, archetype] * np.exp(own.timelines.log_shares[0])
    chances = own.contents.one @ kinds / max(kinds.sum(), np.finfo(float).tiny)
    top = np.argsort(-chances, kind="stable")[:_CARDS_KEPT]
    return {own.games.cards[card].name: round(float(chances[card]), 3) for card in top}


def _cosine(first: dict[str, float], second: dict[str, float]) -> float:
    lengths = np.linalg.norm([*first.values()]) * np.linalg.norm([*second.values()])
    shared = sum(first[card] * second[card] for card in first.keys() & second.keys())
    return float(shared / lengths) if shared else 0
