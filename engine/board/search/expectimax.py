"""Best play: expectimax over the general rules, with every position judged once.

Each move is chosen after seeing the last one's result. A first pass finds the best chance, and
stops at any line that is certain. A second deepens one move at a time, for the shortest and
cheapest line that is as good.
"""

from collections.abc import Hashable, Iterator
from random import Random
from typing import NamedTuple

from engine.board.cards import keywords as has
from engine.board.rules.game import Game
from engine.board.rules.moves import END_TURN, Move, attacks, playable, ways_to_play
from engine.board.rules.position import NOBODY, Position
from engine.board.rules.resolution import (
    Effort,
    Outcomes,
    TooManyOutcomes,
    outcomes,
    sample,
    started,
)
from engine.board.rules.triggers import CAPPED, price
from engine.board.search.bounds import Bounds
from engine.board.search.finisher import finishing_chance, is_long_shot
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.progress import Progress

BUDGET = 400_000
"""Games that the first pass may play on, before it settles for the best line so far."""
MOST_MOVES = 40
"""In one line, which ends any loop of free cards."""

_POLISHING_BUDGET = 600
_WIDEST_SHARE = 0.5
"""Of the budget, for the branches of any one move."""
_SAMPLES = 200
_TIE = 1e-12
_ALL_BUT_CERTAIN = 1 - 2**-53
_REPORT_EVERY = 500


class Worth(NamedTuple):
    """The chance of the goal, and the moves and the mana that it takes on average."""

    chance: float
    moves: float = 0.0
    mana: float = 0.0

    def beats(self, other: "Worth") -> bool:
        if abs(self.chance - other.chance) > _TIE * max(self.chance, other.chance):
            return self.chance > other.chance
        if (self.chance == 1) != (other.chance == 1):
            return self.chance == 1
        return (round(self.moves, 9), self.mana + _TIE) < (round(other.moves, 9), other.mana)


class Line(NamedTuple):
    chance: float
    steps: list[tuple[Position, Move]]
    """Up to the first random result, each with the position that it is made in."""
    proved: bool
    sampled: bool
    """Whether some move had too many results to list, so that the chance may be an estimate."""


def best_line(start: Position, wish: Wish, budget: int, progress: Progress) -> Line:
    outlook = Outlook(start)
    bounds = Bounds(start, wish, outlook)
    search = _Search(wish, outlook, bounds, budget, progress)
    chance = search.worth(start, MOST_MOVES).chance
    steps = search.steps(start, MOST_MOVES)
    if chance == 1 and steps:
        steps = search.without_waste(steps)
        thrifty = _Search(wish, outlook, bounds, _POLISHING_BUDGET, progress, thrifty=True)
        for depth in range(1, MOST_MOVES):
            if thrifty.worth(start, depth).chance == 1:
                steps = thrifty.steps(start, depth)
                break
            if not thrifty.proved:
                break
    return Line(chance, steps, search.proved or chance == 1, search.sampled)


