"""Everything that a coach has entered, as one value. Each change makes a new one.

What all their players share is changed here; what is one player's own, through a `Seat`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import cache, cached_property
from itertools import chain, compress
from typing import Any

import numpy as np

from engine.errors import InputError, check_count, quoted
from engine.matches.events.structure import MOST_PLAYERS, Event
from engine.matches.layers import MOST_WORTH, Layer, Pool, merged_decks, with_games
from engine.matches.lineups.field import Field, Lineup, popularity_by_games
from engine.matches.lineups.legal import LARGEST_LINEUP, Limits
from engine.matches.matchups import Matchups, check_name, spelt_as
from engine.matches.reading.field_files import read_field
from engine.matches.reading.table_files import read_matchups
from engine.matches.review import MatchRecord
from engine.matches.rules import Match, Rules
from engine.matches.workspace.renaming import rekeyed, renamed_field, renamed_stand_ins
from engine.matches.workspace.roster import YOU, Player, among, fitted
from engine.matches.workspace.typed_rates import Rates
from engine.paths import DATA
from engine.tabular.cells import name_key

MOST_ANSWERS = 200
MOST_LAYERS = 12
MOST_CELLS = 2_000_000  # in all layers, so that any export can be imported
MOST_ROSTER = 32
LADDER, SCRIMS, OPINION = "Ladder", "Scrims", "Opinion"
ME = "Me"
"""The first player's key."""


