"""Everything that a coach has entered, as one value. Each change makes a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import cache, cached_property

from engine.errors import InputError, check_count, quoted
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.legal import LARGEST_LINEUP, Limits
from engine.matches.matchups import LONGEST_NAME, Matchups
from engine.matches.posterior import Posterior
from engine.matches.reading.field_files import read_field
from engine.matches.reading.table_files import read_matchups
from engine.matches.rules import MOST_DECKS, Match, Move, Rules
from engine.paths import DATA

MOST_CONFIDENCE = 1_000_000
MOST_SKILL = 0.5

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

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            raise InputError(f"A workspace's name needs 1 to {LONGEST_NAME} characters.")
        for lineup, decks in ((self.mine, self.table.mine), (self.theirs, self.table.theirs)):
            if len(set(lineup).intersection(decks)) < len(lineup) or len(lineup) > MOST_DECKS:
                raise InputError(f"A lineup is up to {MOST_DECKS} different decks of the table.")
        for deck in {*self.limits.required, *self.limits.excluded} - set(self.table.mine):
            raise InputError(f"{quoted(deck)} is required or left out, but is not in the table.")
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
        return self.posterior.shrunk() if self.shrink else self.table.with_skill(self.skill)

    @cached_property
    def pairing(self) -> Matchups:
        """Those win rates between the two lineups."""
        return self.adjusted.between(self.mine, self.theirs)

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
        kept = replace(self.with_table(table), field=field, made_up=False)
        size = len(self.mine) or self.limits.size
        mine = _fitted(kept.mine, table.mine, size)
        others = [deck for deck in table.theirs if deck not in mine]
        theirs = _fitted(kept.theirs, (*others, *table.theirs), len(self.theirs) or size)
        try:
            Match(self.rules, len(mine), len(theirs))
        except InputError:
            return kept.with_match(mine, theirs, Rules(self.rules.format))
        return kept.with_match(mine, theirs)

    def renamed(self, names: Mapping[str, str]) -> "Workspace":
        """Decks renamed wherever they appear."""

        def new(decks: Sequence[str]) -> Lineup:
            return tuple(names.get(deck, deck) for deck in decks)

        limits, field = self.limits, self.field
        return replace(
            self,
            table=self.table.renamed(names),
            mine=new(self.mine),
            theirs=new(self.theirs),
            field=field and replace(field, weights={new(k): v for k, v in field.weights.items()}),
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
