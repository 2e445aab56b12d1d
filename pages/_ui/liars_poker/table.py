"""The table, drawn: both hands as playing cards, and what has been said."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.liars_poker.bids import History
from engine.liars_poker.cards import SUITS, Card, rank_label, rank_name
from pages._ui import cards

STYLE = Path(__file__).parent / "table.css"

_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_RED_SUITS = ("♥", "♦")


def face_up(hand: Iterable[Card]) -> list[str]:
    return [
        _card(
            f"{rank_name(rank)} of {_SUIT_NAMES[suit]}" if suit else rank_name(rank),
            "red" if suit in _RED_SUITS else "black",
            f"<b>{rank_label(rank)}</b><i>{suit}</i>",
        )
        for rank, suit in hand
    ]


def face_down(number: int) -> list[str]:
    return [_card("face down", "down")] * number


def not_typed(number: int) -> list[str]:
    return [_card("not typed yet", "blank")] * number


def hands(mine: Sequence[str], theirs: Sequence[str], their_name: str = "Their hand") -> str:
    figures = (
        f"<figure><figcaption>{name}</figcaption>{cards.row(drawn, name)}</figure>"
        for name, drawn in (("Your hand", mine), (their_name, theirs))
        if drawn
    )
    return f'<div class="hands">{"".join(figures)}</div>'


def bidding(bids: History, my_seat: int, challenged: bool = False) -> str:
    """Each player's moves in their colour, in order."""
    moves = [f"bid <b>{bid}</b>" for bid in bids] + ["<b>challenge</b>"] * challenged
    said = (
        f'<span class="yours">You {move}.</span>'
        if turn % 2 == my_seat
        else f"<span>They {move}.</span>"
        for turn, move in enumerate(moves or ["open"])
    )
    return f'<p class="bidding">{" ".join(said)}</p>'


def _card(name: str, look: str, face: str = "") -> str:
    return f'<div class="playing-card {look}" role="img" aria-label="{name}">{face}</div>'
