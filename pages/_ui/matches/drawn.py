"""The pieces of HTML that answers are drawn from. `matches.css` styles them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Literal

from pages._ui import markup
from pages._ui.class_colours import colour_of, deck_html
from pages._ui.state import controls
from pages._ui.text import listed


class Html(str):
    """Text that is markup already, with its users' words escaped."""


class Drawing:
    """Gathers HTML, and what its buttons do, into one element."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._actions: dict[str, Callable[[], object]] = {}

    def add(self, *html: str) -> None:
        self._parts += html

    def on_tap(self, name: str, action: Callable[[], object]) -> str:
        """The attribute that makes a button run `action`."""
        self._actions[name] = action
        return f'data-tap="{escape(name)}"'

    def button(
        self, label: str, name: str, action: Callable[[], object], *, main: bool = False
    ) -> str:
        self._actions[name] = action
        return markup.button(label, name, main=main)

    def link(self, html: str, name: str, action: Callable[[], object]) -> Html:
        """A button that is quiet enough to stand in a sentence or a table."""
        return Html(f'<button {self.on_tap(name, action)} class="link">{html}</button>')

    def show(self, place: str | None = None) -> None:
        controls.drawing(f'<div class="drawn">{"".join(self._parts)}</div>', self._actions, place)


def show(*html: str) -> None:
    drawing = Drawing()
    drawing.add(*html)
    drawing.show()


def paragraph(html: str, look: Literal["plain", "aside", "caution"] = "plain") -> str:
    return f'<p class="{look}">{html}</p>'


def figures(labelled: Mapping[str, str]) -> str:
    each = (
        f"<p><small>{label}</small> <data>{escape(v)}</data></p>" for label, v in labelled.items()
    )
    return f'<div class="figures">{"".join(each)}</div>'


def answer(*html: str) -> str:
    return f'<div class="answer">{"".join(html)}</div>'


def tile(
    deck: str, notes: Sequence[str] = (), looks: str = "", share: float = 0, button: str = ""
) -> str:
    """A deck, edged in its class's colour and filled to `share`. `button` holds its attributes."""
    colour, tag = colour_of(deck), "button" if button else "div"
    style = f"--share:{share:.0%}" + (f";--class:{colour}" if colour else "")
    small = "".join(f" <small>{escape(note)}</small>" for note in notes)
    opening = f'<{tag} {button} class="deck {looks}" style="{style}">'
    return f"{opening}<cite>{escape(deck)}</cite>{small}</{tag}>"


def lineup_tiles(lineup: Iterable[str], label: str) -> str:
    tiles = "".join(map(tile, lineup))
    return f'<div class="lineup" role="group" aria-label="{escape(label)}">{tiles}</div>'


def in_a_row(decks: Iterable[str], joint: str = ", ") -> Html:
    return Html(joint.join(map(_unbroken, decks)))


def in_a_sentence(decks: Iterable[str]) -> str:
    return listed(map(_unbroken, decks))


def _unbroken(deck: str) -> str:
    return f'<span class="name">{deck_html(deck)}</span>'
