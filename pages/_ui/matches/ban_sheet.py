"""The ban sheet: one printed page of what to do against each lineup of the field."""

from collections.abc import Sequence
from html import escape
from math import ceil

from engine.matches.lineups.field import Lineup
from engine.matches.lineups.pairings import Mix, Pairing
from engine.matches.rules import FORMATS
from engine.matches.workspace.model import Workspace
from pages._ui.matches.wording import mix_in_brief, together
from pages._ui.text import percent

# What fits on both A4 and Letter at this type size: lines, and characters a line in a column.
_LINES, _WIDTH = 64, 62
_STYLE = """
@page { margin: 12mm }
body { font: 7.5pt/1.25 system-ui, sans-serif; color: #000; max-width: 186mm; margin: auto }
h1 { font-size: 12pt; margin: 0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { border-bottom: 0.5pt solid #999; padding: 1pt 4pt; text-align: left }
h1, p, td { overflow-wrap: anywhere }
th:nth-child(2) { width: 7% }
"""


def plan_in_words(pairing: Pairing) -> str:
    """The shield and the ban. A second ban is given for when they shield the first."""
    if not pairing.ban:
        return ""
    plan = f"Ban {_brief(pairing.ban)}."
    if not pairing.shield:
        return plan
    target = set(next(iter(pairing.ban)))
    shield, other = next((s, mix) for s, mix in pairing.bans.items() if target.intersection(s))
    fallback = f"If they shield {together(shield)}: {_brief(other)}."
    return f"Shield {_brief(pairing.shield)}. {plan} {fallback}"


def ban_sheet(workspace: Workspace, lineup: Lineup, pairings: Sequence[Pairing]) -> bytes:
    """A page of HTML that fetches and runs nothing. The commonest lineups are kept."""
    rows: list[tuple[str, str, str]] = []
    lines: float = _height(", ".join(lineup)) + _height(workspace.name)
    for pairing in pairings:
        cells = (
            ", ".join(sorted(pairing.opponent)),
            percent(pairing.win_rate),
            plan_in_words(pairing),
        )
        lines += max(map(_height, cells)) + 0.3
        if rows and lines > _LINES:
            break
        rows.append(cells)
    body = "".join(
        f"<tr><td>{'</td><td>'.join(map(escape, cells))}</td></tr>\n" for cells in sorted(rows)
    )
    remarks = [workspace.name, FORMATS[workspace.rules.format]]
    if len(rows) < len(pairings):
        remarks.append(f"the {len(rows)} commonest of {len(pairings):,} lineups")
    if workspace.made_up:
        remarks.append("made-up win rates")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Ban sheet</title><style>{_STYLE}</style>
<h1>Ban sheet: {escape(", ".join(lineup))}</h1>
<p>{escape(" · ".join(remarks))}</p>
<table><tr><th>Their lineup</th><th>Win</th><th>Plan</th></tr>
{body}</table></html>
""".encode()


def _brief(mix: Mix) -> str:
    return mix_in_brief({together(decks): share for decks, share in mix.items()})


def _height(text: str) -> int:
    """Lines in a column. East Asian characters, three bytes each, are about twice as wide."""
    return ceil((len(text) + len(text.encode())) / 2 / _WIDTH)
