"""HTML with buttons in it, gathered into one element. `board.css` styles it."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from pathlib import Path
from typing import TypeVar

from pages._ui.state import controls

T = TypeVar("T")

STYLE = Path(__file__).with_name("board.css")


class Drawing:
    """Each method takes words as plain text, and gives HTML for `show`."""

    def __init__(self) -> None:
        self._actions: dict[str, Callable[[], object]] = {}

    def tap(self, name: str, action: Callable[[], object]) -> str:
        """The name, for the `data-tap` of a button that is written elsewhere."""
        self._actions[name] = action
        return name

    def button(
        self,
        words: str,
        name: str,
        action: Callable[[], object],
        look: str = "",
        *,
        note: str = "",
        pressed: bool | None = None,
        disabled: bool = False,
    ) -> str:
        state = " disabled" if disabled else ""
        if pressed is not None:
            state += f' aria-pressed="{str(pressed).lower()}"'
        return (
            f'<button data-tap="{escape(self.tap(name, action))}" class="push {look}"{state}>'
            f"{escape(words)}{f' <small>{escape(note)}</small>' if note else ''}</button>"
        )

    def choices(
        self,
        label: str,
        name: str,
        options: Mapping[T, str],
        chosen: T | None,
        choose: Callable[[T], object],
        look: str = "",
    ) -> str:
        """A row of which one is chosen."""
        buttons = "".join(
            f'<button data-tap="{escape(self.tap(f"{name} {value}", partial(choose, value)))}" '
            f'class="push" role="radio" aria-checked="{str(value == chosen).lower()}">'
            f"{escape(words)}</button>"
            for value, words in options.items()
        )
        return (
            f'<div class="choices {look}"><span aria-hidden="true">{escape(label)}</span>'
            f'<div role="radiogroup" aria-label="{escape(label)}">{buttons}</div></div>'
        )

    def numbers(
        self,
        label: str,
        name: str,
        offered: range,
        chosen: int | None,
        choose: Callable[[int], object],
        look: str = "",
    ) -> str:
        """A number that was typed joins those offered."""
        numbers = sorted({*offered, offered[0] if chosen is None else chosen})
        options = {number: str(number) for number in numbers}
        return self.choices(label, name, options, chosen, choose, f"numbers {look}")

    def show(self, *parts: str, look: str = "") -> None:
        controls.drawing(group(look, *parts), self._actions)


def group(look: str, *parts: str) -> str:
    """Pieces of HTML, together under these CSS classes."""
    return f'<div class="{look}">{"".join(parts)}</div>'


def line(words: str, look: str = "") -> str:
    """A paragraph, unless there is nothing to say."""
    return f'<p class="{look}">{escape(words)}</p>' if words else ""


def bold(words: str, look: str = "") -> str:
    return f'<strong class="{look}">{escape(words)}</strong>'
