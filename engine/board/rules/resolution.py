"""Where a move may lead. Every branch is followed, and equal games are merged as they go."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator
from random import Random

from engine.board.rules.combat import settle_heroes
from engine.board.rules.game import Branches, Game
from engine.board.rules.moves import Move, begin
from engine.board.rules.position import Position
from engine.board.rules.vocabulary import VERBS

Outcomes = dict[Position, float]


class TooManyOutcomes(Exception):
    """A move has more branches than may be followed."""


class Effort:
    """Counts the games that are played on, which is a measure of time that does not vary."""

    def __init__(self) -> None:
        self.spent = 0


def started(position: Position, move: Move, watched: Container[str] | None = None) -> Game:
    game = Game(position, watched)
    begin(game, move)
    return game


def outcomes(game: Game, most_branches: int, effort: Effort) -> Outcomes:
    """The exact chance of each position that a game under way may end in."""
    ended: Outcomes = defaultdict(float)
    limit = effort.spent + most_branches
    layer: Iterable[tuple[Game, float]] = [(game, 1.0)]
    while True:
        waiting: dict[Hashable, tuple[Game, Branches]] = {}
        chances: dict[Hashable, float] = defaultdict(float)
        for each, chance in layer:
            effort.spent += 1
            if effort.spent > limit:
                raise TooManyOutcomes
            if branches := _run(each):
                key = each.key(), tuple(branches)
                waiting.setdefault(key, (each, branches))
                chances[key] += chance
            else:
                ended[each.position()] += chance
        if not waiting:
            return dict(ended) if len(ended) > 1 else dict.fromkeys(ended, 1.0)
        layer = _forks(list(waiting.values()), list(chances.values()))


def sample(game: Game, luck: Random, effort: Effort) -> Position:
    """One way that a game under way may end."""
    while branches := _run(game):
        effort.spent += 1
        chances, tasks = zip(*branches, strict=True)
        game.agenda += luck.choices(tasks, chances)
    effort.spent += 1
    return game.position()


def _forks(
    waiting: list[tuple[Game, Branches]], chances: list[float]
) -> Iterator[tuple[Game, float]]:
    for (game, branches), chance in zip(waiting, chances, strict=True):
        for share, task in branches:
            fork = game.fork()
            fork.agenda.append(task)
            yield fork, chance * share


def _run(game: Game) -> Branches | None:
    """Work through the agenda, up to the first step that is left to chance."""
    while True:
        if game.triggered:
            game.agenda += reversed(game.triggered)
            game.triggered.clear()
        if not game.agenda:
            settle_heroes(game)
            return None
        phrase, scope = game.agenda.pop()
        if branches := VERBS[phrase.word](game, scope, *phrase.args):
            if len(branches) > 1:
                return branches
            game.agenda.append(branches[0][1])
