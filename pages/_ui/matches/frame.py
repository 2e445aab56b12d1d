"""The layout that the three match pages share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from engine.matches.workspace.seat import Seat
from pages._ui.class_colours import colour_of
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.seat_bar import seat_bar
from pages._ui.matches.workspace_bar import notices, workspace_bar
from pages._ui.state.streamlit_internals import Place
from pages._ui.widgets import heading, lazy_expander, refusing

Panel = Callable[[OpenWorkspace], None]

_STYLE = Path(__file__).with_name("matches.css").read_text(encoding="utf-8")


def frame(
    editor: OpenWorkspace,
    title: str,
    beside: Sequence[Panel],
    below: Sequence[Panel],
    *,
    with_opponent: bool = True,
) -> tuple[Place, Place]:
    """Draw the controls, and return the places for the answer and for its details.

    The controls come first in the script, so that they work while a slow answer is under way.
    """
    st.html(f"<style>{_STYLE}</style>")
    heading(title)
    workspace_bar(editor)
    with st.container(gap="xsmall"):  # always there, so that a message redraws nothing below
        notices(editor)
        seat_bar(editor, with_opponent)
    st.html(f"<style>{_tag_colours(editor.seat)}</style>")
    answer, right = st.columns([3, 2], gap="medium")
    with right:
        _draw(editor, beside)
    _draw(editor, below)
    return answer, st.container()


def method(explanation: str) -> None:
    lazy_expander("How it works", "matches-method", lambda: st.markdown(explanation))


def _draw(editor: OpenWorkspace, panels: Sequence[Panel]) -> None:
    for panel in panels:
        with refusing():
            panel(editor)


def _tag_colours(seat: Seat) -> str:
    """By each tag's place in its box, so that no user's text enters the CSS."""
    player = seat.player
    boxes = {
        "mine": player.mine,
        "theirs": player.theirs,
        "required": player.required,
        "excluded": seat.limits.excluded,
    }
    return "".join(
        f'.st-key-matches-{key} [data-tag-index="{place}"] {{ --class: {colour} }}'
        for key, decks in boxes.items()
        for place, colour in enumerate(map(colour_of, decks))
        if colour
    )
