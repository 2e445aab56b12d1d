"""Moves, advice and chances as the page says them."""

from fractions import Fraction

from engine.liars_poker.advice import Advice, Option
from engine.liars_poker.any_round.equilibrium import Bounds
from engine.liars_poker.bids import CHALLENGE, Move
from pages._ui.text import listed, percent

_MOST_NAMED = 3
_LONGEST_DENOMINATOR = 10**7


def move_name(move: Move) -> str:
    return "challenge" if move is CHALLENGE else str(move)


def sentence_case(text: object) -> str:
    return str(text)[:1].upper() + str(text)[1:]


def exactly(chance: Fraction) -> str:
    """The fraction, if it is short enough to read, beside its percentage."""
    short = 1 < chance.denominator < _LONGEST_DENOMINATOR
    return f"{chance} ({percent(float(chance))})" if short else percent(float(chance))


def between(bounds: Bounds, digits: int = 1) -> str:
    limits = bounds.rounded(digits + 2)
    return f"between {percent(limits.low, digits)} and {percent(limits.high, digits)}"


def instruction(advice: Advice) -> str:
    """The advised mix as part of a sentence."""
    first, *rest = (option for option in advice.options if option.share)
    if not rest:
        return _verb(first)
    start = f"{_verb(first)} {percent(first.share, 0)} of the time"
    if len(rest) == 1:
        return f"{start}; otherwise {_verb(rest[0])}"
    parts = [f"{_verb(option)} {percent(option.share, 0)}" for option in rest[: _MOST_NAMED - 1]]
    if unnamed := rest[_MOST_NAMED - 1 :]:
        parts.append(f"make other moves {percent(sum(option.share for option in unnamed), 0)}")
    return listed([start, *parts])


def _verb(option: Option) -> str:
    return "challenge" if option.move is CHALLENGE else f"bid “{option.move}”"
