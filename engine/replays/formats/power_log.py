"""The game client's Power.log, parsed by hslog once the lines that do not matter are dropped."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from hearthstone.enums import BlockType
from hslog import LogParser, packets
from hslog.exceptions import MissingPlayerData, NoSuchEnum, ParsingError, RegexParsingError
from hslog.player import InconsistentEntityIdError, InconsistentPlayerIdError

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
        Game\(\)\ -\ ++(?:GameType|FormatType|PlayerID)=
      | EntityChoices\(\)
      | Power\(\)\ -\ ++(?:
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
_SIZE_LIMIT = b"Truncating log, which has reached the size limit"
# What hslog raises at a line that costs only itself. In turn: a player named before the mulligan
# shows who that is, a name or a value newer than the library, and a line cut off by a crash.
_UNKNOWN_LINE = (MissingPlayerData, NoSuchEnum, NotImplementedError, RegexParsingError)
# And at a line that contradicts the earlier ones, or needs one that is missing.
_DAMAGE = (ParsingError, InconsistentEntityIdError, InconsistentPlayerIdError, AssertionError,
           AttributeError, TypeError, ValueError)  # fmt: skip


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
        parser = LogParser()  # one for each game: hslog confuses its players with the next's
        try:
            deal, turns = _parse(parser, content[start:end], _FOR_BOARDS if whole else _FOR_PLAYS)
        except _DAMAGE:
            log.games_left_out["Damaged"] += 1
            continue
        state = WatchedGame() if whole else GameState()
        _follow(deal, state)
        state.end_deal()
        _follow(turns, state)
        setting = setting_of(*(parser.game_meta.get(key, 0) for key in ("GameType", "FormatType")))
        if mode := other_mode_of(setting[0]):
            log.games_left_out[mode] += 1
        else:
            yield state.recording(str(number), setting)


def _parse(parser: Any, game: bytes, wanted: re.Pattern[bytes]) -> tuple[list[Any], list[Any]]:
    """The events of the deal, which the first block of any kind ends, and those after it."""
    first = _FIRST_BLOCK.search(game)
    dealt = first.start() if first else len(game)
    _read_lines(parser, wanted.findall(game, 0, dealt))
    if not parser.games:
        raise ParsingError("The game's first line is damaged")
    deal = list(parser.games[0])
    _read_lines(parser, wanted.findall(game, dealt))
    return deal, list(parser.games[0])[len(deal) :]


def _read_lines(parser: Any, lines: Iterable[bytes]) -> None:
    for line in lines:
        with suppress(*_UNKNOWN_LINE):
            # hslog demands a time of day, which old logs lack and nothing here needs.
            parser.read_line(f"D 00:00:00.0 {line.decode(errors='replace').rstrip()}")
    parser.flush()


def _follow(events: list[Any], state: GameState) -> None:
    waiting = events[::-1]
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


def _number(entity: Any) -> int:
    """An entity's number, or 0 for a player whom the log names but never places."""
    return getattr(entity, "entity_id", entity) or 0
