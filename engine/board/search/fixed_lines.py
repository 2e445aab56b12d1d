"""Cards played in a given order at given targets, under the general rules.

The answers come in the packed arrays' own forms, so that every question is asked of them alike.
"""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.library import PLAIN_MINION
from engine.board.packed import states as packed
from engine.board.packed.outcomes import Listed
from engine.board.packed.rewind import RewindableList, RewindableSample, Transition
from engine.board.packed.solver import UNUSED_REWIND, Solution
from engine.board.rules.conversion import held_body, position_of
from engine.board.rules.deaths import BURY
from engine.board.rules.game import Focus, Game, Scope
from engine.board.rules.moves import Move, begin
from engine.board.rules.position import MINE, NOBODY, THEIRS, Body, Position
from engine.board.rules.resolution import Effort, TooManyOutcomes, outcomes, sample
from engine.board.scenario import MOST_MINIONS, Card, Scenario, Unit
from engine.board.search.outlook import Outlook
from engine.progress import Progress, silent

BUDGET = 60_000
"""Games that listing may play on, before it gives way to sampling."""
_SAMPLING_BUDGET = 150_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 200, 10_000


class FixedLines:
    """As in the packed arrays, mana is not counted, and cards still resolve after a hero dies."""

    def __init__(self, scenario: Scenario, cards: Sequence[Card]) -> None:
        """`cards` are all that any line may hold."""
        self._scenario = scenario
        fixed = Scenario(
            scenario.enemy,
            scenario.friendly,
            tuple(cards),
            scenario.spell_damage,
            deck=scenario.deck,
        )
        start = position_of(fixed, follow=scenario.units)
        self._focus = Focus(Outlook(start).focus.facts)
        self.start = start._replace(hand=(), mana=0, facts=scenario.facts)
        self.effort = Effort()
        self._known: dict[tuple[Position, Card], dict[Position, float]] = {}

    def after(self, position: Position, card: Card, budget: int) -> dict[Position, float]:
        if (position, card) not in self._known:
            game = self._started(position, card)
            self._known[position, card] = outcomes(game, budget - self.effort.spent, self.effort)
        return self._known[position, card]

    def solve(
        self, cards: Sequence[Card], progress: Progress = silent, budget: int = BUDGET
    ) -> Solution:
        for card in cards:
            if needs_target(card):
                card.check_target()
        try:
            return self._by_listing(cards, self.effort.spent + budget)
        except TooManyOutcomes:
            return self._by_sampling(cards, progress, _SAMPLING_BUDGET * budget // BUDGET)

    def can_list(self, cards: Sequence[Card], budget: int) -> bool:
        try:
            self._by_listing(cards, budget)
        except TooManyOutcomes:
            return False
        return True

    def _by_listing(self, cards: Sequence[Card], budget: int) -> Solution:
        positions, transitions = [self.start], []
        for card in cards:
            places: dict[Position, int] = {}
            ways = [
                (before, places.setdefault(result, len(places)), chance)
                for before, position in enumerate(positions)
                for result, chance in self.after(position, card, budget).items()
            ]
            before, after, chances = map(np.array, zip(*ways, strict=True))
            transitions.append(Transition(before, after, chances, card.rewind))
            positions = list(places)
        outcome = RewindableList(self._states(positions), np.ones(1), transitions)
        return Solution(outcome, "listing", newcomers=MOST_MINIONS)

    def _by_sampling(self, cards: Sequence[Card], progress: Progress, budget: int) -> Solution:
        luck, effort = Random(0), Effort()
        random = [place for place, card in enumerate(cards) if card.random]
        rewound = next((place for place in random[-1:] if cards[place].rewind), len(cards))

        def played(position: Position, line: Iterable[Card]) -> Position:
            for card in line:
                position = sample(self._started(position, card), luck, effort)
            return position

        first: list[Position] = []
        second: list[Position] = []
        while len(first) < _FEWEST_SAMPLES or (
            effort.spent < budget and len(first) < _MOST_SAMPLES
        ):
            progress(min(effort.spent / budget, 1))
            before = played(self.start, cards[:rewound])
            first.append(played(before, cards[rewound:]))
            second.append(played(before, cards[rewound:]))
        notes = (UNUSED_REWIND,) if any(cards[place].rewind for place in random[:-1]) else ()
        outcome: Listed = RewindableSample(self._states(first), self._states(second))
        return Solution(outcome, "sampling", len(first), notes, MOST_MINIONS)

    def _started(self, position: Position, card: Card) -> Game:
        game = Game(position, self._focus)
        body = held_body(card)
        if body.card.kind is Kind.MINION and not game.has_room(MINE):
            return game
        source = game.create(body)
        game.hand.append(source)
        begin(game, Move(source, self._target(game, card.target), card.choice))
        return game

    def _target(self, game: Game, name: str | None) -> int:
        if name is None:
            return NOBODY
        for unit, body in enumerate(game.bodies):
            if body.tag == name:
                return unit
        # It has died since the line was fixed. Its place is still struck, for the sake of splash.
        side = THEIRS if name.startswith("e") else MINE
        gap = game.create(Body(PLAIN_MINION, health=0, keywords=has.GONE | has.ENEMY * side))
        row = game.rows[side]
        row.insert(sum("" < game.bodies[unit].tag < name for unit in row), gap)
        game.then(Scope(MINE, picked=(gap,)), BURY)
        return gap

    def _states(self, positions: list[Position]) -> packed.States:
        """A row for each unit of the scenario, then those for enemy minions that are new."""
        columns = []
        for position in positions:
            mine = {body.tag: body for body in (position.hero, *position.mine)}
            theirs = {body.tag: body for body in (position.enemy_hero, *position.theirs)}
            bodies = [
                (theirs if name[0] == "e" else mine).get(name) for name in self._scenario.units
            ]
            new = [
                body
                for body in position.theirs
                if not body.tag.startswith("e") and not body.keywords & has.DORMANT
            ]
            states = [_packed(body) for body in (*bodies, *new)]
            columns.append(states + [0] * (MOST_MINIONS - len(new) + 1))
        return np.array(columns, dtype=np.int32).T.copy()


def needs_target(card: Card) -> bool:
    return card.definition is None or card.definition.kind in (Kind.SPELL, Kind.POWER)


def _packed(body: Body | None) -> int:
    if body is None or body.health <= 0:
        return 0
    immune, reborn = bool(body.keywords & has.IMMUNE), bool(body.keywords & has.REBORN)
    unit = Unit(body.health, body.armor, body.shield, immune, reborn)
    return packed.pack(unit, hero=body.card.kind is Kind.HERO)
