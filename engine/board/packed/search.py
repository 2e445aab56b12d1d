"""The search through lines of play, one card at a time.

All lines of one length share one array of boards, so a card is played on thousands of lines at
once, and lines that reach the same distribution with the same cards are merged.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import factorial, prod

import numpy as np

from engine.board.goals import Goal
from engine.board.packed import states as unit
from engine.board.packed.branching import Boards, Chooser, digest
from engine.board.packed.outcomes import chance, sum_by
from engine.board.packed.rules import Rules, rows_of
from engine.board.packed.solver import steps
from engine.board.packed.states import Chances, Indices, starting_states
from engine.board.scenario import FRIENDLY_HERO, Card, Pool, Scenario
from engine.progress import Progress

_LAYER_WORK = 12_000_000  # boards × steps, for all the lines of one length
_LAYER_LINES = 40_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 250, 10_000


@dataclass(frozen=True, slots=True)
class _Move:
    place: int
    """Of the card in the hand."""
    card: Card
    needs: int
    """As bits, the copies of the card that come before it in the hand and so are played first."""
    steps: int


@dataclass(slots=True)
class Line:
    cards: tuple[Card, ...] = ()
    used: int = 0
    """As bits, the places in the hand."""
    cost: int = 0
    rewinds: int = 0
    luck: tuple[int, ...] = ()
    """The places of the random cards in order, on which the worth of a Rewind depends."""
    chance: float = 0.0
    """Without Rewind."""
    shortfall: float = 0.0
    """The Health that is left to remove, on average."""
    losses: float = 0.0
    boards: int = 1
    fatal: float = 0.0
    """The chance that my hero dies."""
    unlisted: bool = False
    """It has too many boards to list, so its figures are not yet known."""

    @property
    def unsettled(self) -> bool:
        return self.unlisted or self.rewinds > 0

    @property
    def ceiling(self) -> float:
        """No use of its Rewinds can beat the best of that many independent tries."""
        if self.unlisted:
            return 1.0
        return float(1 - (1 - self.chance) ** 2**self.rewinds) if self.rewinds else self.chance


_Child = tuple[Line, _Move, int]
"""A line, its last move, and its parent's place in the layer before."""


