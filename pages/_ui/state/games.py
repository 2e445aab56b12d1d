"""A game whose home is the store, and whose id is in the page's address."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from engine import InputError
from engine.storage.history import Overtaken
from engine.storage.parts import Kind, T
from engine.storage.work import Work
from pages._ui.state import owner
from pages._ui.state.address import rewrite_address
from pages._ui.state.messages import tell, trying
from pages._ui.state.visit import this_visit


class OpenGame(Work[T]):
    def action(self, name: str, step: Callable[..., T], *arguments: Any) -> Callable[..., None]:
        """For a widget: take `step`, with `arguments` and then whatever was entered.

        A move is meant for the game as it was drawn, so it is refused if another device has
        changed the game since.
        """
        drawn = self.stamp

        def if_as_drawn(game: T, *entered: Any) -> T:
            if self.stamp != drawn:
                raise Overtaken
            return step(game, *arguments, *entered)

        return lambda *entered: self.apply(name, lambda game: if_as_drawn(game, *entered))

    def named(self, tap: str) -> str:
        """A name for a tap that no other drawing, made after another device's move, will have."""
        return f"{tap} @{self.stamp}" if self.stamp else tap


def open_game(
    kind: Kind[T], parameter: str, example: T, linked: T | None = None, spelt_in: Iterable[str] = ()
) -> OpenGame[T]:
    """The game whose id is in the address, or else the owner's last one, or else the example.

    `linked` is one that the address spells out, in the parameters `spelt_in`. Like the example, it
    becomes a saved game with its first change.
    """
    visit = this_visit()
    game = visit.keep(kind.name, lambda: OpenGame(owner.shelf(kind), example, visit.tab))
    key = st.query_params.get(parameter)
    if visit.arrival_for(kind.name):
        try:
            if linked is not None and not key:
                game.start(linked)
            elif (wanted := key or next(iter(game.shelf.names()), "")) and wanted != game.id:
                game.open(wanted)
        except InputError as error:
            tell(error)
    with trying():
        game.catch_up()
    if game.id and game.id != key:
        rewrite_address(spelt_in, {parameter: [game.id]})
    visit.versions[kind.name] = game.revision.number
    visit.watching.append(game.is_behind)
    return game
