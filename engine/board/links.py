"""Any scenario as a link to the board page, and back."""

from dataclasses import replace

from engine.board.coaching.following import course_of
from engine.board.reading.typed_board import LINK, TypedBoard
from engine.board.scenario import Scenario
from engine.storage.links import Query


def write_link(scenario: Scenario, goal: str = "") -> dict[str, list[str]]:
    """The page's parameters, for `st.page_link` or `urlencode(..., doseq=True)`.

    >>> from engine.board import read_scenario
    >>> minions = [{"attack": 3, "health": 2, "taunt": True}, {"abilities": "Chillwind Yeti"}]
    >>> hand = [{"play": "Fireball"}]
    >>> write_link(read_scenario({"enemy": {"hero": 30, "minions": minions}, "hand": hand}))
    {'enemy': ['3/2t ChillwindYeti:4/5'], 'mana': ['10'], 'card': ['Fireball']}
    """
    return LINK.write(replace(TypedBoard.of(scenario), goal=goal))


def read_link(query: Query) -> Scenario:
    """What the page shows for these parameters, after any moves in them, with the cards as `hand`.

    A scenario that was written comes back as the same position, with any defaults filled in.
    """
    return course_of(LINK.read(query)[0]).now
