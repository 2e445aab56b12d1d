"""Track-o-Bot's JSON history, and Collect-o-Bot's collections of such histories."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from engine.errors import InputError
from engine.progress import Progress
from engine.replays.games import ME, OPPONENT
from engine.replays.rows import Log, Side
from engine.replays.values import player_of

_LIST_OF_GAMES = re.compile(r'"(?:games|history)"\s*:\s*\[')
_BETWEEN_GAMES = re.compile(r"[\s,\[]*")
_NOT_CONSTRUCTED = {"arena", "solo", "practice"}
_player_of = lru_cache(maxsize=64)(player_of)


def read_json(content: bytes, log: Log, progress: Progress) -> Iterator[Side]:
    found = unreadable = other_modes = 0
    for number, game in enumerate(_games(content, log, progress)):
        history = game.get("card_history") if isinstance(game, dict) else None
        if not isinstance(history, list):
            unreadable += 1
            continue
        found += 1
        if _text(game.get("mode")) in _NOT_CONSTRUCTED:
            other_modes += 1
            log.skipped["Arena or solo game"] += len(history)
            continue
        plays: dict[str, list[tuple[str, str, str]]] = {ME: [], OPPONENT: []}
        for play in history:
            if isinstance(play, dict) and (player := _player_of(_text(play.get("player")))):
                plays[player].append(play_of(play))
            else:
                log.skipped["Unreadable play"] += 1
        for player, prefix in ((ME, "hero"), (OPPONENT, "opponent")):
            yield Side(
                str(number + 1),  # ids repeat from one user to the next
                player,
                _text(game.get(prefix)),
                plays[player],
                archetype=_text(game.get(f"{prefix}_deck")),
                result=_text(game.get("result")) if player == ME else "",
                date=_text(game.get("added")),
            )
    if not found:
        raise InputError(
            "This JSON holds no complete game with a card_history. "
            "Use Track-o-Bot's JSON export or a Collect-o-Bot file."
        )
    if found == other_modes:
        raise InputError("These are all Arena or solo games; use games between constructed decks.")
    if unreadable:
        log.notes.append(f"Games left out for having no card history: {unreadable:,}.")


def play_of(play: Mapping[str, Any]) -> tuple[str, str, str]:
    """The turn, card name and card id in `{"turn": 2, "card": {"name": ..., "id": ...}}`."""
    card = play.get("card", play)
    name, card_id = (card.get("name"), card.get("id")) if isinstance(card, dict) else (card, "")
    return _text(play.get("turn")), _text(name), _text(card_id)


def _games(content: bytes, log: Log, progress: Progress) -> Iterator[Any]:
    """One game at a time, which takes a tenth of the memory and survives a cut-off download."""
    # A letter for each byte: as Unicode, a single emoji would quadruple the whole text.
    text = content.decode("latin-1")
    decoder, position = json.JSONDecoder(), 0
    for start in [found.end() for found in _LIST_OF_GAMES.finditer(text)] or [0]:
        if start < position:
            continue
        position = _next_game(text, start)
        while text[position : position + 1] not in ("", "]"):
            try:
                game, end = decoder.raw_decode(text, position)
                if not content[position:end].isascii():
                    game = json.loads(content[position:end])
            except (ValueError, RecursionError):
                log.notes.append("A JSON file is damaged or cut short; it was read up to there.")
                return
            if end >> 20 != position >> 20:
                progress(end / len(text))
            position = _next_game(text, end)
            yield game


def _next_game(text: str, position: int) -> int:
    gap = _BETWEEN_GAMES.match(text, position)
    return gap.end() if gap else position


def _text(value: object) -> str:
    text = str(value) if isinstance(value, str | int | float) else ""
    return text if text.isascii() else text.encode(errors="replace").decode()  # lone surrogates
