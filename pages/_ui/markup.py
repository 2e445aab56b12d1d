"""Plain parts of a `controls.drawing`. `look.css` styles them."""

from collections.abc import Iterable
from html import escape

from pages._ui.class_colours import dot_html


def answer(headline: str, *paragraphs: str, deck: str = "") -> str:
    """The box that says what to do. The `paragraphs` are HTML, so escape what users typed.

    The headline starts with the colour of the `deck` that it names.
    """
    rest = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)
    dot = dot_html(deck) if deck else ""
    return f'<div class="answer"><h2>{dot}{escape(headline)}</h2>{rest}</div>'


def section(title: str, caption: str = "") -> str:
    """`widgets.section` for in-game views, where its two Markdown elements cost too much."""
    under = f"<p>{escape(caption)}</p>" if caption else ""
    return f'<hgroup class="section"><h3>{escape(title)}</h3>{under}</hgroup>'


def button(label: str, tap: str | None = None, *, enabled: bool = True, main: bool = False) -> str:
    """It runs the action named `tap`, which by default is its label."""
    state = (' class="main"' if main else "") + ("" if enabled else " disabled")
    return f'<button data-tap="{escape(tap or label)}"{state}>{escape(label)}</button>'


def buttons(drawn: Iterable[str]) -> str:
    return f'<div class="buttons">{"".join(drawn)}</div>'
