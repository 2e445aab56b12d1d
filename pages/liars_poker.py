"""Liar's Poker explorer: do I bid, bluff or challenge?"""

from functools import partial
from importlib import import_module

from engine.liars_poker.typed_position import EXAMPLE, LINK
from pages._ui.liars_poker import method
from pages._ui.state.address import open_position
from pages._ui.widgets import heading, lazy_tabs

VIEWS = ("Advice", "Track", "Play", "Odds", "Strategy", "Exploit", "Rounds")

heading("Liar's Poker explorer")
typed = open_position("liars-poker", LINK, EXAMPLE)


def show(view: str) -> None:
    # Imported only when shown, so that advice does not wait for pandas.
    import_module(f"pages._ui.liars_poker.{view.lower()}").show(typed)


lazy_tabs("lp_view", {view: partial(show, view) for view in VIEWS}, in_url=True)
method.show()
