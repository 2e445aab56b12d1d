"""HSReplay XML, which Firestone also writes: the events of a Power.log, with numbers for names."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from hearthstone.enums import BlockType

from engine.replays.formats.game_state import GameState, setting_of
from engine.replays.formats.recordings import Recording
from engine.replays.formats.watched_game import WatchedGame
from engine.replays.formats.xml_files import number_in
from engine.replays.rows import FileLog
from engine.replays.values import other_mode_of


def read_hsreplay(games: Iterable[Element], log: FileLog, whole: bool) -> Iterator[Recording]:
    """With `whole`, each recording has its `view`."""
    for number, game in enumerate(games, start=1):
        setting = setting_of(
            _number(game, "gameType") or _number(game, "type"),
            _number(game, "formatType") or _number(game, "format"),
        )
        if mode := other_mode_of(setting[0]):
            log.games_left_out[mode] += 1
            continue
        marked = game.find("Player[@isMainPlayer='true']")
        recorder = None if marked is None else _number(marked, "playerID")
        state = _follow(game, WatchedGame() if whole else GameState())
        yield state.recording(game.get("id", str(number)), setting, game.get("ts", ""), recorder)


def _follow(game: Element, state: GameState) -> GameState:
    for event in game.iter():
        match event.tag:
            case "GameEntity":
                state.add_game(_number(event, "id"), _tags(event))
            case "Player":
                player, account = _number(event, "playerID"), event.get("accountLo", "")
                state.add_player(_number(event, "id"), player, account, _tags(event))
            case "FullEntity":
                state.create(_number(event, "id"), event.get("cardID", ""), _tags(event))
            case "ShowEntity":
                state.update(_number(event, "entity"), event.get("cardID", ""), _tags(event))
            case "ChangeEntity":
                state.transform(_number(event, "entity"), event.get("cardID", ""), _tags(event))
            case "TagChange":
                state.update(_number(event, "entity"), "", [_tag(event)])
            case "Block" | "Action":
                state.begin_block(
                    _number(event, "entity"), _number(event, "type") == BlockType.PLAY
                )
    return state


def _tags(element: Element) -> list[tuple[int, int]]:
    return [_tag(tag) for tag in element.findall("Tag")]


def _tag(element: Element) -> tuple[int, int]:
    return _number(element, "tag"), _number(element, "value")


def _number(element: Element, attribute: str) -> int:
    return number_in(element.get(attribute))
