"""Everything that a coach has entered, as one value. Each change makes a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import cache, cached_property
from typing import Any

from engine.errors import InputError, check_count, quoted
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.legal import LARGEST_LINEUP, Limits
from engine.matches.matchups import LONGEST_NAME, Matchups
from engine.matches.posterior import Posterior
from engine.matches.reading.field_files import read_field
from engine.matches.reading.table_files import read_matchups
from engine.matches.rules import MOST_DECKS, Match, Move, Rules
from engine.paths import DATA
from engine.tabular.cells import is_empty, parse_number

MOST_CONFIDENCE = 1_000_000
MOST_SKILL = 0.5
MOST_ANSWERS = 200

PRESETS = {
    "Best of 3": (Rules(), 2),
    "Best of 5": (Rules(), 3),
    "Best of 7": (Rules(), 4),
    "Best of 3 with a ban": (Rules(bans=1), 3),
    "Best of 5 with a ban": (Rules(bans=1), 4),
    "Best of 7 with a ban": (Rules(bans=1), 5),
    "Best of 3 with a shield and a ban": (Rules(bans=1, shields=1, wins_needed=2), 4),
    "Best of 5 with a shield and a ban": (Rules(bans=1, shields=1), 4),
    "Last Hero Standing, best of 5": (Rules("lhs"), 3),
    "Last Hero Standing, best of 5 with a ban": (Rules("lhs", bans=1), 4),
}
"""Formats by name: the rules, and the decks that each player brings."""


@dataclass(frozen=True, eq=False)
class Workspace:
    name: str
    table: Matchups
    mine: Lineup
    theirs: Lineup
    rules: Rules
    moves: tuple[Move, ...] = ()
    """The match in progress."""
    field: Field | None = None
    limits: Limits = default(default_factory=Limits)
    skill: Mapping[str, float] = default(default_factory=dict)
    confidence: int = 100
    shrink: bool = False
    """Whether answers use the posterior's means, and not the win rates as given."""
    made_up: bool = False
    answers: Mapping[str, str] = default(default_factory=dict)
    """What the coach has said about files that can be read in several ways, by topic."""

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            raise InputError(f"A workspace's name needs 1 to {LONGEST_NAME} characters.")
        for lineup, decks in ((self.mine, self.table.mine), (self.theirs, self.table.theirs)):
            if len(set(lineup).intersection(decks)) < len(lineup) or len(lineup) > MOST_DECKS:
                raise InputError(f"A lineup is up to {MOST_DECKS} different decks of the table.")
        for deck in (*self.limits.required, *self.limits.excluded):
            if deck not in self.table.mine:
                raise InputError(
                    f"{quoted(deck)} is required or left out, but is not in the table."
                )
        if not all(abs(bonus) <= MOST_SKILL for bonus in self.skill.values()):
            raise InputError(
                f"A skill adjustment is at most {100 * MOST_SKILL:g} points either way."
            )
        check_count("The games behind a win rate", self.confidence, 1, MOST_CONFIDENCE)
        if self.moves:
            self.match.replay(self.moves)

    @property
    def match(self) -> Match:
        """The match between the two lineups. While they do not suit the rules, it is refused."""
        return Match(self.rules, len(self.mine), len(self.theirs))

    @cached_property
    def posterior(self) -> Posterior:
        return Posterior(self.table, self.confidence, self.skill)

    @cached_property
    def adjusted(self) -> Matchups:
        """The win rates that answers are based on."""
        return self._adjust(self.posterior)

    @cached_property
    def pairing(self) -> Matchups:
        """Those win rates between the two lineups."""
        return self._adjust(self.posterior.between(self.mine, self.theirs))

    def _adjust(self, posterior: Posterior) -> Matchups:
        return posterior.shrunk() if self.shrink else posterior.table.with_skill(self.skill)

    @property
    def score(self) -> tuple[int, int]:
        results = [move.won for move in self.moves]
        return results.count(True), results.count(False)

    def loses_games_in(self, changed: "Workspace") -> bool:
        """Whether that drops recorded games, other than by taking back the last one."""
        kept = changed.moves[: len(self.moves) - 1] == self.moves[:-1]
        return any(self.score) and not kept

    def is_same_match(self, other: "Workspace") -> bool:
        return (self.mine, self.theirs, self.rules) == (other.mine, other.theirs, other.rules)

    def preset(self, size: int | None = None) -> str | None:
        """The format's name, for lineups of `size` or else of the size that both now have."""
        sizes = {size} if size else {len(self.mine), len(self.theirs)}
        for name, (rules, decks) in PRESETS.items():
            if rules == self.rules and sizes == {decks}:
                return name
        return None

    def with_move(self, move: Move, after: "Workspace") -> "Workspace":
        """The next move of the match, if that still stands as in the workspace it came `after`."""
        if self.moves != after.moves or not self.is_same_match(after):
            raise InputError("The match has moved on elsewhere; check the score, then try again.")
        return replace(self, moves=(*self.moves, move))

    def without_last_move(self) -> "Workspace":
        return replace(self, moves=self.moves[:-1])

    def with_rules(self, **rules: Any) -> "Workspace":
        return self.with_match(rules=replace(self.rules, **rules))

    def with_wins_needed(self, mine: int | None, theirs: int | None) -> "Workspace":
        """None for mine means a win with every deck, and for theirs as many as mine."""
        return self.with_rules(wins_needed=(mine, theirs) if mine and theirs else mine)

    def with_limits(self, **limits: Any) -> "Workspace":
        return replace(self, limits=replace(self.limits, **limits))

    def with_class(self, deck: str, hero_class: str) -> "Workspace":
        return self.with_limits(classes={**self.limits.classes, deck: hero_class})

    def with_typed_skill(self, deck: str, points: str) -> "Workspace":
        number = 0.0 if is_empty(points) else parse_number(points)
        if number is None:
            raise InputError(
                f"The skill of {quoted(deck)} is {quoted(points)}; give points, such as +2."
            )
        return replace(self, skill={**self.skill, deck: number / 100})

    def with_match(
        self, mine: Lineup | None = None, theirs: Lineup | None = None, rules: Rules | None = None
    ) -> "Workspace":
        """Other lineups or rules, which end the match in progress."""
        mine = self.mine if mine is None else mine
        theirs = self.theirs if theirs is None else theirs
        if (mine, theirs, rules or self.rules) == (self.mine, self.theirs, self.rules):
            return self
        return replace(self, mine=mine, theirs=theirs, rules=rules or self.rules, moves=())

    def with_format(self, rules: Rules, size: int) -> "Workspace":
        """Other rules, with the lineups cut or filled to their size."""
        mine = _fitted(self.mine, self.table.mine, size)
        theirs = _fitted(self.theirs, self.table.theirs, size)
        limits = replace(self.limits, size=min(size, LARGEST_LINEUP))
        return replace(self.with_match(mine, theirs, rules), limits=limits)

    def with_table(self, table: Matchups) -> "Workspace":
        """A changed table. Lineups, limits and skill keep the decks that are still in it."""
        mine, theirs = _among(self.mine, table.mine), _among(self.theirs, table.theirs)
        limits = replace(
            self.limits,
            required=_among(self.limits.required, table.mine),
            excluded=_among(self.limits.excluded, table.mine),
        )
        skill = {deck: self.skill[deck] for deck in _among(tuple(self.skill), table.mine)}
        return replace(self.with_match(mine, theirs), table=table, limits=limits, skill=skill)

    def with_loaded_table(self, table: Matchups) -> "Workspace":
        """A table from a file, with a match that can be played on it. The sample's field goes."""
        field = None if self.field == sample_workspace().field else self.field
        kept = replace(self.with_table(table), made_up=False).with_field(field)
        size = len(self.mine) or self.limits.size
        mine = _fitted(kept.mine, table.mine, size)
        others = [deck for deck in table.theirs if deck not in mine]
        theirs = _fitted(kept.theirs, (*others, *table.theirs), len(self.theirs) or size)
        try:
            Match(self.rules, len(mine), len(theirs))
        except InputError:
            return kept.with_match(mine, theirs, Rules(self.rules.format))
        return kept.with_match(mine, theirs)

    def with_field(self, field: Field | None) -> "Workspace":
        """Its decks that the table lacks join the table as opponents, as yet without data."""
        return replace(
            self, field=field, table=self.table.with_opponents(field.decks if field else ())
        )

    def with_loaded_field(self, field: Field) -> "Workspace":
        """A field from a file. Decks that only the old one brought, and that have no data, go."""
        old = set(self.field.decks if self.field else ()) - {*field.decks, *self.theirs}
        stale = old.intersection(self.table.bare_opponents)
        return (self.with_table(self.table.without(*stale)) if stale else self).with_field(field)

    def with_answers(self, answers: Mapping[str, str]) -> "Workspace":
        latest = list({**self.answers, **answers}.items())[-MOST_ANSWERS:]
        return replace(self, answers=dict(latest))

    def without_answers(self) -> "Workspace":
        return replace(self, answers={})

    def with_archetype_names(self, names: Mapping[str, str]) -> "Workspace":
        """HSReplay's numbered decks, named from its list of archetypes."""
        if names.keys().isdisjoint(self.table.mine):
            raise InputError("This list names HSReplay's archetypes; load the matchups first.")
        return self.renamed(names)

    def renamed(self, names: Mapping[str, str]) -> "Workspace":
        """Decks renamed wherever they appear."""

        def new(decks: Sequence[str]) -> Lineup:
            return tuple(names.get(deck, deck) for deck in decks)

        limits, field = self.limits, self.field
        if field:
            weights = {new(lineup): weight for lineup, weight in field.weights.items()}
            players = {player: new(lineup) for player, lineup in field.players.items()}
            field = replace(field, weights=weights, players=players)
        return replace(
            self,
            table=self.table.renamed(names),
            mine=new(self.mine),
            theirs=new(self.theirs),
            field=field,
            limits=replace(
                limits,
                required=new(limits.required),
                excluded=new(limits.excluded),
                classes={names.get(deck, deck): hero for deck, hero in limits.classes.items()},
            ),
            skill={names.get(deck, deck): bonus for deck, bonus in self.skill.items()},
        )


@cache
def sample_workspace() -> Workspace:
    table = read_matchups(DATA / "sample_matchups.csv")
    field = read_field(DATA / "sample_field.csv", table)
    return Workspace(
        "Sample",
        replace(table, notes=()),
        mine=table.mine[:4],
        theirs=next(iter(field.weights)),
        rules=Rules(bans=1),
        field=replace(field, notes=()),
        limits=Limits(one_per_class=True),
        made_up=True,
    )


def _among(decks: Sequence[str], axis: Sequence[str]) -> Lineup:
    return tuple(deck for deck in decks if deck in axis)


def _fitted(lineup: Lineup, spares: Sequence[str], size: int) -> Lineup:
    return tuple(dict.fromkeys((*lineup, *spares)))[:size]
