"""Plain parts of a drawing, which is one `st.html`. `look.css` styles them."""

from collections.abc import Callable, Iterable
from html import escape

from pages._ui.class_colours import dot_html
from pages._ui.state.controls import on_tap


def answer(headline: str, *paragraphs: str, deck: str = "") -> str:
    """The box that says what to do. The `paragraphs` are HTML, so escape what users typed.

    The headline starts with the colour of the `deck` that it names.
    """
    rest = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)
    dot = dot_html(deck) if deck else ""
    return f'<div class="answer"><h2>{dot}{escape(headline)}</h2>{rest}</div>'


def section(title: str, caption: str = "") -> str:
    under = f"<p>{escape(caption)}</p>" if caption else ""
    return f'<hgroup class="section"><h3>{escape(title)}</h3>{under}</hgroup>'


def button(
    label: str,
    action: Callable[[], object],
    name: str | None = None,
    *,
    enabled: bool = True,
    main: bool = False,
    place: str | None = None,
) -> str:
    """A `name` that says what it acts on stops a late tap from acting on something else."""
    state = (' class="main"' if main else "") + ("" if enabled else " disabled")
    return f"<button {on_tap(name or label, action, place)}{state}>{escape(label)}</button>"


def buttons(drawn: Iterable[str]) -> str:
    return f'<div class="buttons">{"".join(drawn)}</div>'
