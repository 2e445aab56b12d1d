"""The board drawn back as it was understood."""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from engine.board import Scenario
from engine.board.coaching.wording import keywords_of
from engine.board.reading.card_names import shown_name
from engine.board.scenario import FULL_HEALTH, Pool, Side, Unit
from pages._ui import charts

STYLE = Path(__file__).with_name("board.css")

_DRAWN = ("taunt", "shield", "stealth", "frozen", "dormant", "dead")
"""States that change a tile's shape or colour, besides being written on it."""


def row_of(board: Scenario, letter: str) -> list[str]:
    """A side's hero, then its minions."""
    return [name for name in board.units if name.startswith(letter)]


def row_html(
    board: Scenario,
    letter: str,
    looks: Mapping[str, str],
    *,
    under: Mapping[str, str] | None = None,
    plus: bool = False,
) -> str:
    """`looks` holds further CSS classes, and `under` a few words, by unit."""
    theirs = Pool.ENEMIES.holds(letter)
    side = board.enemy if theirs else board.friendly
    tiles = [
        _tile(board, side, name, looks.get(name, ""), (under or {}).get(name, ""))
        for name in row_of(board, letter)
    ]
    tiles += ['<li class="plus"><div>+</div></li>'] * plus
    return (
        f'<ul class="board" aria-label="{"Their" if theirs else "Your"} side" '
        f'style="--side: {charts.THEIRS if theirs else charts.MINE}">{"".join(tiles)}</ul>'
    )


def _tile(board: Scenario, side: Side, name: str, look: str, under: str) -> str:
    unit, is_hero = board.units[name], name.endswith("hero")
    title, tags = shown_name(unit.abilities), keywords_of(unit)
    if is_hero:
        title = "Them" if side is board.enemy else "You"
        tags = _hero_tags(side) + tags
    elif name.startswith("f") and _rests(unit):
        tags, look = ["zZ", *tags], f"{look} resting"
    classes = [look, "hero" if is_hero else "minion", *(s for s in _DRAWN if getattr(unit, s))]
    hurt = unit.health < (unit.max_health or (FULL_HEALTH if is_hero else 0))
    star = "*" if unit.abilities in board.ignored else ""
    return (
        f'<li class="{" ".join(classes)}"><div><cite>{escape(star + title)}</cite>'
        f"<small>{escape(' '.join(tags))}</small><p>"
        + (f'<b class="attack">{unit.attack}</b>' if unit.attack else "")
        + f'<b class="health{" hurt" * hurt}">{unit.health}</b></p></div>'
        + (f"<span>{escape(under)}</span>" if under else "")
        + "</li>"
    )


def _hero_tags(side: Side) -> list[str]:
    tags = [f"+{side.hero.armor}\N{NO-BREAK SPACE}Armor"] if side.hero.armor else []
    return tags + ([f"Weapon {side.weapon.attack}/{side.weapon.health}"] if side.weapon else [])


def _rests(unit: Unit) -> bool:
    return not unit.attacks or (unit.asleep and not (unit.charge or unit.rush))
