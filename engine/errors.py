"""The one error that users are meant to see, and the checks that raise it."""

from numbers import Integral, Real


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the cure, in a player's words."""


def quoted(text: object, longest: int = 40) -> str:
    """A user's text, short enough to sit inside a message."""
    line = " ".join(str(text).split())
    return f"“{line}”" if len(line) <= longest else f"“{line[: longest - 1]}…”"


def check_count(name: str, number: object, least: int, most: int) -> int:
    """`number`, if it is whole and within the limits."""
    whole = int(number) if isinstance(number, Integral) and not isinstance(number, bool) else None
    if whole is None or not least <= whole <= most:
        raise InputError(
            f"{name} cannot be {quoted(number)}: give a whole number from {least:,} to {most:,}."
        )
    return whole


def check_chance(name: str, chance: object) -> None:
    if not isinstance(chance, Real) or chance < 0 or not chance <= 1:  # so that NaN fails too
        raise InputError(f"{name} cannot be {quoted(chance)}: give a chance from 0 to 1.")
