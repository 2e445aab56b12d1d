"""The likeliest deck list, within the rules of deck building."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from hearthstone.deckstrings import write_deckstring
from hearthstone.enums import FormatType

from engine.hearthstone.cards import DECK_SIZE, Card, hero_id

_MOST_RUNES = 3


@dataclass(frozen=True)
class DeckGuess:
    hero_class: str
    archetype: str
    copies: dict[Card, int]
    """In order of cost."""

    @property
    def size(self) -> int:
        return sum(card.slots * count for card, count in self.copies.items())

    @property
    def left_out(self) -> list[str]:
        """The cards that a code cannot hold, because the card table lacks them."""
        return [card.name for card in self.copies if card.wild_id is None]

    @property
    def code(self) -> str:
        """A Standard deck code if every card is in Standard today, and otherwise a Wild one."""
        cards = [(card, count) for card, count in self.copies.items() if card.wild_id]
        standard = all(card.standard_id for card, _ in cards)
        numbers = [(card.standard_id if standard else card.wild_id, n) for card, n in cards]
        game_format = FormatType.FT_STANDARD if standard else FormatType.FT_WILD
        return str(write_deckstring(numbers, [hero_id(self.hero_class)], game_format))


def build_deck(hero_class: str, archetype: str, wanted: Iterable[Card]) -> DeckGuess:
    """Take the `wanted` copies in order, passing over any that the rules forbid."""
    ranked = [card for card in wanted if card.slots]  # companions come with their Fabled card
    # A Tourist or a card that sets the deck's size changes what may join it, so it goes first.
    rule_makers = [c for c in ranked[:DECK_SIZE] if c.is_tourist or c.deck_size != DECK_SIZE]
    deck: Counter[Card] = Counter()
    for card in [*rule_makers, *ranked]:
        joins_late = card not in rule_makers and card.deck_size != DECK_SIZE
        if card.deck_size > 1 and not joins_late and _is_legal(deck + Counter([card]), hero_class):
            deck[card] += 1
    by_cost = sorted(deck, key=lambda card: (card.cost is None, card.cost, card.name))
    return DeckGuess(hero_class, archetype, {card: deck[card] for card in by_cost})


def _is_legal(deck: Counter[Card], hero_class: str) -> bool:
    sizes = {card.deck_size for card in deck} - {DECK_SIZE}
    tourists = [card for card in deck if card.is_tourist]
    borrowed = [card for card in deck if card.classes and hero_class not in card.classes]
    hosts = {tourist.destination for tourist in tourists}
    return (
        sum(card.slots * count for card, count in deck.items()) <= min(sizes, default=DECK_SIZE)
        and len(sizes) <= 1
        and all(count <= card.most_copies for card, count in deck.items())
        and sum(map(max, zip(*(card.runes for card in deck), strict=True))) <= _MOST_RUNES
        and len(tourists) <= 1
        and all(hosts.intersection(card.classes) and not card.is_tourist for card in borrowed)
    )