class Search:
    """The lines that `mana` pays for. A goal that kills nothing is pursued by damage dealt."""

    def __init__(self, scenario: Scenario, mana: int, goal: Goal) -> None:
        self.cut_short = False
        self._scenario, self._mana, self._goal = scenario, mana, goal
        self._by_damage = not goal.kill.any()
        self._moves = list(_moves(scenario))
        enemies = rows_of(scenario, *scenario.members(Pool.ENEMIES))
        self._to_kill = enemies if self._by_damage else goal.kill
        self._mine = rows_of(scenario, FRIENDLY_HERO, *scenario.members(Pool.FRIENDLY_MINIONS))

    def run(self, luck: Callable[[int], Chooser], samples: int, progress: Progress) -> list[Line]:
        """Every line that was tried. `luck` gives the chooser for each place in the hand."""
        self.cut_short = False
        start = starting_states(self._scenario).repeat(samples, axis=1)
        boards = Boards(start, np.full(samples, 1 / samples), np.zeros(samples, dtype=np.intp))
        layer, found = [Line(boards=samples)], []
        while layer:
            progress(len(layer[0].cards) / max(len(self._scenario.cards), 1))
            children: dict[object, _Child] = {}
            for move in self._moves:
                if parents := [i for i, line in enumerate(layer) if self._allows(line, move)]:
                    parents = self._with_target_alive(boards, parents, move)
                    played = self._play(boards, parents, move, luck(move.place))
                    for parent, key, line in self._measure(played, layer, parents, move):
                        children.setdefault(key, (line, move, parent))
            found += [line for line, _, _ in children.values()]
            # Holding every child's boards would take too much memory, so the few that go on are
            # played a second time.
            boards, layer = self._replay(boards, self._promising(list(children.values())), luck)
        return found

    def affordable_samples(self) -> int:
        """As many for each line as would let the whole search fit in the budget."""
        return int(np.clip(_LAYER_WORK / 3 / self.size(), _FEWEST_SAMPLES, _MOST_SAMPLES))

    def size(self) -> float:
        """The steps that one board would take through every line, were no two lines merged."""
        choices = [
            sum(move.place == place for move in self._moves)
            for place in range(len(self._scenario.cards))
        ]
        costs = [card.cost for card in self._scenario.cards]
        lines = sum(
            factorial(size) * prod(choices[place] for place in places)
            for size in range(1, len(choices) + 1)
            for places in combinations(range(len(choices)), size)
            if sum(costs[place] for place in places) <= self._mana
        )
        return lines * sum(move.steps for move in self._moves) / max(len(self._moves), 1)

    def _allows(self, line: Line, move: _Move) -> bool:
        held = line.used & (move.needs | 1 << move.place) == move.needs
        return held and line.cost + move.card.cost <= self._mana

    def _with_target_alive(self, boards: Boards, parents: list[int], move: _Move) -> list[int]:
        if move.card.target is None:
            return parents
        row = list(self._scenario.units).index(move.card.target)
        alive = sum_by(boards.origins, boards.chances * unit.living(boards.states[row]))
        return [parent for parent in parents if alive[parent]]

    def _play(self, boards: Boards, parents: list[int], move: _Move, chooser: Chooser) -> Boards:
        """The move played after each parent, with origins that count through the parents."""
        origins = np.full(boards.origins.max() + 1, -1)
        origins[parents] = np.arange(len(parents))
        chosen = boards.take(np.flatnonzero(origins[boards.origins] >= 0))
        chosen = Boards(chosen.states, chosen.chances, origins[chosen.origins])
        return Rules(self._scenario, chooser).play(chosen, move.card)

    def _measure(
        self, played: Boards, layer: list[Line], parents: list[int], move: _Move
    ) -> Iterator[tuple[int, object, Line]]:
        def mean(values: Chances | Indices | unit.Mask) -> list[float]:
            means: list[float] = sum_by(played.origins, played.chances * values).tolist()
            return means

        states, card = played.states, move.card
        met = self._goal.met(states)
        doomed = states[self._to_kill[:, 0]]
        left = (unit.life(doomed) + unit.shields(doomed) + unit.reborn(doomed)).sum(axis=0)
        lost = (~unit.living(states[self._mine[:, 0]])).sum(axis=0)
        # The mean of a hash tells distributions apart. Squaring keeps it from being linear in the
        # states, which would match any two with the same average Health.
        hashed = digest(states)
        signature = mean((hashed ^ hashed >> 31) ** 2 / 2.0**63)
        sizes = np.bincount(played.origins).tolist()
        rewinds, luck = card.rewind and card.random, (move.place,) if card.random else ()
        fatal = mean(~unit.living(states[list(self._scenario.units).index(FRIENDLY_HERO)]))
        figures = mean(met), mean(~met), mean(left), mean(lost), fatal, signature, sizes
        for parent, hit, miss, shortfall, losses, dying, sign, size in zip(
            parents, *figures, strict=True
        ):
            before = layer[parent]
            line = Line(
                (*before.cards, card),
                before.used | 1 << move.place,
                before.cost + card.cost,
                before.rewinds + rewinds,
                before.luck + luck,
                chance(hit, miss),
                shortfall,
                losses,
                size,
                dying,
            )
            yield parent, (line.used, round(sign, 13), line.rewinds and line.luck), line

    def _promising(self, children: list[_Child]) -> list[_Child]:
        """The lines worth another card, nearest to the goal first, as far as the budget goes."""
        kept: list[_Child] = []
        work = lines = 0
        onward: dict[int, list[int]] = {}
        for child in sorted(children, key=lambda child: (child[0].shortfall, child[0].cost)):
            line = child[0]
            if line.used not in onward:
                onward[line.used] = [m.steps for m in self._moves if self._allows(line, m)]
            if not onward[line.used] or (line.chance == 1 and not self._by_damage):
                continue
            work += line.boards * sum(onward[line.used])
            lines += len(onward[line.used])
            if kept and (work > _LAYER_WORK or lines > _LAYER_LINES):
                self.cut_short = True
                break
            kept.append(child)
        return kept

    def _replay(
        self, boards: Boards, kept: list[_Child], luck: Callable[[int], Chooser]
    ) -> tuple[Boards, list[Line]]:
        parts, origins, layer = [], [], list[Line]()
        for move in self._moves:
            if lines := {parent: line for line, made, parent in kept if made is move}:
                parts.append(self._play(boards, sorted(lines), move, luck(move.place)))
                origins.append(parts[-1].origins + len(layer))
                layer += [lines[parent] for parent in sorted(lines)]
        if not layer:
            return boards, layer
        states = np.hstack([part.states for part in parts])
        chances = np.concatenate([part.chances for part in parts])
        return Boards(states, chances, np.concatenate(origins)), layer


def _moves(scenario: Scenario) -> Iterator[_Move]:
    """Each card at each target that could matter."""
    hand = [card.at(None) for card in scenario.cards]
    # Hitting my own minion can only help by feeding a wave, thinning a random pool or splashing.
    mine_matter = any(
        effect.waves > 1 or ((effect.random or effect.others) and effect.pool.holds("f0"))
        for card in hand
        for effect in card.effects
    )
    for place, card in enumerate(hand):
        needs = sum(1 << earlier for earlier in range(place) if hand[earlier] == card)
        targets: list[str | None] = [None]
        if card.aimed:
            legal = [name for name in scenario.legal_targets(card) if name != FRIENDLY_HERO]
            enemies = [name for name in legal if Pool.ENEMIES.holds(name)]
            targets = list(legal if mine_matter or not enemies else enemies)
        for target in targets:
            yield _Move(place, card.at(target), needs, steps(scenario, card) + 1)
