"""Typing win rates into a grid.

The cells are text, read by our own parser: Streamlit's number columns would turn a pasted `55%`
into 0.55 and `55,5` into 100 without a word.
"""

import streamlit as st

from engine.matches.workspace.layering import with_typed_rates
from engine.matches.workspace.typed_rates import Cell, Rates, holds, read_typed
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.rates.layer_views import layer_picker
from pages._ui.state.controls import Cells, editable_grid
from pages._ui.state.messages import show_message, tell
from pages._ui.state.visit import digest

_LARGEST_GRID = 100
_NAMED_IN_RECEIPT = 4
_HERE = "grid"


def rate_grid(editor: OpenWorkspace) -> None:
    import pandas as pd

    workspace, bookmark, layer = editor.workspace, editor.bookmark, editor.typed_layer
    mine, theirs = workspace.my_decks, workspace.their_decks
    too_large = max(len(mine), len(theirs)) > _LARGEST_GRID
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        layer_picker(editor, "Type into the layer", "type_into", layer)
        bookmark.field(st.toggle, "Fill in the reverse matchup", "mirror")
        bookmark.field(st.toggle, "All decks", "all_decks", disabled=too_large)
    if too_large or not bookmark.value.all_decks:
        mine, theirs, _ = editor.seat.player.pairing
        if not (mine and theirs):
            st.info("Choose both lineups to type their win rates.")
            return
    table = workspace.layer(layer).table.covering(mine, theirs).between(mine, theirs)
    decks = {f"column {number}": deck for number, deck in enumerate(table.theirs)}

    def named(cells: Cells) -> dict[Cell, str]:
        return {(table.mine[row], decks[column]): text for (row, column), text in cells.items()}

    def edit(cells: Cells) -> None:
        rates, mirror = read_typed(named(cells)), bookmark.value.mirror
        name = " v ".join(*rates) if len(rates) == 1 else f"{len(rates)} win rates"
        editor.apply(name, lambda workspace: with_typed_rates(workspace, layer, rates, mirror))
        tell(_receipt(rates), _HERE)

    texts = [
        ["" if gap else f"{round(100 * rate, 2):g}%" for rate, gap in zip(*row, strict=True)]
        for row in zip(table.winrates, table.missing, strict=True)
    ]
    editable_grid(
        pd.DataFrame(texts, pd.Index(table.mine, name="Your deck"), list(decks)),
        key=f"matches-grid-{digest(layer, table.mine, table.theirs)}",
        agrees=lambda cells: holds(table, read_typed(named(cells))),
        edit=edit,
        place=_HERE,
        column_config={
            column: st.column_config.TextColumn(deck, alignment="right")
            for column, deck in decks.items()
        },
        disabled=["_index"],
        alt="Your decks' win rates against theirs, editable",
    )
    show_message(_HERE)
    st.caption(
        "Type 55, 55% or 0.55; an empty cell has no data. Cells pasted past the grid's edge are "
        "not taken, so bring a whole table in through Paste."
    )


def _receipt(rates: Rates) -> str:
    """Says how each entry was understood."""
    read = [
        f"{mine} against {theirs}, {'no data' if rate is None else f'{100 * rate:.10g}%'}"
        for (mine, theirs), rate in rates.items()
    ]
    if len(read) > _NAMED_IN_RECEIPT:
        read[_NAMED_IN_RECEIPT:] = [f"and {len(read) - _NAMED_IN_RECEIPT} more"]
    return f"Set {'; '.join(read)}." if read else ""
