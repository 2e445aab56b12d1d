"""Expectimax over the general rules, with every position judged once.

Each move is chosen after seeing the last one's result. Likely moves are tried first, a line that is
certain ends the search, and a position that falls short on the most hopeful count is not searched.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from engine.board.cards.definition import Definition
from engine.board.cards.keywords import REWIND
from engine.board.rules.game import Focus, Game
from engine.board.rules.moves import END_TURN, Move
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
from engine.board.search.finisher import finishing_chance
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.search.pruning.bounds import Bounds
from engine.board.search.pruning.options import options

MOST_MOVES = 40
"""In one line, which ends any loop of free cards."""

_WIDEST_SHARE = 0.5
"""Of a round's budget, for the branches of any one move."""
_SURE_BRANCHES = 200
"""That are followed to learn whether a move has only one result."""
_FEWEST_SAMPLES, _MOST_SAMPLES = 100, 2_000
_CLOCK_EFFORT = 60
_TIE = 1e-12
_ALL_BUT_CERTAIN = 1 - 2**-53
_REPORT_EVERY = 2_000
"""Of effort. Each report from a worker wakes the server."""

Step = tuple[Position, Move]


class Worth(NamedTuple):
    """The chance of the goal, and the moves and the mana that it takes on average."""

    chance: float
    moves: float = 0.0
    mana: float = 0.0
    margin: float = 0.0
    """Half the 95% interval of the chance, if some move had to be sampled."""

    def beats(self, other: "Worth") -> bool:
        """A sampled chance is marked down, or the luckiest sample would always win."""
        mine, theirs = (worth.chance * (1 - worth.margin) for worth in (self, other))
        if abs(mine - theirs) > _TIE * max(mine, theirs):
            return mine > theirs
        if (self.chance == 1) != (other.chance == 1):
            return self.chance == 1
        return (round(self.moves, 9), self.mana + _TIE) < (round(other.moves, 9), other.mana)


_HOPELESS = Worth(0.0)


class Line(NamedTuple):
    worth: Worth
    steps: list[Step]
    """Up to the first random result, each with the position that it is made in."""
    proved: bool


class _Verdict(NamedTuple):
    worth: Worth
    position: Position
    """The one that `move` is for, of those that share a key."""
    move: Move | None = None
    proved: bool = True


