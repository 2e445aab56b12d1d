"""What the match pages keep in their address: the open workspace, and what is being looked at."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from engine.storage.links import LinkForm

MOST_ROUNDS = 20


@dataclass(frozen=True)
class Bookmark:
    w: str = ""
    """The workspace's id; none for the sample."""
    expected_ban: tuple[str, ...] = ()
    lineup: tuple[str, ...] = ()
    """The lineup whose pairings are shown, if not the best."""
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 7
    mirror: bool = True
    """Whether a typed win rate fills in the same matchup from the other seat."""
    all_decks: bool = False


LINK = LinkForm(Bookmark)
