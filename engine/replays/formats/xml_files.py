"""XML of either kind, a game at a time."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from engine.errors import InputError
from engine.progress import Progress
from engine.replays.rows import FileLog


def open_xml(content: bytes, log: FileLog, progress: Progress) -> tuple[str, Iterator[Element]]:
    """The root's name, and each `Game`, which is emptied when the next is asked for."""
    elements = _root_then_games(content, log, progress)
    root = next(elements, None)
    if root is None:
        raise InputError("This XML is damaged at its start; download or copy it again.")
    return root.tag, elements


def number_in(text: str | None) -> int:
    try:
        return int(text or "0")
    except ValueError:
        return 0


def _root_then_games(content: bytes, log: FileLog, progress: Progress) -> Iterator[Element]:
    # Text, so that the encoding that was detected outranks the one that is declared.
    file = io.BytesIO(content.lstrip())
    try:
        events = iterparse(io.TextIOWrapper(file, "utf-8", "replace"), events=("start", "end"))
        yield next(events)[1]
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
