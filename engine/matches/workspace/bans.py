"""From the advice on shields and bans to the match that is then played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.matches.rules import Decks, Move
from engine.matches.solver.solution import Decision
from engine.matches.workspace.model import Workspace


@dataclass(frozen=True)
class Opening:
    """The shields and bans entered so far, beside whatever match the workspace has recorded."""

    workspace: Workspace
    moves: tuple[Move, ...] = ()

    @property
    def is_under_way(self) -> bool:
        return self.workspace.moves[: len(self.moves)] == self.moves

    @property
    def games_at_stake(self) -> int:
        """The recorded games that playing from these moves would replace."""
        return 0 if self.is_under_way else sum(self.workspace.score)

    def suggestion(self, decision: Decision, expected: Decks | None = None) -> Move:
        """The next move: as recorded, or the best reply to what I expect, or the likeliest."""
        if self.is_under_way and len(self.workspace.moves) > len(self.moves):
            return self.workspace.moves[len(self.moves)]
        if expected is not None:
            return Move(decision.best_reply(expected).option, expected)
        return Move(decision.my_likeliest, decision.their_likeliest)

    def then(self, move: Move) -> "Opening":
        return replace(self, moves=(*self.moves, move))

    def played(self) -> Workspace:
        return self.workspace if self.is_under_way else replace(self.workspace, moves=self.moves)


def ban_of(decks: Sequence[str], workspace: Workspace, decision: Decision) -> Decks | None:
    """Their option that bans these decks of mine, if they have one."""
    for option in decision.their_options:
        if {workspace.mine[deck] for deck in option} == set(decks):
            return option
    return None
