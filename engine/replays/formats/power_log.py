"""The game client's Power.log, parsed by hslog once the lines that do not matter are dropped."""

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
from engine.replays.formats.game_state import GameState, setting_of
from engine.replays.formats.recordings import Recording
from engine.replays.formats.watched_game import WatchedGame
from engine.replays.rows import FileLog
from engine.replays.values import other_mode_of

_NEW_GAME = re.compile(rb"GameState\.DebugPrintPower\(\) - CREATE_GAME")
_FIRST_BLOCK = re.compile(rb"GameState\.DebugPrintPower\(\) - +(?:BLOCK|ACTION)_START")
# What `GameState` reads, and what hslog needs to tell which player has which name. The rest of a
# log is other tags, the legal moves, and a repeat of it all for the animations. The bounds are
# there because hslog's patterns backtrack badly, and no real event is that long.
_LINES = rb"""GameState\.DebugPrint(?:
        Game\(\) | EntityChoices\(\) | Power\(\)\ -\ ++(?:
            tag=(?:%b)[ ]
          | TAG_CHANGE\ [^\r\n]{0,300}\ tag=(?:%b)[ ]
          | (?:FULL|SHOW|CHANGE)_ENTITY | CREATE_GAME | GameEntity | Player[ ]
          | (?:BLOCK|ACTION)_START\ [^\r\n]{0,300}Type=PLAY[ ]
        )
    )[^\r\n]{0,700}+(?![^\r\n])"""
_CHANGING_TAGS = b"CONTROLLER|HERO_ENTITY|TRANSFORMED_FROM_CARD|TURN|PLAYSTATE|FIRST_PLAYER"
_FOR_PLAYS = re.compile(
    _LINES
    % (
        _CHANGING_TAGS + b"|ZONE|CARDTYPE|CREATOR|CLASS|STEP|GAME_SEED",
        _CHANGING_TAGS + b"|ENTITY_ID|LAST_CARD_PLAYED",
    ),
    re.VERBOSE,
)
# hslog takes the mulligan's DEALING for a sign of broken blocks, since their ends are dropped.
_ANY_TAG = rb"(?!MULLIGAN_STATE\ value=DEALING)\w++"
_FOR_BOARDS = re.compile(_LINES % (_ANY_TAG, _ANY_TAG), re.VERBOSE)
_DEALT = (
    b"GameState.DebugPrintPower() - "
    b"BLOCK_START BlockType=TRIGGER Entity=GameEntity EffectCardId= EffectIndex=0 Target=0"
)
_SIZE_LIMIT = b"Truncating log, which has reached the size limit"


def read_log(content: bytes, log: FileLog, progress: Progress, whole: bool) -> Iterator[Recording]:
    """With `whole`, each recording has its `view`, which takes about four times as long."""
    starts = [found.start() for found in _NEW_GAME.finditer(content)]
    if not starts:
        raise InputError(
            "This log holds no start of a game. Use Power.log from Hearthstone's Logs folder, "
            "copied after the games have ended."
        )
    if _SIZE_LIMIT in content:
        log.notes.append(
            "Hearthstone stopped logging at its size limit, so the rest of that session is "
            "missing. To lift the limit, put FileSizeLimit.Int=-1 under [Log] in the file "
            "client.config, in the game's folder."
        )
    for number, (start, end) in enumerate(pairwise([*starts, len(content)]), start=1):
        progress(start / len(content))
        try:
            parser = _parse(content[start:end], _FOR_BOARDS if whole else _FOR_PLAYS)
            state = _follow(parser.games[0], WatchedGame() if whole else GameState())
        except Exception:  # hslog meets a damaged log with anything from AssertionError on
            log.games_left_out["Damaged"] += 1
            continue
        setting = setting_of(*(parser.game_meta.get(key, 0) for key in ("GameType", "FormatType")))
        if mode := other_mode_of(setting[0]):
            log.games_left_out[mode] += 1
        else:
            yield state.recording(str(number), setting)


def _parse(game: bytes, wanted: re.Pattern[bytes]) -> Any:
    """A parser for each game: hslog confuses one game's players with the next's."""
    parser = LogParser()
    for line in _wanted_lines(game, wanted):
        # In turn: a player named before the mulligan shows who that is, a tag newer than
        # the library, and a last line that was cut off as the game closed.
        with suppress(MissingPlayerData, NoSuchEnum, RegexParsingError):
            parser.read_line(f"D 00:00:00.0 {line.decode(errors='replace').rstrip()}")
    parser.flush()
    return parser


def _wanted_lines(game: bytes, wanted: re.Pattern[bytes]) -> list[bytes]:
    """Of the blocks, only plays matter, and that the first of any kind ends the deal."""
    first = _FIRST_BLOCK.search(game)
    dealt = first.start() if first else len(game)
    return [*wanted.findall(game, 0, dealt), _DEALT, *wanted.findall(game, dealt)]


def _follow(events: Iterable[Any], state: GameState) -> GameState:
    waiting = list(events)[::-1]
    while waiting:
        event = waiting.pop()
        entity = _number(getattr(event, "entity", None))
        match event:
            case packets.CreateGame():
                state.add_game(entity, event.tags)
                for player in event.players:
                    number, account = player.player_id, str(player.lo)
                    state.add_player(_number(player.entity), number, account, player.tags)
            case packets.FullEntity():
                state.create(entity, event.card_id or "", event.tags)
            case packets.ShowEntity():
                state.update(entity, event.card_id or "", event.tags)
            case packets.ChangeEntity():
                state.transform(entity, event.card_id or "", event.tags)
            case packets.TagChange():
                state.update(entity, "", [(event.tag, event.value)])
            case packets.Block():
                state.begin_block(entity, event.type == BlockType.PLAY)
                waiting += reversed(event.packets)  # their ends were dropped, so they all nest
    return state


def _number(entity: Any) -> int:
    """An entity's number, or 0 for a player whom the log names but never places."""
    return getattr(entity, "entity_id", entity) or 0