class _Search:
    def __init__(
        self,
        wish: Wish,
        outlook: Outlook,
        bounds: Bounds,
        budget: int,
        progress: Progress,
        thrifty: bool = False,
    ) -> None:
        """A `thrifty` search compares certain lines too, and heeds the depth that it is given."""
        self.proved, self.sampled = True, False
        self._wish, self._outlook, self._bounds = wish, outlook, bounds
        self._budget, self._progress, self._thrifty = budget, progress, thrifty
        self._effort = Effort()
        self._known: dict[Hashable, tuple[Worth, Position, Move | None]] = {}
        self._slacks: dict[Position, float] = {}
        self._reported = 0

    def worth(self, position: Position, depth: int) -> Worth:
        if position.over:
            return Worth(float(self._wish.met(position)))
        if self._slack(position) < 0:
            return Worth(0.0)
        key = self._key(position, depth)
        if key not in self._known:
            best = Worth(self._if_turn_ends(position))
            self._known[key] = best, position, None  # a line that comes back here gains nothing
            if best.chance < 1:
                self._improve(position, depth, key, best)
        return self._known[key][0]

    def steps(self, position: Position, depth: int) -> list[tuple[Position, Move]]:
        steps: list[tuple[Position, Move]] = []
        while known := self._known.get(self._key(position, depth - len(steps))):
            _, twin, move = known
            if move is None or len(steps) == MOST_MOVES:
                break
            steps.append((position, move := _translated(move, twin, position)))
            if not (after := self._certain_result(position, move)):
                break
            position = after
        return steps

    def without_waste(self, steps: list[tuple[Position, Move]]) -> list[tuple[Position, Move]]:
        """A certain line, less each move that it can do without."""
        for place in reversed(range(len(steps))):
            shorter = self._replayed(steps[place][0], steps[place + 1 :])
            if shorter is not None:
                steps = steps[:place] + shorter
        return steps

    def _replayed(
        self, position: Position, steps: list[tuple[Position, Move]]
    ) -> list[tuple[Position, Move]] | None:
        """Moves like these from another position, if they still reach the goal for certain."""
        replayed = []
        for before, wanted in steps:
            moves = self._moves(Game(position), position)
            alike = [move for move in moves if _look(move, position) == _look(wanted, before)]
            if not alike or not (after := self._certain_result(position, alike[0])):
                return None
            replayed.append((position, alike[0]))
            position = after
        reached = self._wish.met(position) if position.over else self._if_turn_ends(position) == 1
        return replayed if reached else None

    def _improve(self, position: Position, depth: int, key: Hashable, best: Worth) -> None:
        if not depth:
            self.proved &= self._thrifty
            return
        game = Game(position, self._outlook.watched)
        for move, results in self._options(game, position):
            if isinstance(results, float):
                worth = Worth(results)
            else:
                rewinds = bool(game.bodies[move.source].keywords & has.REWIND)
                worth = self._average(results, depth - 1, best.chance, rewinds)
            cost = 0 if move.source not in (*game.hand, *game.gear) else price(game, move.source)
            worth = Worth(worth.chance, worth.moves + 1, worth.mana + cost)
            if worth.beats(best):
                best = worth
                self._known[key] = best, position, move
                if best.chance == 1 and not self._thrifty:
                    return

    def _options(self, game: Game, position: Position) -> Iterator[tuple[Move, Outcomes | float]]:
        """Each move with its results: sure moves first, likeliest to reach the goal first."""
        moves = list(self._moves(game, position))
        held = {*game.hand, *game.gear}
        lucky = [
            move for move in moves if move.source in held and game.bodies[move.source].card.random
        ]
        sure, later = [], []
        for move in moves:
            if move not in lucky and self._can_go_on():
                results = self._results(position, move)
                if isinstance(results, float) or len(results) > 1:
                    later.append((move, results))
                else:
                    sure.append((move, results))
        yield from sorted(sure, key=lambda option: self._promise(*option[1]))
        yield from later
        for move in lucky:
            if self._can_go_on():
                yield move, self._results(position, move)

    def _moves(self, game: Game, position: Position) -> Iterator[Move]:
        """The legal moves, less those that mirror another and those that cannot help."""
        outlook, bodies, seen = self._outlook, game.bodies, set()
        moves = [
            move
            for unit in playable(game)
            if not outlook.is_idle(bodies[unit])
            for move in ways_to_play(game, unit, outlook.places_matter)
        ]
        for move in (*moves, *attacks(game)):
            target = None if move.target == NOBODY else bodies[move.target]
            look = bodies[move.source], move.source in game.hand, target, move.choice, move.place
            in_order = outlook.places_matter or (target and target.abilities)
            if in_order or look not in seen:
                seen.add(look)
                yield move

    def _results(self, position: Position, move: Move) -> Outcomes | float:
        """A move's outcomes or, if they are too many to list, the chance if the turn ends here."""
        if is_long_shot(position, move) and not self._could_follow(position, move):
            chance = finishing_chance(position, move, self._wish, self._effort)
            if chance is not None:
                return chance
        try:
            results = self._outcomes(position, move)
        except TooManyOutcomes:
            self.proved = False
            chance = finishing_chance(position, move, self._wish, self._effort)
            return self._estimate(position, move) if chance is None else chance
        if any((CAPPED, 1) in result.facts for result in results):
            self.proved = False
        return results

    def _could_follow(self, position: Position, move: Move) -> bool:
        game = Game(position)
        game.mana -= price(game, move.source)
        others = (u for u in playable(game) if not self._outlook.is_idle(game.bodies[u]))
        return any(unit != move.source for unit in others) or self._bounds.may_attack(position)

    def _average(self, results: Outcomes, depth: int, to_beat: float, rewinds: bool) -> Worth:
        if len(results) == 1:
            return self.worth(next(iter(results)), depth)
        worths, lost = [], 0.0
        for result, share in results.items():
            worths.append((worth := self.worth(result, depth), share))
            lost += share * (1 - worth.chance)
            if not rewinds and 1 - lost < to_beat - 1e-9:
                return Worth(0.0)
        mean = _mean(worths)
        if rewinds:  # a poor roll is rolled again, and the second stands
            return _mean([(mean if mean.chance > each.chance else each, p) for each, p in worths])
        return mean

    def _if_turn_ends(self, position: Position) -> float:
        if not self._outlook.ends_with_effects:
            return float(self._wish.met(position))
        try:
            results = self._outcomes(position, END_TURN)
        except TooManyOutcomes:
            self.proved = False
            return self._estimate(position, END_TURN)
        return _mean([(Worth(self._wish.met(r)), share) for r, share in results.items()]).chance

    def _estimate(self, position: Position, move: Move) -> float:
        self.sampled, luck = True, Random(0)
        ends = (sample(started(position, move), luck, self._effort) for _ in range(_SAMPLES))
        if move != END_TURN and self._outlook.ends_with_effects:
            ends = (e if e.over else sample(started(e, END_TURN), luck, self._effort) for e in ends)
        return min(sum(map(self._wish.met, ends)) / _SAMPLES, 1 - 1 / _SAMPLES)

    def _outcomes(self, position: Position, move: Move) -> Outcomes:
        left = max(self._budget - self._effort.spent, _SAMPLES)
        game = started(position, move, self._outlook.watched)
        return outcomes(game, int(min(left, self._budget * _WIDEST_SHARE)) + 1, self._effort)

    def _certain_result(self, position: Position, move: Move) -> Position | None:
        try:
            results = outcomes(started(position, move, self._outlook.watched), _SAMPLES, Effort())
        except TooManyOutcomes:
            return None
        return next(iter(results)) if len(results) == 1 else None

    def _can_go_on(self) -> bool:
        spent = self._effort.spent
        if spent > self._reported + _REPORT_EVERY and not self._thrifty:
            self._reported = spent
            self._progress(min(spent / self._budget, 1))
        if spent >= self._budget:
            self.proved = False
        return spent < self._budget

    def _promise(self, position: Position) -> tuple[float, int]:
        if position.over:
            return (-float("inf"), -1) if self._wish.met(position) else (0, 0)
        return -self._slack(position), self._wish.distance(position)

    def _slack(self, position: Position) -> float:
        if (slack := self._slacks.get(position)) is None:
            slack = self._slacks[position] = self._bounds.slack(position)
        return slack

    def _key(self, position: Position, depth: int) -> Hashable:
        key = self._outlook.key(position)
        return (key, depth) if self._thrifty else key


