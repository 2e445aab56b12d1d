"""The workspaces saved last, and the matches under way in them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from html import escape
from itertools import islice

from engine import InputError
from engine.matches.workspace.document import from_parts
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.roster import Player
from engine.storage.workspaces import Revision, SavedWorkspaces
from pages._ui.class_colours import deck_html
from pages._ui.home.tiles import Work
from pages._ui.state import owner

_MOST_WORKSPACES = 2
_MOST_MATCHES = 4


def works(names: Mapping[str, str]) -> Iterator[Work]:
    saved = SavedWorkspaces(owner.store())
    for key in islice(names, _MOST_WORKSPACES):
        with suppress(InputError):  # its own pages say what is wrong with it
            yield from _works_in(key, from_parts(saved.latest(Revision(key)).parts))


def _works_in(key: str, workspace: Workspace) -> Iterator[Work]:
    players = workspace.players
    playing = [seat for seat, player in players.items() if player.moves]
    for seat in playing[:_MOST_MATCHES]:
        player = players[seat]
        title = "{} {}–{} {}".format(player.name, *player.score, player.opponent or "them")
        html = f"<p>{escape(workspace.name)}</p>{_lineups(player)}"
        yield Work("conquest", title, html, {"w": key, "player": seat})
    if playing:
        return
    first = next(iter(players.values()))
    if first.chosen and not first.opponent:
        yield Work("tournament", workspace.name, f"<p>{_decks(first.chosen)}</p>", {"w": key})
    else:
        yield Work("conquest", workspace.name, _lineups(first), {"w": key})


def _lineups(player: Player) -> str:
    return f'<div class="versus"><p>{_decks(player.mine)}</p><p>{_decks(player.theirs)}</p></div>'


def _decks(lineup: Iterable[str]) -> str:
    return "<br>".join(map(deck_html, lineup))
