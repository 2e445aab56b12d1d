"""The workspaces saved last, and the matches under way in them."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice

from engine.matches.workspace.document import WORKSPACE
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.roster import Player
from pages._ui.class_colours import deck_html
from pages._ui.home.tiles import Tile
from pages._ui.state import owner

_MOST_WORKSPACES = 2
_MOST_MATCHES = 4


def tiles() -> Iterator[Tile]:
    for key, workspace in islice(owner.shelf(WORKSPACE).readable(), _MOST_WORKSPACES):
        yield from _tiles_of(key, workspace)


def _tiles_of(key: str, workspace: Workspace) -> Iterator[Tile]:
    players = workspace.players
    playing = [seat for seat, player in players.items() if player.moves]
    for seat in playing[:_MOST_MATCHES]:
        player = players[seat]
        title = "{} {}–{} {}".format(player.name, *player.score, player.opponent or "them")
        html = f"<p>{escape(workspace.name)}</p>{_lineups(player)}"
        yield Tile("conquest", title, html, {"w": [key], "player": [seat]})
    if playing:
        return
    seat, first = next(iter(players.items()))
    query = {"w": [key], "player": [seat]}
    if first.chosen and not first.opponent:
        yield Tile("tournament", workspace.name, f"<p>{_decks(first.chosen)}</p>", query)
    else:
        yield Tile("conquest", workspace.name, _lineups(first), query)


def _lineups(player: Player) -> str:
    return f'<div class="versus"><p>{_decks(player.mine)}</p><p>{_decks(player.theirs)}</p></div>'


def _decks(lineup: Iterable[str]) -> str:
    return "<br>".join(map(deck_html, lineup))
