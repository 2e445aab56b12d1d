"""List the cards to read again after a game patch: `python -m scripts.card_review`.

These are the definitions whose card no longer has the text that they were written for. Until its
`text` is brought up to date, such a definition is set aside.
"""

import sys
from collections.abc import Iterator, Mapping

from engine.board.cards.library import Entry, Row, entries, table


def outdated(written: Mapping[str, Entry], printed: Mapping[str, Row]) -> Iterator[str]:
    for name, entry in written.items():
        if name not in printed:
            yield f"{name}\n  is no longer in the game"
        elif entry["text"] != printed[name].text:
            yield f"{name}\n  was: {entry['text']}\n  now: {printed[name].text}"


def main() -> int:
    changes = list(outdated(entries(), table()))
    print(*changes, f"{len(changes)} of {len(entries())} definitions to read again", sep="\n")
    return 1 if changes else 0


if __name__ == "__main__":
    sys.exit(main())
