"""The entries of every tab but the real game as one position, and its form in a link."""

from dataclasses import dataclass

from engine.dominion.entered.exact_models import ExactModels
from engine.dominion.entered.full_games import FullGames
from engine.storage.links import LinkForm


@dataclass(frozen=True)
class Planner(FullGames, ExactModels):
    pass


LINK = LinkForm(Planner, "duke_")
