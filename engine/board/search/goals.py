"""Whether a position is what the player was playing for."""

from dataclasses import dataclass

from engine.board.cards.keywords import DORMANT, REBORN, TAUNT
from engine.board.goals import CLEAR, CLEAR_OR_LETHAL, LETHAL, SAFE, SAFE_CLEAR, check_goal
from engine.board.rules.position import Position
from engine.board.scenario import ENEMY_HERO, Pool, Scenario


@dataclass(frozen=True)
class Wish:
    """A goal under the general rules. Every one fails if my hero dies."""

    lethal: bool = False
    """Killing the enemy hero is enough."""
    clear: bool = False
    victim: str = ""
    """The tag of an enemy minion to be rid of."""
    spared: frozenset[str] = frozenset()
    """The tags of my minions that must stay."""

    @classmethod
    def read(cls, scenario: Scenario, goal: str) -> "Wish":
        check_goal(scenario, goal)
        mine = scenario.members(Pool.FRIENDLY_MINIONS) if goal in (SAFE, SAFE_CLEAR) else ()
        return cls(
            lethal=goal in (LETHAL, ENEMY_HERO, CLEAR_OR_LETHAL),
            clear=goal in (CLEAR, SAFE_CLEAR, CLEAR_OR_LETHAL),
            victim=goal if goal in scenario.members(Pool.ENEMY_MINIONS) else "",
            spared=frozenset(mine),
        )

    @property
    def followed(self) -> frozenset[str]:
        return self.spared | {self.victim}

    def distance(self, position: Position) -> int:
        """The Health that is left to remove. With nobody to kill, that of every enemy."""
        hero = position.enemy_hero.health + position.enemy_hero.armor
        minions = [
            (body, body.health + body.shield + bool(body.keywords & REBORN))
            for body in position.theirs
            if not body.keywords & DORMANT
        ]
        if self.victim:
            return sum(left for body, left in minions if body.tag == self.victim)
        board = sum(left for _, left in minions)
        if self.lethal and self.clear:
            return min(hero, board)
        if self.lethal:
            return hero + sum(left for body, left in minions if body.keywords & TAUNT)
        return board if self.clear else hero + board

    def met(self, position: Position) -> bool:
        if position.hero.health <= 0:
            return False
        if self.spared and not self.spared <= {body.tag for body in position.mine}:
            return False
        if self.lethal and position.enemy_hero.health <= 0:
            return True
        if self.clear:
            return all(body.keywords & DORMANT for body in position.theirs)
        if self.victim:
            return all(body.tag != self.victim for body in position.theirs)
        return not self.lethal
