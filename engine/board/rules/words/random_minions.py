"""The pool that a random minion comes from, merged by what can matter.

A random minion is a token with the real one's Attack, Health, Cost and keywords, and no other text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Phrase
from engine.board.cards.library import Row, table
from engine.board.rules.game import Branches, Game, Scope
from engine.board.rules.position import MINE, NOBODY
from engine.board.rules.words.values import value

TOKEN = "token"

_KEPT = (
    *("taunt", "stealth", "elusive", "poisonous", "lifesteal"),
    *("windfury", "charge", "rush", "reborn", "shield"),
)
_BYSTANDER = "0/30 minion"

Pool = tuple[tuple[Phrase, float], ...]


def at_random(
    game: Game, scope: Scope, what: Phrase, side: int, word: str, *steps: Phrase
) -> Branches:
    """The step `word` for each token. Any unit that is picked is the one whose Cost is read."""
    cost, *tags = what.args
    cost = value(cost, game, scope, scope.picked[0] if scope.picked else NOBODY)
    alike = side == MINE and game.focus.bystanders_alike
    pool = cost, pool_tags(game.bodies[scope.source].card, tags), alike
    return [(chance, (step, scope)) for step, chance in _steps(pool, word, steps)]


@lru_cache(maxsize=256)
def _steps(pool: tuple[int, frozenset[str], bool], word: str, rest: tuple[Phrase, ...]) -> Pool:
    return tuple((Phrase(word, token, *rest), chance) for token, chance in minion_pool(*pool))


def pool_tags(source: Definition, tags: Iterable[Phrase]) -> frozenset[str]:
    """Unless the text says otherwise, only a card from outside Standard draws on all cards."""
    words = frozenset(tag.word for tag in tags)
    wild = "collectible" in source.tags and "standard" not in source.tags
    wild = "collectible" in words or (wild and "standard" not in words)
    return words | {"collectible" if wild else "standard"}


@cache
def minion_pool(cost: int, tags: frozenset[str], bystanders_alike: bool = False) -> Pool:
    """Each token with its chance. Bystanders are those that cannot attack on arrival."""
    tokens: Counter[str] = Counter()
    for row in _by_cost().get(cost, ()):
        if tags.issubset(row.tags):
            kept = ", ".join(word for word in _KEPT if word in row.keywords)
            name = f"{row.attack}/{row.health} minion with {kept}".removesuffix(" with ")
            attacks = "charge" in row.keywords or "rush" in row.keywords
            tokens[_BYSTANDER if bystanders_alike and not attacks else name] += 1
    total = tokens.total()
    return tuple((Phrase(TOKEN, name, cost), copies / total) for name, copies in tokens.items())


@cache
def _by_cost() -> Mapping[int, list[Row]]:
    rows = defaultdict(list)
    for row in table().values():
        if row.kind == Kind.MINION and row.health:
            rows[row.cost].append(row)
    return rows
