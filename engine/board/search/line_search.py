"""The search through lines that are fixed in advance, under the general rules."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.board.packed.search import Line
from engine.board.rules.conversion import held_body
from engine.board.rules.game import Game
from engine.board.rules.moves import targets
from engine.board.rules.position import NOBODY, Position
from engine.board.rules.resolution import TooManyOutcomes
from engine.board.rules.triggers import price
from engine.board.scenario import Card, Scenario
from engine.board.search.fixed_lines import FixedLines
from engine.board.search.goals import Wish
from engine.progress import Progress

_BUDGET = 60_000
_WIDEST_STEP = 15_000

_Spread = dict[Position, float]


class LineSearch:
    """Shorter lines are tried first, and lines that reach the same boards are merged."""

    def __init__(self, scenario: Scenario, mana: int, wish: Wish) -> None:
        self.cut_short = False
        self.rules = FixedLines(scenario, scenario.held)
        self._hand = [card.at(None) for card in scenario.held]
        self._mana, self._wish = mana, wish

    def run(self, progress: Progress) -> list[Line]:
        found: list[Line] = []
        layer = [(Line(), {self.rules.start: 1.0})]
        while layer:
            children: dict[object, tuple[Line, _Spread]] = {}
            for line, spread in layer:
                progress(min(self.rules.effort.spent / _BUDGET, 1))
                for place, card in self._moves(line, spread):
                    if self.rules.effort.spent > _BUDGET:
                        self.cut_short = True
                        return found + [line for line, _ in children.values()]
                    child, after = self._extended(line, spread, place, card)
                    boards = frozenset((end, round(p, 12)) for end, p in after.items())
                    key = child.used, boards or card, child.rewinds and child.luck
                    children.setdefault(key, (child, after))
            found += [line for line, _ in children.values()]
            unfinished = (child for child in children.values() if child[1] and child[0].chance < 1)
            layer = sorted(unfinished, key=lambda child: child[0].shortfall)
        return found

    def _moves(self, line: Line, spread: _Spread) -> Iterator[tuple[int, Card]]:
        """A target must be legal on some board, and a card costs the most that it might."""
        for place, card in enumerate(self._hand):
            if line.used & 1 << place:
                continue
            ways: dict[tuple[int, str | None], None] = {}
            cost = 0
            for position in spread:
                game = Game(position)
                unit = game.create(held_body(card))
                cost = max(cost, card.cost if card.base_cost is None else price(game, unit))
                for choice in range(len(game.bodies[unit].card.plays) or 1):
                    for target in targets(game, unit, choice):
                        if target == NOBODY or game.bodies[target].tag:
                            ways[choice, None if target == NOBODY else game.bodies[target].tag] = (
                                None
                            )
            self.rules.effort.spent += len(spread)
            if line.cost + cost <= self._mana:
                for choice, name in ways:
                    yield place, replace(card, choice=choice, target=name, cost=cost)

    def _extended(
        self, line: Line, spread: _Spread, place: int, card: Card
    ) -> tuple[Line, _Spread]:
        after: _Spread = defaultdict(float)
        limit = self.rules.effort.spent + _WIDEST_STEP
        try:
            for position, share in spread.items():
                self.rules.effort.spent += 1
                for end, chance in self.rules.after(position, card, limit).items():
                    after[end] += share * chance
        except TooManyOutcomes:
            after, self.cut_short = {}, True
        met = [self._wish.met(end) for end in after]
        chance = sum(share for share, hit in zip(after.values(), met, strict=True) if hit)
        return Line(
            (*line.cards, card),
            line.used | 1 << place,
            line.cost + card.cost,
            line.rewinds + (card.rewind and card.random),
            (*line.luck, place) if card.random else line.luck,
            1.0 if after and all(met) else chance,
            shortfall=sum(share * self._wish.distance(end) for end, share in after.items()),
            losses=sum(share * self._losses(end) for end, share in after.items()),
            fatal=sum(share for end, share in after.items() if end.hero.health <= 0),
            unlisted=not after,
        ), after

    def _losses(self, end: Position) -> int:
        return len(self.rules.start.mine) - sum(bool(body.tag) for body in end.mine)
