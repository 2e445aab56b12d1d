"""What can matter in a turn, judged once from the words of every card that may come into it.

Whatever cannot matter is left out of the search: places on the board, facts that no card asks
about, and cards that change nothing.
"""

from collections.abc import Hashable, Iterable

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.library import related
from engine.board.rules.position import Body, Position

_OF_PLACE = frozenset({"adjacent", "edges", "nth", "right_of"})
_BLANKS = frozenset({"discover", "get_unknown", "summon_unknown"})


class Outlook:
    def __init__(self, position: Position) -> None:
        bodies = [*position.bodies]
        granted = [Definition("", Kind.EFFECT, abilities=body.abilities) for body in bodies]
        # A minion on the board has had its Battlecry, unless it is returned to the hand.
        usable = [body.card for body in (*position.hand, *position.gear)]
        self.cards = related(*usable, *granted, *position.deck)
        if self._any_word({"bounce", "add"}):
            self.cards |= related(*(body.card for body in position.mine))
        if any(body.keywords & has.REBORN for body in bodies):
            self.cards |= related(*(body.card for body in bodies if body.keywords & has.REBORN))
        self.words = frozenset(word for card in self.cards for word in card.words)
        self.watched = frozenset(
            phrase.args[0]
            for card in self.cards
            for phrase in card.phrases
            if phrase.word in ("ask", "noted")
        )
        magnetic = any(card.keywords & has.MAGNETIC for card in self.cards)
        self.places_matter = magnetic or bool(self.words & _OF_PLACE)
        self.draws_blanks = bool(
            self.words & _BLANKS or ("draw" in self.words and not position.deck)
        )
        self.ends_with_effects = bool(self.words & {"end_of_turn", "end_of_any_turn"})

    def is_idle(self, body: Body) -> bool:
        return False

    def key(self, position: Position) -> Hashable:
        """Equal for positions that differ only in an order that cannot matter."""
        hero, enemy_hero, mine, theirs, gear, hand, *rest = position
        if not self.places_matter:
            mine, theirs = _in_any_order(mine), _in_any_order(theirs)
        return hero, enemy_hero, mine, theirs, gear, tuple(sorted(hand, key=hash)), *rest

    def _any_word(self, words: Iterable[str]) -> bool:
        return any(not card.words.isdisjoint(words) for card in self.cards)


def _in_any_order(row: tuple[Body, ...]) -> tuple[Body, ...]:
    """Those with abilities keep their order, which is the order in which they react."""
    return tuple(sorted(row, key=_rank)) if len(row) > 1 else row


def _rank(body: Body) -> int:
    return 0 if body.abilities else hash(body)
