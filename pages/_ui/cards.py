"""Cards of any game, drawn in HTML with their cost in the corner. `look.css` styles them."""

from collections.abc import Iterable
from html import escape
from typing import Literal


def card(
    name: str,
    cost: int | None,
    note: str = "",
    *,
    currency: Literal["mana", "coins"] = "mana",
    looks: Iterable[str] = (),
    tap: str = "",
) -> str:
    """One card, with `note` under its name and further CSS classes in `looks`.

    With `tap`, from `controls.on_tap`, it is a button.
    """
    tag = "button" if tap else "div"
    return (
        f'<{tag} class="{" ".join(("card", *looks))}" {tap}>'
        + ("" if cost is None else f'<b class="{currency}">{cost}</b> ')
        + f"<cite>{escape(name)}</cite>"
        + (f" <small>{escape(note)}</small>" if note else "")
        + f"</{tag}>"
    )


def row(cards: Iterable[str], label: str) -> str:
    """Cards side by side, wrapping. `label` names the row for someone who cannot see it."""
    return f'<div class="cards" role="group" aria-label="{escape(label)}">{"".join(cards)}</div>'
