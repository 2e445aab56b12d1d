"""The whole page as one value, and its form in a link."""

from dataclasses import dataclass

from engine.dominion.entered.exact_models import ExactModels
from engine.dominion.entered.followed_game import FollowedGame
from engine.dominion.entered.full_games import FullGames
from engine.storage.links import LinkForm, Query


@dataclass(frozen=True)
class Planner(FullGames, ExactModels, FollowedGame):
    """The last base's fields come first, so every link that the page writes has a `record`."""


LINK = LinkForm(Planner, "duke_")
EXAMPLE = Planner(record="SSMMGSSGGGDGDPDDSDDP", coins=6)
"""A made-up game."""


def is_for_the_exact_models(query: Query) -> bool:
    """A link with entries but no game means Next buy, unless it names its tab."""
    return LINK.is_in(query) and not LinkForm(FollowedGame, LINK.prefix).is_in(query)