def _mean(worths: list[tuple[Worth, float]]) -> Worth:
    """Certain only if every part is, however the sums were rounded."""
    chance, moves, mana = (sum(worth[i] * share for worth, share in worths) for i in range(3))
    certain = all(worth.chance == 1 for worth, _ in worths)
    return Worth(1.0 if certain else min(chance, _ALL_BUT_CERTAIN), moves, mana)


def _look(move: Move, position: Position) -> Hashable:
    """What a move looks like, wherever its cards stand."""
    bodies = position.bodies
    source, target = (
        None if unit == NOBODY else (bodies[unit].card, bodies[unit].side, bodies[unit].attack)
        for unit in (move.source, move.target)
    )
    return source, target, move.choice, move.place


def _translated(move: Move, twin: Position, position: Position) -> Move:
    """A move of `twin`, in a position that has the same cards in another order."""
    theirs, mine = twin.bodies, position.bodies
    in_play = len(mine) - len(position.hand)

    def same(unit: int) -> int:
        if unit == NOBODY:
            return unit
        zone = range(in_play) if unit < in_play else range(in_play, len(mine))
        copy = sum(theirs[each] == theirs[unit] for each in zone if each < unit)
        return [each for each in zone if mine[each] == theirs[unit]][copy]

    return move._replace(source=same(move.source), target=same(move.target))
