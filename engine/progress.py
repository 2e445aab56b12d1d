"""How long work reports on itself."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Called with the share of the work that is done, from 0 to 1. It may raise to stop the work."""


def silent(done: float) -> None:
    """Report to nobody."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The reporter for the part of the work that runs from `start` to `end`."""
    return lambda done: progress(start + (end - start) * done)


def in_stages(items: Collection[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each item, with the reporter for its equal part of the work."""
    for done, item in enumerate(items):
        yield item, stage(progress, done / len(items), (done + 1) / len(items))


def reporting(items: Collection[T], progress: Progress) -> Iterator[T]:
    """Each item, after reporting the share of them that came before it."""
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