@dataclass(frozen=True, eq=False)
class Workspace:
    name: str
    layers: Mapping[str, Layer]
    players: Mapping[str, Player]
    """By a key that outlasts a change of name."""
    rules: Rules
    field: Field | None = None
    limits: Limits = default(default_factory=Limits)
    """The event's. Decks to bring or leave out are each player's own."""
    event: Event = default(default_factory=Event)
    stand_ins: Mapping[str, str] = default(default_factory=dict)
    confidence: int = 100
    shrink: bool = False
    """Whether answers use the posterior's means, and not the win rates as given."""
    counts_history: bool = False
    """Whether the games of past matches count in the scrim layer."""
    answers: Mapping[str, str] = default(default_factory=dict)
    """What the coach has said about files that can be read in several ways, by topic."""

    def __post_init__(self) -> None:
        check_name("A workspace's name", self.name)
        check_count("The number of players", len(self.players), 1, MOST_ROSTER)
        check_count("The number of layers", len(self.layers), 1, MOST_LAYERS)
        check_count("The games behind a win rate", self.confidence, 1, MOST_WORTH)
        for name in self.layers:
            check_name("A layer's name", name)
        if sum(layer.table.winrates.size for layer in self.layers.values()) > MOST_CELLS:
            raise InputError(f"The layers would hold over {MOST_CELLS:,} cells; remove one.")
        first = next(iter(self.layers.values())).table
        first.my_decks.check_grows_into(self.my_decks)
        first.their_decks.check_grows_into(self.their_decks)
        names = [name_key(player.name) for player in self.players.values()]
        if len(set(names)) < len(names):
            raise InputError("Two of your players have the same name; give each their own.")
        for player in self.players.values():
            player.record(self.rules)

    @cached_property
    def my_decks(self) -> Lineup:
        """Those of the layers, and any others that my players bring."""
        return _union(*(layer.table.mine for layer in self.layers.values()), self._decks_brought)

    @cached_property
    def their_decks(self) -> Lineup:
        """Those of the layers, and any others that my players may meet."""
        return _union(*(layer.table.theirs for layer in self.layers.values()), self._decks_met)

    @property
    def decks(self) -> Lineup:
        return _union(self.my_decks, self.their_decks)

    @property
    def _decks_brought(self) -> Lineup:
        return _union(*(each.mine + each.chosen + each.required for each in self.players.values()))

    @property
    def _decks_met(self) -> Lineup:
        faced = (player.theirs for player in self.players.values())
        return _union(self.field.decks if self.field else (), *faced)

    @property
    def opponents(self) -> Mapping[str, Lineup]:
        return self.field.players if self.field else {}

    @property
    def made_up(self) -> bool:
        return any(layer.made_up and layer.weight for layer in self.layers.values())

    @cached_property
    def pool(self) -> Pool:
        layers = dict(self.layers)
        if self.counts_history:
            games = (game for _, _, record in self.matches for game in record.games)
            layers[SCRIMS] = with_games(self.layer(SCRIMS), games, self.confidence)
        return Pool(layers, self.confidence, self.stand_ins)

    @cached_property
    def table(self) -> Matchups:
        """The layers pooled, for every deck."""
        return self.pool.between(self.my_decks, self.their_decks)

    @cached_property
    def matches(self) -> list[tuple[str, int, MatchRecord]]:
        """Each player's past matches, and the one at hand once it is over: key, number, record."""
        found = []
        for key, player in self.players.items():
            latest = player.record(self.rules)
            over = (latest,) if latest and latest.won is not None else ()
            found += [(key, *each) for each in enumerate(player.history + over, 1)]
        return found

    @cached_property
    def lacking(self) -> Lineup:
        """The decks that my players bring or may meet, and for which there is no data."""
        table = self.table
        known = np.asarray(table.games) > 0  # a deck against itself is even, but on no games
        rows = set(compress(table.mine, map(any, known)))
        columns = set(compress(table.theirs, map(any, known.T)))
        return _union(
            [deck for deck in self._decks_met if deck not in columns],
            [deck for deck in self._decks_brought if deck not in rows],
        )

    @property
    def main_layer(self) -> str:
        """Where a loaded table goes unless the coach says otherwise: never over their own work."""
        return next((name for name in self.layers if name not in (SCRIMS, OPINION)), LADDER)

    @property
    def counted_layer(self) -> Layer | None:
        """The first that counts its games."""
        return next((each for each in self.layers.values() if each.table.games is not None), None)

    def alike(self, deck: str, decks: Sequence[str]) -> list[str]:
        """The decks, with those of this one's class first."""
        hero_class = self.limits.class_of(deck)
        return sorted(decks, key=lambda other: self.limits.class_of(other) != hero_class)

    def layer(self, name: str) -> Layer:
        """The layer of this name or, if there is none yet, one without data."""
        return self.layers.get(name) or Layer(
            Matchups.blank(self.my_decks[:1], self.their_decks[:1])
        )

    def with_rules(self, **rules: Any) -> "Workspace":
        return self._under(replace(self.rules, **rules))

    def with_wins_needed(self, mine: int | None, theirs: int | None) -> "Workspace":
        """None for mine means a win with every deck, and for theirs as many as mine."""
        return self.with_rules(wins_needed=(mine, theirs) if mine and theirs else mine)

    def with_format(self, rules: Rules, size: int) -> "Workspace":
        """Other rules, with the lineups at hand cut or filled to their size."""

        def resized(player: Player) -> Player:
            published = self.opponents.get(player.opponent, ())
            mine = fitted(player.mine, player.chosen + self.my_decks, size)
            theirs = fitted(player.theirs, published + self.their_decks, size)
            return player.with_lineups(mine, theirs, self.rules)

        return self._with_each(resized)._under(rules).with_limits(size=min(size, LARGEST_LINEUP))

    def _under(self, rules: Rules) -> "Workspace":
        """Other rules end every match under way."""
        if rules == self.rules:
            return self
        ended = self._with_each(lambda player: player.starting(*player.pairing, self.rules))
        return replace(ended, rules=rules)

    def with_limits(self, **limits: Any) -> "Workspace":
        return replace(self, limits=replace(self.limits, **limits))

    def with_classes(self, classes: Mapping[str, str]) -> "Workspace":
        return self.with_limits(classes={**self.limits.classes, **classes})

    def with_event(self, **event: int) -> "Workspace":
        return replace(self, event=replace(self.event, **event))

    def with_player(self, key: str, player: Player) -> "Workspace":
        return replace(self, players={**self.players, key: player})

    def _with_each(self, step: Callable[[Player], Player]) -> "Workspace":
        return replace(self, players={key: step(each) for key, each in self.players.items()})

    def with_layer(self, name: str, **settings: Any) -> "Workspace":
        return replace(self, layers={**self.layers, name: replace(self.layer(name), **settings)})

    def with_layer_renamed(self, name: str, new: str) -> "Workspace":
        """Games of the history that are counted stay in the scrim layer."""
        if new == name:
            return self
        if name_key(new) in (name_key(other) for other in self.layers if other != name):
            raise InputError(f"There is already a layer named {quoted(new)}; choose another name.")
        layers = {new if other == name else other: layer for other, layer in self.layers.items()}
        return replace(self, layers=layers).counting_history(self.counts_history)

    def without_layer(self, name: str) -> "Workspace":
        layers = {other: layer for other, layer in self.layers.items() if other != name}
        return replace(self, layers=layers, counts_history=self.counts_history and name != SCRIMS)

    def evened(self) -> "Workspace":
        uneven = ((name, each) for name, each in self.layers.items() if each.table.uneven_pairs)
        evened = {name: replace(layer, table=layer.table.evened()) for name, layer in uneven}
        return replace(self, layers={**self.layers, **evened})

    def counting_history(self, on: bool) -> "Workspace":
        return replace(self.with_layer(SCRIMS) if on else self, counts_history=on)

    def with_typed_rates(self, name: str, rates: Rates, mirror: bool) -> "Workspace":
        """Cells of a layer, typed over. With `mirror`, the other seat's cell follows."""
        cells = list(rates)
        if mirror:
            cells += [(b, a) for a, b in rates if b in self.my_decks and a in self.their_decks]
        table = self.layer(name).table.covering([a for a, _ in cells], [b for _, b in cells])
        return self.with_layer(name, table=table.edited(rates, mirror))

    def with_loaded_table(
        self, table: Matchups, name: str = "", made_up: bool = False
    ) -> "Workspace":
        """A table as the layer of this name, by default the main one, beside the other layers.

        What was made up goes: the sample's win rates, its field, and lineups of its decks.
        """
        name = name or self.main_layer
        mine, theirs = spelt_as(table.mine, self.my_decks), spelt_as(table.theirs, self.their_decks)
        table = replace(table, mine=mine, theirs=theirs)
        layers = {other: layer for other, layer in self.layers.items() if not layer.made_up}
        layers[name] = replace(layers.get(name, Layer(table)), table=table, made_up=made_up)
        field = None if self.field == sample_workspace().field else self.field
        players = {key: self._refitted(each, layers) for key, each in self.players.items()}
        loaded = replace(self, layers=layers, players=players, field=field)
        try:
            for key, player in players.items():
                if player.pairing != self.players[key].pairing:
                    Match(self.rules, len(player.mine), len(player.theirs))
        except InputError:
            return loaded._under(Rules(self.rules.format))
        return loaded

    def _refitted(self, player: Player, layers: Mapping[str, Layer]) -> Player:
        """A lineup outlasts a table that lacks a deck or two, but not one of other decks."""
        rows = _union(*(layer.table.mine for layer in layers.values()))
        columns = _union(*(layer.table.theirs for layer in layers.values()))

        def refit(lineup: Lineup, known: Lineup, size: int) -> Lineup:
            kept = among(lineup, known)
            stands = not self.made_up and 2 * len(kept) >= len(lineup) > 0
            return (
                lineup if stands else fitted(kept, self._varied(kept, known), len(lineup) or size)
            )

        mine, theirs = refit(player.mine, rows, self.limits.size), player.theirs
        if player.opponent not in self.opponents:
            theirs = refit(theirs, tuple(sorted(columns, key=mine.__contains__)), len(mine))
        chosen = player.chosen if refit(player.chosen, rows, 0) == player.chosen else ()
        player = replace(player.with_lineups(mine, theirs, self.rules), chosen=chosen)
        return player.keeping({*rows, *mine, *chosen})

    def _varied(self, lineup: Lineup, spares: Lineup) -> Lineup:
        """The spares, led by those that each add a class to the lineup."""
        first: dict[str, str] = {}
        for deck in (*lineup, *spares):
            first.setdefault(self.limits.class_of(deck) or deck, deck)
        return _union(list(first.values()), spares)

    def with_deck(self, layer: str, name: str, *, mine: bool, theirs: bool) -> "Workspace":
        """A new deck on one side or both, as yet without data."""
        (name,) = spelt_as([" ".join(name.split())], self.decks)
        table = self.layer(layer).table.with_deck(name, mine=mine, theirs=theirs)
        return self.with_layer(layer, table=table)

    def without_decks(self, *decks: str) -> "Workspace":
        """Out of every layer and of the lineups at hand. The field keeps them, without data."""
        left = set(self.decks).difference(decks)
        layers = {
            name: replace(layer, table=layer.table.without(*decks))
            for name, layer in self.layers.items()
            if not (left.isdisjoint(layer.table.mine) or left.isdisjoint(layer.table.theirs))
        }
        if not layers:
            raise InputError("A matchup table needs at least one deck on each side.")

        def without(player: Player) -> Player:
            mine, theirs = among(player.mine, left), among(player.theirs, left)
            player = player.with_lineups(mine, theirs, self.rules).keeping(left)
            return replace(player, chosen=among(player.chosen, left))

        stand_ins = {deck: other for deck, other in self.stand_ins.items() if other in left}
        return replace(self._with_each(without), layers=layers, stand_ins=stand_ins)

    def treating(self, deck: str, stand_in: str | None) -> "Workspace":
        """A deck with another's win rates, wherever it has none of its own; None ends that."""
        others = {each: other for each, other in self.stand_ins.items() if each != deck}
        return replace(self, stand_ins=others | ({deck: stand_in} if stand_in else {}))

    def with_archetype_names(self, names: Mapping[str, str]) -> "Workspace":
        """HSReplay's numbered decks, named from its list of archetypes."""
        if names.keys().isdisjoint(self.my_decks):
            raise InputError("This list names HSReplay's archetypes; load the matchups first.")
        return self.renamed(names)

    def renamed(self, names: Mapping[str, str]) -> "Workspace":
        """Decks renamed wherever they appear. One that takes another's name merges with it."""
        for name in names.values():
            check_name("A deck's name", name)
        staying = [deck for deck in self.decks if deck not in names]
        names = dict(zip(names, spelt_as(list(names.values()), staying), strict=True))
        return replace(
            self,
            field=self.field and renamed_field(self.field, names),
            players={key: player.renamed(names) for key, player in self.players.items()},
            layers={
                name: replace(layer, table=merged_decks(layer.table, names, self.confidence))
                for name, layer in self.layers.items()
            },
            limits=replace(self.limits, classes=rekeyed(self.limits.classes, names)),
            stand_ins=renamed_stand_ins(self.stand_ins, names, staying),
        )

    def with_field(self, field: Field | None) -> "Workspace":
        """One that lists its players gives their number to the event, unless that has been set."""
        event, entered = self.event, len(field.players) if field else 0
        is_unset = event.players in (Event().players, len(self.opponents))
        if is_unset and event.cut < entered <= MOST_PLAYERS:
            event = replace(event, players=entered)
        return replace(self, field=field, event=event)._with_published_lineups()

    def _with_published_lineups(self) -> "Workspace":
        """Named opponents bring what the field says, except in a match that has begun."""

        def updated(player: Player) -> Player:
            theirs = self.opponents.get(player.opponent, player.theirs)
            return player if player.moves else player.with_lineups(player.mine, theirs, self.rules)

        return self._with_each(updated)

    def with_popular_field(self) -> "Workspace":
        layer = self.counted_layer or self.layer(self.main_layer)
        return self.with_field(popularity_by_games(layer.table))

    def with_answers(self, answers: Mapping[str, str]) -> "Workspace":
        latest = list({**self.answers, **answers}.items())[-MOST_ANSWERS:]
        return replace(self, answers=dict(latest))

    def without_answers(self) -> "Workspace":
        return replace(self, answers={})


@cache
def sample_workspace() -> Workspace:
    table = read_matchups(DATA / "sample_matchups.csv")
    field = read_field(DATA / "sample_field.csv", table)
    return Workspace(
        "Sample",
        {LADDER: Layer(replace(table, notes=()), made_up=True)},
        {ME: Player(YOU, table.mine[:4], next(iter(field.weights)))},
        Rules(bans=1),
        replace(field, notes=()),
        Limits(one_per_class=True),
    )


def blank_workspace(name: str, mine: Lineup, theirs: Lineup, rules: Rules) -> Workspace:
    """Two lineups and no win rates yet, under these rules if they suit."""
    if not (mine and theirs):
        raise InputError("Name the decks of both lineups.")
    player = Player(YOU, mine, spelt_as(theirs, mine))
    try:
        Match(rules, len(mine), len(theirs))
    except InputError:
        rules = Rules(rules.format)
    layers = {OPINION: Layer(Matchups.blank(player.mine, player.theirs))}
    return Workspace(
        name, layers, {ME: player}, rules, limits=Limits(min(len(mine), LARGEST_LINEUP))
    )


def _union(*axes: Sequence[str]) -> Lineup:
    return tuple(dict.fromkeys(chain(*axes)))
