"""The allow-list of what the packed arrays and the clock may answer.

They know damage, Shields, Immune and a plain Reborn. So they take a board on which nothing reacts,
and cards that only deal damage or destroy.
"""

from dataclasses import replace

from engine.board.cards.damage import only_damage
from engine.board.scenario import Card, Scenario


def packed_form(scenario: Scenario) -> Scenario | None:
    """The scenario with its `cards` as lists of effects, if it is on the allow-list."""
    cards = [card for card in map(_as_effects, scenario.cards) if card]
    if len(cards) < len(scenario.cards) or not is_quiet(scenario):
        return None
    return scenario if tuple(cards) == scenario.cards else scenario.playing(*cards)


def is_quiet(scenario: Scenario) -> bool:
    """Whether nothing in play reacts, and nothing comes back as a printed card."""
    for side in (scenario.enemy, scenario.friendly):
        units = (side.hero, *side.minions, side.weapon, side.power, *side.ongoing)
        if any(unit and (unit.granted or unit.dead) for unit in units):
            return False
        if any(card.abilities or unit.reborn for unit, card in side.cards_in_play):
            return False
    return True


def _as_effects(card: Card) -> Card | None:
    if card.definition is None:
        return card
    plain = None if card.granted else only_damage(card.definition)
    return plain and replace(plain, cost=card.cost, target=card.target)