class Search:
    """It may be run for several rounds. What one round proves, the next does not search again."""

    def __init__(
        self,
        wish: Wish,
        outlook: Outlook,
        bounds: Bounds,
        report: Callable[[int], None],
        thrifty: bool = False,
    ) -> None:
        """`report` is told the effort so far. A `thrifty` search compares certain lines too."""
        self._report = report
        self.effort = Effort()
        self._wish, self._outlook, self._bounds, self._thrifty = wish, outlook, bounds, thrifty
        self._known: dict[Hashable, _Verdict] = {}
        self._slacks: dict[Position, float] = {}
        self._too_wide: set[Definition] = set()
        self._gaps = self._limit = self._widest = self._reported = 0
        self._width: int | None = None

    def run(
        self, start: Position, limit: int, width: int | None = None, depth: int = MOST_MOVES
    ) -> Line:
        """Search until `limit` effort is spent in all, trying only `width` moves a position."""
        self._known = {key: known for key, known in self._known.items() if known.proved}
        self._too_wide.clear()
        self._gaps, self._limit, self._width = 0, limit, width
        self._widest = int((limit - self.effort.spent) * _WIDEST_SHARE)
        worth = self._worth(start, depth)
        return Line(worth, self._steps(start, depth), worth.chance == 1 or not self._gaps)

    def sure_result(self, position: Position, move: Move) -> Position | None:
        try:
            game = started(position, move, Focus(self._outlook.focus.facts))
            results = outcomes(game, _SURE_BRANCHES, Effort())
        except TooManyOutcomes:
            return None
        return next(iter(results)) if len(results) == 1 else None

    def if_turn_ends(self, position: Position) -> Worth:
        met = self._wish.met(position)
        if position.over or not (self._outlook.ends_with_effects and _acts_at_end(position)):
            return Worth(float(met))
        if not met and not self._bounds.may_react_harmfully(position):
            return _HOPELESS
        try:
            results = self._outcomes(position, END_TURN)
        except TooManyOutcomes:
            self._gaps += 1
            return self._sampled(position, END_TURN) if self._can_go_on() else _HOPELESS
        return _mean([(Worth(self._wish.met(end)), share) for end, share in results.items()])

    def _worth(self, position: Position, depth: int) -> Worth:
        if position.over:
            return self.if_turn_ends(position)
        if self._slack(position) < 0:
            return _HOPELESS
        key = self._key(position, depth)
        if known := self._known.get(key):
            self._gaps += not known.proved
            return known.worth
        gaps = self._gaps
        # It is stored at once, because a line that comes back here gains nothing.
        self._known[key] = best = _Verdict(self.if_turn_ends(position), position)
        if best.worth.chance < 1:
            best = self._improved(best, depth)
        if best.worth.chance == 1 and not self._thrifty:
            self._gaps = gaps
        self._known[key] = best if self._gaps == gaps else best._replace(proved=False)
        return best.worth

    def _improved(self, best: _Verdict, depth: int) -> _Verdict:
        if not depth:
            self._gaps += not self._thrifty
            return best
        position = best.position
        game = Game(position)
        tries = self._tries(game, position)
        for move, results in islice(tries, self._width):
            if isinstance(results, Worth):
                worth = results
            else:
                rewinds = (
                    bool(game.bodies[move.source].keywords & REWIND) and move.source in game.hand
                )
                worth = self._average(results, depth - 1, best.worth.chance, rewinds)
            if worth.chance == 0:
                continue
            cost = price(game, move.source) if _is_card(game, move) else 0
            worth = worth._replace(moves=worth.moves + 1, mana=worth.mana + cost)
            if worth.beats(best.worth):
                best = _Verdict(worth, position, move)
                if worth.chance == 1 and not self._thrifty:
                    break
        self._gaps += self._width is not None
        return best

    def _tries(self, game: Game, position: Position) -> Iterator[tuple[Move, Outcomes | Worth]]:
        """Each move with its results. Sure moves come first, and of those the most promising."""
        hero_will_live = not self._bounds.may_kill_hero(position)
        sure, unsure, lucky = [], [], []
        for move in options(game, self._outlook, hero_will_live):
            if _is_card(game, move) and game.bodies[move.source].card.random:
                lucky.append(move)
            elif self._can_go_on():
                results = self._results(game, position, move)
                if isinstance(results, Worth) or len(results) > 1:
                    unsure.append((move, results))
                elif self._slack(result := next(iter(results))) >= 0:
                    sure.append((self._promise(result), move, results))
        sure.sort(key=lambda option: option[0])
        yield from (option[1:] for option in sure)
        yield from unsure
        for move in lucky:
            if self._can_go_on():
                yield move, self._results(game, position, move)

    def _results(self, game: Game, position: Position, move: Move) -> Outcomes | Worth:
        """A move's outcomes or, if they are too many to list, its worth as the turn's last."""
        card = game.bodies[move.source].card
        if card.random and not game.listeners and move.source in game.hand:
            hand = tuple(game.bodies[unit] for unit in game.hand if unit != move.source)
            rest = position._replace(hand=hand, mana=position.mana - price(game, move.source))
            if not self._bounds.may_harm(rest) and (worth := self._by_clock(position, move)):
                return worth
        if card not in self._too_wide:
            try:
                return self._outcomes(position, move)
            except TooManyOutcomes:
                if card.random:
                    self._too_wide.add(card)
        self._gaps += 1
        return self._by_clock(position, move) or self._sampled(position, move)

    def _average(self, results: Outcomes, depth: int, to_beat: float, rewinds: bool) -> Worth:
        if len(results) == 1:
            return self._worth(next(iter(results)), depth)
        hopeful = [result for result in results if self._slack(result) >= 0]
        hopeful.sort(key=results.__getitem__, reverse=True)
        most = sum(map(results.__getitem__, hopeful))
        worths = [(_HOPELESS, 1 - most)] if len(hopeful) < len(results) else []
        for result in hopeful:
            if not rewinds and most < to_beat - 1e-9:
                return _HOPELESS
            worths.append((worth := self._worth(result, depth), results[result]))
            most -= results[result] * (1 - worth.chance)
        mean = _mean(worths)
        if rewinds:  # a poor roll is rolled again, and the second stands
            return _mean([(mean if mean.chance > each.chance else each, p) for each, p in worths])
        return mean

    def _outcomes(self, position: Position, move: Move) -> Outcomes:
        most = max(min(self._limit - self.effort.spent, self._widest), _SURE_BRANCHES)
        results = outcomes(started(position, move, self._outlook.focus), most, self.effort)
        self._gaps += any(result.facts and (CAPPED, 1) in result.facts for result in results)
        return results

    def _by_clock(self, position: Position, move: Move) -> Worth | None:
        chance = finishing_chance(position, move, self._wish)
        self.effort.spent += 1 if chance is None else _CLOCK_EFFORT
        return None if chance is None else Worth(chance)

    def _sampled(self, position: Position, move: Move) -> Worth:
        luck, limit = Random(0), self.effort.spent + self._widest
        met = samples = 0
        while samples < _FEWEST_SAMPLES or (samples < _MOST_SAMPLES and self.effort.spent < limit):
            end = sample(started(position, move), luck, self.effort)
            if move != END_TURN and self._outlook.ends_with_effects and not end.over:
                end = sample(started(end, END_TURN), luck, self.effort)
            met, samples = met + self._wish.met(end), samples + 1
        # Samples can never show that something is certain.
        return Worth(min(met, samples - 1) / samples, margin=0.98 / samples**0.5 if met else 0)

    def _steps(self, position: Position, depth: int) -> list[Step]:
        steps: list[Step] = []
        while known := self._known.get(self._key(position, depth - len(steps))):
            if known.move is None or len(steps) == MOST_MOVES:
                break
            steps.append((position, move := _translated(known.move, known.position, position)))
            if not (after := self.sure_result(position, move)):
                break
            position = after
        return steps

    def _can_go_on(self) -> bool:
        spent = self.effort.spent
        if spent > self._reported + _REPORT_EVERY:
            self._reported = spent
            self._report(spent)
        self._gaps += spent >= self._limit
        return spent < self._limit

    def _promise(self, position: Position) -> tuple[float, ...]:
        """Least for the likeliest to reach the goal. Attack counts as good as damage dealt."""
        if position.over:
            return (-float("inf"),)
        distance = self._wish.distance(position)
        return distance - self._bounds.attack_left(position), -self._slack(position), distance

    def _slack(self, position: Position) -> float:
        if position.over:
            return 0 if self._wish.met(position) else -1
        if (slack := self._slacks.get(position)) is None:
            slack = self._slacks[position] = self._bounds.slack(position)
        return slack

    def _key(self, position: Position, depth: int) -> Hashable:
        key = self._outlook.key(position)
        return (key, depth) if self._thrifty else key


def _is_card(game: Game, move: Move) -> bool:
    """As against an attack."""
    return move.source in game.hand or move.source in game.gear


def _acts_at_end(position: Position) -> bool:
    in_play = position._replace(hand=()).bodies
    return any(each.event.startswith("end_of") for body in in_play for each in body.abilities)


def _mean(worths: list[tuple[Worth, float]]) -> Worth:
    """Certain only if every part is, however the sums were rounded."""
    chance, *rest = (sum(worth[i] * share for worth, share in worths) for i in range(4))
    certain = all(worth.chance == 1 for worth, _ in worths)
    return Worth(1.0 if certain else min(chance, _ALL_BUT_CERTAIN), *rest)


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
