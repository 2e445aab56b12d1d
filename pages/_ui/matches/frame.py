"""The layout that the three match pages share."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.seat_bar import seat_bar
from pages._ui.matches.workspace_bar import workspace_bar
from pages._ui.state.streamlit_internals import Place
from pages._ui.widgets import heading, refusing

Panel = Callable[[OpenWorkspace], None]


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
    heading(title)
    with st.container(gap="xsmall"):
        workspace_bar(editor)
        seat_bar(editor, with_opponent)
    left, right = st.columns([3, 2], gap="medium")
    answer = left.container(border=True, gap="xsmall")
    for place, panels in ((right, beside), (st.container(), below)):
        for panel in panels:
            with place, refusing():
                panel(editor)
    return answer, st.container()
