"""Decks, mixes and positions in a player's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.matches import Decision
from engine.matches.lineups.field import Lineup
from engine.matches.lineups.pairings import chosen_from, named
from engine.matches.rules import Decks, Phase
from engine.matches.solver.matrix_games import TIE, Floats
from engine.matches.workspace.roster import Player
from pages._ui.text import listed, percent, plain

VERBS = {"shield": "shield", "ban": "ban", "game": "queue"}
SHOWS_AS_ZERO = 5e-5


@dataclass(frozen=True)
class Choice:
    """A decision with its options named."""

    decision: Decision
    mine: dict[Decks, str]
    theirs: dict[Decks, str]

    @classmethod
    def of(cls, decision: Decision, player: Player) -> "Choice":
        mine, theirs = chosen_from(player.mine, player.theirs, decision.position.phase)
        return cls(
            decision,
            {option: together(named(option, mine)) for option in decision.my_options},
            {option: together(named(option, theirs)) for option in decision.their_options},
        )

    @property
    def verb(self) -> str:
        return VERBS[self.decision.position.phase]

    @property
    def my_mix(self) -> dict[str, float]:
        return likeliest_first(list(self.mine.values()), self.decision.my_mix)

    @property
    def their_mix(self) -> dict[str, float]:
        return likeliest_first(list(self.theirs.values()), self.decision.their_mix)

    def advice(self) -> str:
        """One sentence of Markdown."""
        verb, free = self.verb.capitalize(), [self.mine[o] for o in self.decision.free_choices]
        if len(self.mine) == 1:
            return f"{verb} **{plain(free[0])}**: you have no other choice."
        if len(free) == len(self.mine):
            return f"{verb} **any of them**: the choice is free."
        if len(free) > 1:
            names = [f"**{plain(name)}**" for name in free]
            return f"{verb} {listed(_cut(names, 4, 'others'), 'or')}: the choice is free."
        return f"{verb} {mix_in_words(self.my_mix)}."

    def forecast(self) -> str:
        return f"They should {self.verb} {mix_in_words(self.their_mix)}."


def together(decks: Sequence[str]) -> str:
    return " + ".join(decks)


def likeliest_first(names: Sequence[str], mix: Floats) -> dict[str, float]:
    """The options that a mix uses."""
    order = (-mix.round(9)).argsort(kind="stable")
    return {names[option]: float(mix[option]) for option in order if mix[option] > TIE}


def mix_in_words(mix: Mapping[str, float]) -> str:
    """Markdown: `**A**`, or `**A** 60% of the time and **B** 40%`."""
    if len(mix) == 1:
        return f"**{plain(next(iter(mix)))}**"
    parts = [f"**{plain(name)}** {percent(share, 0)}" for name, share in mix.items()]
    parts[0] += " of the time"
    return listed(_cut(parts, 3, "others the rest"))


def _cut(parts: list[str], most: int, rest: str) -> list[str]:
    return [*parts[:most], rest] if len(parts) > most else parts


def mix_in_brief(mix: Mapping[str, float]) -> str:
    """Plain text for a table: `A`, or `A 60%, B 40%`."""
    if len(mix) == 1:
        return next(iter(mix))
    return ", ".join(f"{name} {percent(share, 0)}" for name, share in mix.items())


def move_in_words(phase: Phase, mine: Lineup, theirs: Lineup, won: bool | None) -> str:
    """Plain text."""
    if phase == "game":
        return f"Your {together(mine)} {'beat' if won else 'lost to'} their {together(theirs)}."
    verb = "shielded" if phase == "shield" else "banned"
    return f"You {verb} {together(mine)}; they {verb} {together(theirs)}."
