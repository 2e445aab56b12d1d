"""The board drawn back as it was understood: a tile for each hero and minion."""

from collections.abc import Sequence
from html import escape

from engine.board import Scenario
from engine.board.coaching.wording import keywords_of
from engine.board.reading.card_names import shown_name
from engine.board.scenario import FULL_HEALTH, Pool, Side, Unit
from pages._ui.board.words import unit_name

_DRAWN = ("taunt", "shield", "stealth", "frozen", "dormant", "dead")
"""States that change a tile's shape or colour, besides being written on it."""
_ROOMY = 6
"""The tiles that a phone shows at their full width."""
_TOO_WIDE = 100
"""From here, a figure needs smaller type to stay in its corner."""


def row_of(board: Scenario, letter: str) -> list[str]:
    """A side's hero, then its minions."""
    return [name for name in board.units if name.startswith(letter)]


def side(letter: str, tiles: Sequence[str]) -> str:
    look, label = ("theirs", "Their side") if Pool.ENEMIES.holds(letter) else ("yours", "Your side")
    look += " crowded" * (len(tiles) > _ROOMY)
    return f'<div class="side {look}" role="group" aria-label="{label}">{"".join(tiles)}</div>'


def tile(board: Scenario, name: str, look: str = "", tap: str = "") -> str:
    """With `tap`, from `controls.on_tap`, it is a button."""
    unit, theirs, is_hero = board.units[name], Pool.ENEMIES.holds(name), name.endswith("hero")
    title, tags = shown_name(unit.abilities), keywords_of(unit)
    looks = [look, *(state for state in _DRAWN if getattr(unit, state))]
    if is_hero:
        title = "Them" if theirs else "You"
        tags = _hero_tags(board.enemy if theirs else board.friendly) + tags
    elif not theirs and _rests(unit):
        tags.insert(0, "Asleep" if unit.attacks else "Done")
        looks.append("resting")
    if unit.abilities and unit.abilities in board.ignored:
        title = f"*{title}"
    if unit.health < (unit.max_health or (FULL_HEALTH if is_hero else 0)):
        looks.append("hurt")
    if max(unit.attack, unit.health) >= _TOO_WIDE:
        looks.append("huge")
    label = ", ".join((unit_name(board, name), *_figures(unit, is_hero), *tags))
    tag, role = ("button", tap) if tap else ("div", 'role="img"')
    return (
        f'<{tag} {role} class="tile {"hero" if is_hero else "minion"} {" ".join(looks)}" '
        f'aria-label="{escape(label)}">'
        f"<span><cite>{escape(title)}</cite> <small>{escape(' '.join(tags))}</small></span>"
        + (f'<b class="attack">{unit.attack}</b>' if unit.attack else "")
        + f'<b class="health">{unit.health}</b></{tag}>'
    )


def vacancy(letter: str, tap: str) -> str:
    label = f"Add a minion to {'their' if Pool.ENEMIES.holds(letter) else 'your'} side"
    return f'<button {tap} class="tile vacant" aria-label="{label}">+</button>'


def _figures(unit: Unit, is_hero: bool) -> list[str]:
    """In words, unless the unit is known by them."""
    if not (is_hero or shown_name(unit.abilities)):
        return []
    return [f"{unit.attack} Attack"] * bool(unit.attack) + [f"{unit.health} Health"]


def _hero_tags(owner: Side) -> list[str]:
    hero, weapon = owner.hero, owner.weapon
    tags = [f"{hero.armor}\N{NO-BREAK SPACE}Armor"] if hero.armor else []
    return tags + ([f"Weapon {weapon.attack}/{weapon.health}"] if weapon else [])


def _rests(unit: Unit) -> bool:
    return not unit.attacks or (unit.asleep and not (unit.charge or unit.rush))
