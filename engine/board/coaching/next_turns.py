"""After my turn: can they kill me, and what do I start the next one with?"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace

from engine.board.cards.library import BLANK
from engine.board.coaching.advice import UNKNOWN, Prospect, mixture, prospect_of, shares_of
from engine.board.coaching.following import as_it_stands, course_of, goal_after, making, seeing
from engine.board.coaching.results import Seen, results_of
from engine.board.coaching.wording import END
from engine.board.goals import LETHAL
from engine.board.reading.typed_board import TypedBoard, whole
from engine.board.scenario import (
    ENEMY_HERO,
    FULL_MANA,
    MOST_POINTS,
    Card,
    Effect,
    Op,
    Scenario,
    Side,
    Unit,
    check_range,
)
from engine.board.turn import Action
from engine.progress import Progress, silent

_SEARCHES_A_BUDGET = 50
"""A budget is spread over this many searches of the rest of my turn."""


@dataclass(frozen=True)
class Danger:
    lethal: Prospect
    """Their chance of killing me, with their best play."""
    short: int | None
    """The least further damage that would give them a chance. None if no damage would."""

    @property
    def proved(self) -> bool:
        return self.lethal.proved


def danger(
    scenario: Scenario, goal: str | None, burst: int, budget: int, progress: Progress = silent
) -> Danger:
    """Once I have played my best for `goal`, or with None ended my turn as it stands.

    They have their board, weapon and Hero Power, and `burst` damage that passes Taunt.
    """
    check_range("The damage from their hand", burst, 0, MOST_POINTS)
    endings, proved = _endings(scenario, goal, budget)
    parts: list[tuple[Prospect, float]] = []
    short = None
    for (ending, chance), share in zip(
        endings.items(), shares_of(budget, len(endings)), strict=True
    ):
        progress(len(parts) / len(endings))
        parts.append((_their_lethal(ending, burst, share) if share else UNKNOWN, chance))
        short = _least_lacking(ending, burst, share, short) if share else short
    lethal = mixture(parts)
    ignored = tuple(dict.fromkeys((*replace(scenario, deck=()).ignored, *lethal.ignored)))
    return Danger(replace(lethal, proved=lethal.proved and proved, ignored=ignored), short)


def next_turn(typed: TypedBoard) -> TypedBoard:
    """The board at my next turn, before anything that they do, with one more mana.

    If ending this turn is left to chance, that question comes first.
    """
    return _carried_over(making(typed, END))


def answering(typed: TypedBoard, seen: Seen) -> TypedBoard:
    """With more known of the last move's result. If that ended the turn, the next one begins."""
    return _carried_over(seeing(typed, seen))


def _carried_over(typed: TypedBoard) -> TypedBoard:
    course = course_of(typed)
    if course.question or course.made[-1].step.action != END:
        return typed
    now, crystals = course.now, whole("Mana", as_it_stands(typed).crystals, 0)
    carried = replace(
        now,
        enemy=_refreshed(now.enemy, thaws=True),
        friendly=_refreshed(now.friendly, thaws=True),
        hand=tuple(card for card in now.held if card.abilities != BLANK.name),
        mana=max(crystals, min(crystals + 1, FULL_MANA)),
        facts=(),
    )
    return replace(TypedBoard.of(carried), draws=typed.draws)


def _endings(
    scenario: Scenario, goal: str | None, budget: int
) -> tuple[dict[Scenario, float], bool]:
    """Where my turn may end, likeliest first, and whether all of it was followed exactly."""
    waiting, searches, proved = {(scenario, goal or ""): 1.0}, 0, True
    ended: dict[Scenario, float] = defaultdict(float)
    while waiting:
        (now, aim), chance = next(iter(waiting.items()))
        del waiting[now, aim]
        steps: tuple[Action, ...] = ()
        if aim:
            searches += 1
            affordable = searches * _SEARCHES_A_BUDGET <= budget
            best = prospect_of(now, aim, budget // searches) if affordable else UNKNOWN
            steps, proved = best.steps, proved and best.proved
        if now.is_over:
            ended[now] += chance
            continue
        for result in results_of(now, steps[0] if steps else END):
            proved &= not result.guessed
            if steps:
                key = result.scenario, goal_after(result, now, aim)
                waiting[key] = waiting.get(key, 0.0) + chance * result.chance
            else:
                ended[result.scenario] += chance * result.chance
    return dict(sorted(ended.items(), key=lambda ending: -ending[1])), proved


def _their_lethal(ending: Scenario, burst: int, budget: int) -> Prospect:
    if ending.is_over:
        return Prospect(float(ending.friendly.hero.dead))
    face = Effect(Op.TARGET, damage=(burst or 1, burst or 1), always=ENEMY_HERO)
    swapped = Scenario(
        enemy=ending.friendly,
        friendly=_refreshed(ending.enemy, thaws=False),
        hand=(Card((face,)),) if burst else (),
    )
    return prospect_of(swapped, LETHAL, budget)


def _least_lacking(ending: Scenario, burst: int, budget: int, so_far: int | None) -> int | None:
    """By bisection, if it is less than `so_far`."""
    hero = ending.friendly.hero

    def suffices(more: int) -> bool:
        return _their_lethal(ending, min(burst + more, MOST_POINTS), budget).chance > 0

    high = hero.health + hero.armor if so_far is None else so_far - 1
    if high < 0 or not suffices(high):
        return so_far
    return bisect_left(range(high), True, key=suffices)


def _refreshed(side: Side, thaws: bool) -> Side:
    """As its owner's turn begins. What I Froze stays Frozen through their next turn."""

    def ready(unit: Unit, windfury: bool) -> Unit:
        return replace(
            unit,
            attacks=1 + windfury,
            asleep=False,
            rush=False,
            attacked=False,
            frozen=unit.frozen and not thaws,
        )

    weapon = side.weapon
    hero = ready(side.hero, bool(weapon and weapon.windfury))
    pending = tuple(each for each in hero.granted if each.event != "next_card")
    return Side(
        replace(hero, attack=weapon.attack if weapon else 0, fleeting=0, granted=pending),
        tuple(ready(minion, minion.windfury) for minion in side.minions),
        weapon,
        side.power and replace(side.power, attacks=1),
        side.ongoing,
    )
