"""Write the board-clear calculator's cards. `python -m scripts.build_cards` calls this.

A wrong card is worse than a missing one, so every card that is new or changed is printed, to be
read against its text before the file is committed.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hearthstone.enums import CardSet, CardType
from hearthstone.utils import STANDARD_SETS

from engine.board.catalog import EFFECTS_FILE
from engine.board.reading.schema import read_card
from scripts.card_corrections import LEFT_OUT, NOT_COLLECTIBLE, READ_AS, WILD
from scripts.card_patterns import Fields, read_text

Printing = Any  # hearthstone.cardxml.CardXML, which has no annotations

_STANDARD = STANDARD_SETS[max(STANDARD_SETS)]
_NOT_IN_WILD = {CardSet.VANILLA, CardSet.CORE_HIDDEN, CardSet.HERO_SKINS}


def write_effects(cards: Mapping[str, Printing], path: Path = EFFECTS_FILE) -> None:
    """`cards` maps each card id to its printing, as `hearthstone.cardxml.load` returns them."""
    before = json.loads(path.read_text(encoding="utf-8")) if path.exists() else []
    entries = sorted(_entries(cards), key=lambda entry: entry["name"])
    for entry in entries:
        read_card(entry["effect"])  # never write what the page could not load
        if entry not in before:
            print(
                f"Check {entry['name']}: {entry['text']}\n  {entry['effect']} {entry['condition']}"
            )
    if lost := {*READ_AS, *_wild_names()} - {entry["name"] for entry in entries}:
        print(f"Listed in card_corrections.py but not written: {', '.join(sorted(lost))}")
    lines = ",\n".join(json.dumps(e, ensure_ascii=False, separators=(",", ":")) for e in entries)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


def _entries(cards: Mapping[str, Printing]) -> Iterator[Fields]:
    collectible = [card for card in cards.values() if card.collectible]
    wild = _wild_names()
    chosen = {
        card.name: (card, standard)
        for standard, group in (
            (False, [c for c in collectible if c.name in wild and c.card_set not in _NOT_IN_WILD]),
            (True, [cards[card_id] for card_id in NOT_COLLECTIBLE]),
            (True, [card for card in collectible if card.card_set in _STANDARD]),
        )
        for card in sorted(group, key=lambda card: card.dbf_id)  # the latest printing wins
        if card.name not in LEFT_OUT and card.type != CardType.HERO
    }
    for card, standard in chosen.values():
        if entry := _entry(card, standard):
            yield entry


def _wild_names() -> set[str]:
    return {name.strip() for name in WILD.split(";")}


def _entry(card: Printing, standard: bool) -> Fields | None:
    text = plain_text(card.description, card.script_data_num_1)
    if card.type == CardType.HERO_POWER:
        text = text.replace("$", "")  # there it marks what raises Hero Powers, not Spell Damage
    if card.name in READ_AS:
        wording, condition = READ_AS[card.name]
        numbers = re.findall(r"\$?\d+", text)
        reading = read_text(wording.format(*numbers, attack=card.atk, health=card.health))
    else:
        reading = read_text(text)
        condition = reading.condition
    if not reading.effects:
        return None
    first, *rest = ({**e, "poisonous": True} if card.poisonous else e for e in reading.effects)
    extras = {"then": rest, "aim": reading.aim, "rewind": text.startswith("Rewind")}
    return {
        "name": card.name,
        "cost": card.cost,
        "standard": standard,
        "text": text.replace("$", ""),
        "effect": first | {key: value for key, value in extras.items() if value},
        "condition": condition,
    }


def plain_text(description: str, number: int) -> str:
    """Card text without its markup. `number` is the starting value of a figure that grows."""
    # Only a line break parts a keyword from the sentence after it.
    text = re.sub(r"(?m)^((?:\[x\])?<b>[^:\n]*\w</b>) *\n(?=_*(?:<b>)?[A-Z])", r"\1. ", description)
    text = re.sub(r"<[^>]*>|\[x\]|~GAMEPLAY\w*|[&#]", "", text).replace("_", " ")
    text = re.split(r"(?<=[.)])\s*@", text)[0]  # other versions of the text follow
    text = re.sub(r"Herald \{0\}", "Herald", " ".join(text.split()))
    text = re.sub(r"\|4\((\w+), \w+\)", r"\1(s)", text)
    text = re.sub(r"@|\{0\}", str(number), text)
    return re.sub(r"\{\d\}", "a few turns", text)
