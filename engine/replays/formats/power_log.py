"""The game client's Power.log, parsed by hslog."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from hearthstone.enums import BlockType
from hslog import LogParser, packets
from hslog.exceptions import MissingPlayerData, NoSuchEnum, RegexParsingError

from engine.errors import InputError
from engine.progress import Progress
from engine.replays.formats.game_state import GameState, is_constructed
from engine.replays.rows import Log, Side

_NEW_GAME = b"GameState.DebugPrintPower() - CREATE_GAME"
_LONGEST_LINE = 1_000  # hslog's patterns backtrack badly, and no real event is this long
_WANTED = re.compile(r"DebugPrint(Power|Game|EntityChoices)\(\) -(?! +(META_DATA|Info\[))")


def read_log(content: bytes, log: Log, progress: Progress) -> Iterator[Side]:
    games = list(pairwise([*_game_starts(content), len(content)]))
    if not games:
        raise InputError(
            "This log holds no start of a game. Use Power.log from Hearthstone's Logs folder, "
            "copied after the games have ended."
        )
    damaged = other_modes = 0
    for number, (start, end) in enumerate(games, start=1):
        progress(start / len(content))
        state = GameState()
        try:
            parser = _parse(content[start:end])
            _follow(parser.games[0], state)
        except Exception:  # hslog meets a damaged log with anything from AssertionError on
            damaged += 1
            continue
        if is_constructed(parser.game_meta.get("GameType", 0)):
            yield from state.sides(str(number), "", log)
        else:
            other_modes += 1
    if damaged == len(games):
        raise InputError("No game in this Power.log can be followed: it is damaged or was edited.")
    if damaged + other_modes == len(games):
        raise InputError("This Power.log has no game between constructed decks; use one that has.")
    if damaged:
        log.notes.append(f"Damaged games left out of a Power.log: {damaged:,}.")
    if other_modes:
        log.notes.append(f"Games of other modes left out of a Power.log: {other_modes:,}.")


def _game_starts(content: bytes) -> Iterator[int]:
    position = content.find(_NEW_GAME)
    while position >= 0:
        yield position
        position = content.find(_NEW_GAME, position + 1)


def _parse(game: bytes) -> Any:
    """A parser for each game: hslog confuses one game's players with the next's."""
    parser = LogParser()
    for line in io.StringIO(game.decode(errors="replace"), newline=None):
        # The rest of the log repeats these lines for the animations, or lists the legal moves.
        _, marker, event = line.rstrip().partition("GameState.")
        if _WANTED.match(event) and len(event) < _LONGEST_LINE:
            # In turn: a player named before the mulligan shows who that is, a tag newer than
            # the library, and a last line that was cut off as the game closed.
            with suppress(MissingPlayerData, NoSuchEnum, RegexParsingError):
                parser.read_line(f"D 00:00:00.0 {marker}{event}")
    parser.flush()
    return parser


def _follow(events: Iterable[Any], state: GameState) -> None:
    for event in events:
        entity = _number(getattr(event, "entity", None))
        match event:
            case packets.CreateGame():
                state.add_game(entity, event.tags)
                for player in event.players:
                    state.add_player(_number(player.entity), player.player_id, player.tags)
            case packets.FullEntity():
                state.create(entity, event.card_id or "", event.tags)
            case packets.ShowEntity():
                state.update(entity, event.card_id or "", event.tags)
            case packets.TagChange():
                state.update(entity, "", [(event.tag, event.value)])
            case packets.Block():
                state.begin_block(entity, event.type == BlockType.PLAY)
                _follow(event.packets, state)
            case packets.SubSpell():
                _follow(event.packets, state)


def _number(entity: Any) -> int:
    """An entity's number, or 0 for a player whom the log names but never places."""
    return getattr(entity, "entity_id", entity) or 0
