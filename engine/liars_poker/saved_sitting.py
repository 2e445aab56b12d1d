"""A sitting against the solver, kept in the store, since a link would give its cards away."""

from dataclasses import dataclass, field
from random import Random

from engine.errors import InputError
from engine.liars_poker.bids import Move
from engine.liars_poker.game import NextOpener
from engine.liars_poker.play import Sitting
from engine.liars_poker.rules import Rule
from engine.storage.memory import Memory


@dataclass(frozen=True)
class SavedSitting:
    """Each rule and size of round has its own, so that choosing another loses no score."""

    memory: Memory
    sizes: tuple[int, int] | None
    rule: Rule
    random: Random = field(default_factory=Random)

    def open(self) -> Sitting:
        return self.memory.recall(self._topic, Sitting) or self.reset()

    def reset(self) -> Sitting:
        return self.save(Sitting.start(self.sizes, self.rule, self.random))

    def move(self, move: Move) -> None:
        self.save(self.open().after(move, self.random))

    def next_hand(self, next_opener: NextOpener) -> None:
        self.save(self.open().next_hand(next_opener, self.random))

    def save(self, sitting: Sitting) -> Sitting:
        self.memory.remember(self._topic, sitting)
        if self.memory.recall(self._topic, Sitting) != sitting:
            raise InputError("The game could not be saved. Check that the disk is not full.")
        return sitting

    @property
    def _topic(self) -> str:
        return f"liars-poker/{self.rule}/{self.sizes}"
