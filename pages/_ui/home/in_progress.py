"""The visitor's work in every tool. Tools are slow to load, so only those with any are asked."""

from collections.abc import Iterator
from importlib import import_module

from engine.storage.positions import is_remembered
from engine.storage.shelf import kinds_of_work
from pages._ui.home.tiles import Tile
from pages._ui.state import owner


def tiles() -> Iterator[Tile]:
    kinds, memory = kinds_of_work(owner.store(), owner.key()), owner.memory()
    has_work = {
        "matches": "workspace" in kinds,
        "board": is_remembered("board", memory),
        "predictor": is_remembered("predictor", memory),
        "dominion": "dominion-game" in kinds,
        "liars_poker": kinds & {"poker-game", "poker-practice"}
        or is_remembered("liars-poker", memory),
    }
    for tool in filter(has_work.get, has_work):
        yield from import_module(f"pages._ui.home.{tool}").tiles()
