"""Limits that hold all through a turn, for judging how far a card's text could reach."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Ability, Phrase
from engine.board.rules.position import Body, Position
from engine.board.rules.triggers import bits
from engine.board.search.outlook import Outlook

FOR_ATTACKING = has.CHARGE | has.RUSH | has.WINDFURY | has.POISONOUS

_RAISING = frozenset({"buff", "buff_this_turn", "set_attack", "set_stats"})


@dataclass(frozen=True)
class Prospects:
    cards_left: float
    """How many more cards may be played."""
    most_attacks: int
    """By any one character."""
    dearest_minion: float
    """The highest Cost that a minion may have when it is transformed."""
    deck: frozenset[Definition]
    cards: frozenset[Definition]
    minions: frozenset[tuple[Definition, float]]
    """All that may be on the board, each with the most Attack that it may have."""
    enchants: bool
    """Whether a minion may gain text that none of `minions` has."""
    has_random_minions: bool
    ceiling: Callable[[str], float]
    """Of the answer to a question."""

    @classmethod
    def of(cls, start: Position, outlook: Outlook) -> "Prospects":
        words, cards = outlook.words, outlook.cards
        grows = start.deck or words & {"add", "bounce"} or any(c.keywords & has.ECHO for c in cards)
        bodies = [body for body in start.bodies if body.card.kind is Kind.MINION]
        minions = [(_as_it_stands(body), body.attack) for body in bodies]
        cards_in_play = (body.card for body in bodies)
        minions += [(c, c.attack) for c in (*cards, *cards_in_play) if c.kind is Kind.MINION]
        magnetic = any(card.keywords & has.MAGNETIC for card in cards)
        raised = words & _RAISING or magnetic
        randoms = [p for card in cards for p in card.phrases if p.word == "random_minion"]
        evolutions = [p for p in randoms if not isinstance(p.args[0], int)]
        costs = [p.args[0] for p in randoms if p not in evolutions]
        costs += [body.cost for body in bodies] + [card.cost for card, _ in minions]
        once = (
            len(evolutions) == 1
            and not grows
            and len({b.card for b in start.hand}) == len(start.hand)
        )
        return cls(
            cards_left=inf if grows else len(start.hand),
            most_attacks=max(1, *(body.attacks for body in (start.hero, *start.mine))) + 1,
            dearest_minion=max(costs, default=0) if once and "twice" not in words else inf,
            deck=frozenset(start.deck),
            cards=frozenset(cards),
            minions=frozenset((card, inf if raised else attack) for card, attack in minions),
            enchants="enchant" in words or magnetic,
            has_random_minions=bool(randoms),
            ceiling=outlook.ceiling,
        )


@lru_cache(maxsize=1024)
def keywords_to_come(abilities: tuple[Ability, ...]) -> int:
    """Those that a minion's own abilities may give it."""
    return _given_to_self(phrase for ability in abilities for phrase in ability.steps.walk())


@lru_cache(maxsize=4096)
def keywords_of(card: Definition) -> int:
    return card.keywords | _given_to_self(card.phrases)


def can_attack(card: Definition) -> bool:
    """On the turn that it arrives."""
    return card.kind is Kind.WEAPON or bool(keywords_of(card) & (has.CHARGE | has.RUSH))


def is_self(who: Phrase) -> bool:
    return (who.args[0] if who.word == "where" else who).word == "self"


def _given_to_self(phrases: Iterable[Phrase]) -> int:
    given = 0
    for phrase in phrases:
        if phrase.word in ("give", "boost") and is_self(phrase.args[0]):
            given |= bits(*phrase.args[1 if phrase.word == "give" else 3 :])
    return given & FOR_ATTACKING


def _as_it_stands(body: Body) -> Definition:
    return Definition(
        "", Kind.MINION, keywords=body.keywords, tags=body.card.tags, abilities=body.abilities
    )
