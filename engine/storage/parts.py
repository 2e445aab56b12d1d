"""A value as named parts of JSON, which is how changes to it are saved, compared and undone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from engine.errors import InputError

T = TypeVar("T")

Parts = Mapping[str, bytes]
Patch = Mapping[str, bytes | None]
"""Some of the parts, with None for one that is absent."""


class Conflict(Exception):
    """Two changes touch the same thing."""


@dataclass(frozen=True)
class Kind(ABC, Generic[T]):
    """A kind of value, and its parts. One called `name` is the name that lists show.

    `known` is another value with its parts, so that what the two share need not be converted again.
    """

    name: str

    @abstractmethod
    def to_parts(self, value: T, known: tuple[T, Parts] | None = None) -> Parts: ...

    @abstractmethod
    def from_parts(self, parts: Parts, known: tuple[T, Parts] | None = None) -> T:
        """Raises `InputError` if they make no sound value."""

    def merged(self, part: str, base: bytes, ours: bytes, theirs: bytes) -> bytes:
        """One part with two changes in it, for a kind whose parts hold separate things."""
        raise Conflict

    def replayed(self, before: Patch, after: Patch, onto: Parts) -> Parts:
        """`onto` with the change from `before` to `after`, and all its own changes too."""
        patch = dict(after)
        for part, ours in after.items():
            base, theirs = before[part], onto.get(part)
            if theirs != base:
                if base is None or ours is None or theirs is None:
                    raise Conflict
                patch[part] = self.merged(part, base, ours, theirs)
        return patched(onto, patch)


@dataclass(frozen=True)
class Whole(Kind[T]):
    """Plain data in one part, such as a game, in which each move depends on those before it."""

    type: type[T]

    def to_parts(self, value: T, known: tuple[T, Parts] | None = None) -> Parts:
        return {self.name: msgspec.json.encode(value)}

    def from_parts(self, parts: Parts, known: tuple[T, Parts] | None = None) -> T:
        try:
            return msgspec.json.decode(parts[self.name], type=self.type)
        except (KeyError, msgspec.DecodeError) as error:
            raise InputError("What was saved under this link is damaged.") from error


def difference(old: Parts, new: Parts) -> tuple[Patch, Patch]:
    """The parts that differ, as each has them."""
    differing = sorted({part for part, _ in old.items() ^ new.items()})
    return {part: old.get(part) for part in differing}, {part: new.get(part) for part in differing}


def patched(parts: Parts, patch: Patch) -> Parts:
    return {part: content for part, content in {**parts, **patch}.items() if content is not None}
