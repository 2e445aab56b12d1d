"""HSReplay XML: the events of a Power.log, with numbers for names."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from hearthstone.enums import BlockType

from engine.errors import InputError, quoted
from engine.progress import Progress
from engine.replays.formats.game_state import GameState, is_constructed
from engine.replays.rows import Log, Side


def read_xml(content: bytes, log: Log, progress: Progress) -> Iterator[Side]:
    found = 0
    for number, game in enumerate(_games(content, log, progress), start=1):
        if is_constructed(_number(game, "type")):
            found += 1
            yield from _follow(game).sides(str(number), game.get("ts", ""), log)
        else:
            log.notes.append("Games of other modes than constructed were left out.")
    if not found:
        raise InputError("This HSReplay file holds no complete game between constructed decks.")


def _games(content: bytes, log: Log, progress: Progress) -> Iterator[Element]:
    # Text, so that the encoding that was detected outranks the one that is declared.
    file = io.BytesIO(content.lstrip())
    try:
        events = iterparse(io.TextIOWrapper(file, "utf-8", "replace"), events=("start", "end"))
        _, root = next(events)
        if root.tag != "HSReplay":
            raise InputError(
                f"This is XML for {quoted(root.tag)}, not HSReplay XML. "
                "Download the replay as XML, or use the game's Power.log."
            )
        for event, element in events:
            if event == "end" and element.tag == "Game":
                yield element
                element.clear()
                progress(1 if file.closed else file.tell() / len(content))
    except DefusedXmlException as error:
        raise InputError(
            "This XML declares entities, which a replay never does; download it again."
        ) from error
    except ParseError:
        log.notes.append("An XML file is damaged or cut short; it was read up to there.")


def _follow(game: Element) -> GameState:
    state = GameState()
    for event in game.iter():
        match event.tag:
            case "GameEntity":
                state.add_game(_number(event, "id"), _tags(event))
            case "Player":
                state.add_player(_number(event, "id"), _number(event, "playerID"), _tags(event))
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
    try:
        return int(element.get(attribute, "0"))
    except ValueError:
        return 0
