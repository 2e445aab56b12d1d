"""What can matter in a turn, judged once from the words of every card that may come into it.

Whatever cannot matter is left out of the search: places on the board, facts that no card asks
about, and attacks on a hero who will live.
"""

from collections.abc import Hashable, Iterable
from math import inf

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Phrase
from engine.board.cards.library import related
from engine.board.rules.game import FACTS, Focus
from engine.board.rules.position import MINE, THEIRS, Body, Position

_OF_PLACE = frozenset({"adjacent", "edges", "nth", "right_of"})
_OF_ATTACKS = frozenset(
    {
        *("attacking", "after_attack", "took_damage", "dealt_damage", "lost_shield", "healed"),
        *("health", "damaged", "armor", "shield", "stealth", "attacked", "absorb_hits"),
        *("my_weapon", "overflow"),
    }
)
"""The words by which a card could tell that the enemy hero has been attacked."""


_OF_BYSTANDERS = frozenset(
    {
        *("attack", "health", "max_health", "damaged", "dead", "died", "waves", "took_damage"),
        *("dealt_damage", "lost_shield", "healed", "fight", "charge", "rush", "take_control"),
        *("take_away", "bounce", "healing_harms"),
    }
)
"""The words by which a card could tell apart two of my minions that cannot attack."""
_MY_POOLS = frozenset({"minions", "characters", "my_minions", "friends", "adjacent"})
_HARMING = frozenset({"damage", "missiles", "overflow"})


class Outlook:
    def __init__(self, position: Position) -> None:
        self._start = position
        mine, theirs = _cards_to_come(position)
        self.cards = mine | theirs
        self.words = words = _words(self.cards)
        facts = self._keys_of("ask", "noted")
        self._changed = self._keys_of("note", "answer") | FACTS

        magnetic = any(card.keywords & has.MAGNETIC for card in self.cards)
        self.order_matters = magnetic or bool(words & _OF_PLACE)
        reaches_mine = any(_minds_my_row(phrase) for card in mine for phrase in card.phrases)
        reaches_mine |= bool(_words(theirs) & {"edges", "nth"})
        self.places_matter = magnetic or reaches_mine
        """Whether it matters where I put a minion."""
        self.minds_attacks = bool(words & _OF_ATTACKS or facts & {"attacks", "hero_attacked"})
        told_apart = words & _OF_BYSTANDERS or facts & FACTS or magnetic
        harmed = _words(theirs) & _HARMING or any(map(_harms_my_minions, mine))
        self.focus = Focus(facts, bystanders_alike=not told_apart and not harmed)
        self.ends_with_effects = bool(words & {"end_of_turn", "end_of_any_turn"})

    def ceiling(self, fact: str) -> float:
        """The most that a card's question can come to this turn."""
        if fact in self._changed:
            return inf
        answers = (dict(body.answers).get(fact, 0) for body in self._start.bodies)
        return max(answers) + dict(self._start.facts).get(fact, 0)

    def may_come_to(self, *words: str) -> bool:
        """Whether some card has one of these words, outside what its questions rule out."""

        def found(phrase: object) -> bool:
            match phrase:
                case Phrase(word="if" | "when", args=(Phrase(word="ask", args=(key,)), *rest)) if (
                    not self.ceiling(key)
                ):
                    return phrase.word == "if" and found(rest[1])
                case Phrase(word=word, args=args):
                    return word in words or any(map(found, args))
            return False

        scripts = (
            each
            for card in self.cards
            for each in (*card.plays, *(a.steps for a in card.abilities))
        )
        return any(map(found, scripts))

    def key(self, position: Position) -> Hashable:
        """Equal for positions that differ only in an order that cannot matter."""
        if self.order_matters:
            return position
        hero, enemy_hero, mine, theirs, gear, hand, *rest = position
        rows = _in_any_order(mine), _in_any_order(theirs)
        return hero, enemy_hero, *rows, gear, tuple(sorted(hand, key=hash)), *rest

    def _keys_of(self, *words: str) -> frozenset[str]:
        phrases = (phrase for card in self.cards for phrase in card.phrases if phrase.word in words)
        return frozenset(arg for phrase in phrases for arg in phrase.args if isinstance(arg, str))


def _cards_to_come(position: Position) -> tuple[set[Definition], set[Definition]]:
    """The text that may yet act for me, and that of the enemy's minions and Secrets."""
    sides: tuple[list[Definition], list[Definition]] = [*position.deck], []
    for body in position.bodies:
        # A minion in play has had its Battlecry, but one that comes back is as printed.
        sides[body.side].append(_abilities(body))
        if body.keywords & has.REBORN:
            sides[body.side].append(_abilities(body.card))
    sides[MINE].extend(body.card for body in (*position.hand, *position.gear) if body.side == MINE)
    mine, theirs = related(*sides[MINE]), related(*sides[THEIRS])
    minions = [body.card for body in (*position.mine, *position.theirs)]
    if any(_takes_a_unit(card, "bounce", "add") for card in mine | theirs):
        mine |= theirs | related(*minions)
    elif any(_takes_a_unit(card, "summon", "transform", "take_control") for card in mine | theirs):
        mine |= theirs | related(*map(_abilities, minions))
    return mine, theirs


def _takes_a_unit(card: Definition, *words: str) -> bool:
    """As against a card by name, or one at random."""
    taken = (p.args[p.word == "transform"] for p in card.phrases if p.word in words)
    return any(isinstance(what, Phrase) and what.word != "random_minion" for what in taken)


def _minds_my_row(phrase: Phrase) -> bool:
    if phrase.word not in _OF_PLACE:
        return False
    pool = phrase.args[0].args[0] if phrase.args[0].word == "where" else phrase.args[0]
    return pool.word not in ("hand", "enemy_minions", "enemy_locations")


def _harms_my_minions(card: Definition) -> bool:
    """Other than by my own choice of target."""
    return any(
        any(inner.word in _HARMING for inner in phrase.walk())
        and any(each.word in _MY_POOLS for each in phrase.args[0].walk())
        and phrase.args[0].word != "chosen"
        for phrase in card.phrases
        if phrase.word in (*_HARMING, "each", "pick_random", "pick_all_but")
    ) or bool("by" in card.words and card.words & _HARMING)


def _abilities(holder: Body | Definition) -> Definition:
    return Definition("", Kind.EFFECT, abilities=holder.abilities)


def _words(cards: Iterable[Definition]) -> frozenset[str]:
    return frozenset(word for card in cards for word in card.words)


def _in_any_order(row: tuple[Body, ...]) -> tuple[Body, ...]:
    """Those with abilities keep their order, which is the order in which they react."""
    return tuple(sorted(row, key=_rank)) if len(row) > 1 else row


def _rank(body: Body) -> int:
    return 0 if body.abilities else hash(body)
