"""What a cell means: a number as people write it, a result, a name, or a header."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

MOST_COUNT = 2**53  # a float holds every whole number up to here

_MOST_PREFIX_WORDS = 3
_EMPTY = {"", "-", "--", "–", "—", "−", "?", "n/a", "#n/a", "na", "nan", "null", "none", "#div/0!",
          "#value!", "#ref!", "#num!", "#name?"}  # fmt: skip
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’ ])\d{3}(\1\d{3})*(?:(?!\1)[.,]0+)?", re.ASCII)
_IN_THOUSANDS = re.compile(r"(\d{1,9})(?:[.,](\d\d?))? ?[kK]", re.ASCII)
_RESULTS = (
    dict.fromkeys(("win", "won", "w", "victory", "true", "yes", "y", "1", "1.0"), 1.0)
    | dict.fromkeys("✓✔✅", 1.0)
    | dict.fromkeys("✗✘❌", 0.0)
    | dict.fromkeys(("loss", "lost", "lose", "l", "defeat", "false", "no", "n", "0", "0.0"), 0.0)
    | dict.fromkeys(("concede", "conceded"), 0.0)
    | dict.fromkeys(("draw", "tie", "tied", "d"), 0.5)
)


def is_empty(cell: str) -> bool:
    """Whether a cell says "no number": a blank, a dash, N/A and the like."""
    return cell.strip().lower() in _EMPTY


def parse_number(cell: str) -> float | None:
    """The number in `55`, `55.5`, `55,5` or `55 %`, without scaling; None if there is none."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip().removesuffix("%").strip()
    if not _DECIMAL.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def parse_count(cell: str) -> int | None:
    """The whole number in `1200`, `1,200`, `1.200`, `1.2k` or `1200.0`; None if there is none."""
    text = unicodedata.normalize("NFKC", cell).strip()
    if thousands := _IN_THOUSANDS.fullmatch(text):
        return int(thousands[1] + (thousands[2] or "").ljust(3, "0"))
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    number = None if "%" in text else parse_number(text)
    return (
        int(number) if number is not None and 0 <= number < MOST_COUNT and number % 1 == 0 else None
    )


def parse_result(cell: str) -> float | None:
    """1 for a win, 0 for a loss and 0.5 for a draw; None if the cell is none of them."""
    return _RESULTS.get(name_key(cell).rstrip(".!"))


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def header_words(header: str) -> tuple[str, ...]:
    """The words of a header: `Win rate (%)`, `win_rate` and `WinRate` all give (win, rate)."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)
    return tuple(re.findall(r"[^\W_]+", name_key(spaced)))


def find_columns(headers: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The position of each role's column, for the roles that have one.

    `synonyms` lists each role's names, best first. Whole headers are matched first; then headers
    that end in a name, as `export.card_name` does, shortest prefix first. A column serves one role.
    """
    wanted = defaultdict(list)
    for role, names in synonyms.items():
        for preference, name in enumerate(names):
            wanted[_run_together(name)].append((preference, role))
    candidates = [
        (prefix, preference, column, role)
        for column, words in enumerate(map(header_words, headers))
        for prefix in range(min(len(words), _MOST_PREFIX_WORDS + 1))
        for preference, role in wanted.get("".join(words[prefix:]), ())
    ]
    found: dict[str, int] = {}
    for *_, column, role in sorted(candidates):
        if role not in found and column not in found.values():
            found[role] = column
    return found


@cache
def _run_together(synonym: str) -> str:
    """Each row that might be a header is tried against hundreds of these."""
    return "".join(header_words(synonym))
