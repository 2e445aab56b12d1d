"""HSReplay XML, which Firestone also writes: the events of a Power.log, with numbers for names."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from hearthstone.enums import BlockType

from engine.replays.formats.game_state import GameState, other_mode
from engine.replays.formats.recordings import Recording
from engine.replays.formats.xml_files import number_in
from engine.replays.rows import FileLog


def read_hsreplay(games: Iterable[Element], log: FileLog) -> Iterator[Recording]:
    for number, game in enumerate(games, start=1):
        if mode := other_mode(_number(game, "gameType") or _number(game, "type")):
            log.games_left_out[mode] += 1
            continue
        marked = game.find("Player[@isMainPlayer='true']")
        recorder = None if marked is None else _number(marked, "playerID")
        yield _follow(game).recording(game.get("id", str(number)), game.get("ts", ""), recorder)


def _follow(game: Element) -> GameState:
    state = GameState()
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
