"""What every panel is made of: a title, the card's text, its move and its questions."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from engine.board.cards.definition import Definition
from engine.board.cards.library import questions
from engine.board.coaching import editing
from engine.board.coaching.following import making
from engine.board.coaching.results import open_actions, places_matter
from engine.board.coaching.wording import choices_of, unit_words
from pages._ui.board import drawing
from pages._ui.board.drawing import bold, group, line
from pages._ui.board.screen import Pick, Screen
from pages._ui.state.controls import control
from pages._ui.state.visit import digest
from pages._ui.text import plain

TAPPED_FIGURES = range(11)
"""Larger ones are typed."""
_LONGEST_TITLE = 60


class Panel:
    def __init__(self, screen: Screen, pick: Pick) -> None:
        self.screen, self.pick, self.name = screen, pick, pick.action.source
        entry = screen.entry
        rows = [len(getattr(entry, row).split()) for row in editing.ROWS.values()]
        self._layout = digest(rows, [held.name for held in entry.hand])

    def key(self, what: str) -> str:
        """For a button or a box. It changes when the pick's name comes to mean something else."""
        return f"board_{what}_{self.name}_{self._layout}"

    def title(self, words: str, removals: Mapping[str, Callable[[], None]] | None = None) -> str:
        buttons = [
            drawing.button(label, self.screen.key(f"{label} {self.name}"), remove)
            for label, remove in (removals or {}).items()
        ]
        close = drawing.button("Close", "close", partial(self.screen.set_pick, None))
        return group("title", bold(words[:_LONGEST_TITLE]), *buttons, close)

    def move(self, card: Definition | None = None) -> str:
        """The choices that come before a target, then a button or a word on what to tap."""
        course, action = self.screen.course, self.pick.action
        if not course or course.question:
            return ""
        now, parts = course.now, []
        moves = [each for each in open_actions(now) if each.source == self.name]
        if card and len(card.plays) > 1 and moves:
            parts.append(self._option("Choose one", "choice", dict(enumerate(choices_of(card)))))
        if any(each.place is not None for each in moves) and places_matter(now):
            lefts = range(len(now.friendly.minions))
            places = {k: f"Left of {unit_words(now, f'f{k}')}" for k in lefts}
            parts.append(self._option("Place it", "place", {**places, None: "On the right"}))
        if action in moves:
            play, name = (
                self.screen.typed.action("your move", making, action),
                self.screen.key(f"play {action}"),
            )
            parts.append(drawing.button("Play it", name, play, "main wide"))
        elif self.screen.moves_by_target:
            verb = "attack" if self.name in now.units else "play it"
            parts.append(line(f"To {verb}, tap a ringed target.", "prompt"))
        elif self.name not in now.units:
            parts.append(line("You cannot play it now.", "aside"))
        return "".join(parts)

    def _option(self, label: str, field: str, options: Mapping[Any, str]) -> str:
        def choose(value: Any) -> None:
            self.screen.set_pick(replace(self.pick.action, **{field: value}), aiming=True)

        chosen = getattr(self.pick.action, field)
        return drawing.choices(label, self.key(field), options, chosen, choose)


def card_text(card: Definition, modelled: bool) -> str:
    return line(card.text, "aside") + line("" if modelled else "Its text is not modelled.", "doubt")


class Questions:
    """What a card asks. Nothing is chosen until it is answered, and the headline says so."""

    def __init__(
        self, panel: Panel, answers: Mapping[str, str], answer: Callable[[str, str], None]
    ) -> None:
        self._panel, self._answers, self._answer = panel, answers, answer

    def switches(self) -> str:
        return "".join(
            drawing.choices(
                wording,
                self._panel.key(f"ask_{key}"),
                {"0": "No", "1": "Yes"},
                self._answers[key],
                partial(self._answer, key),
            )
            for key, wording in self._wordings(switches=True)
        )

    def boxes(self) -> None:
        for key, wording in self._wordings(switches=False):
            control(
                st.text_input,
                plain(wording),
                key=self._panel.key(f"ask_{key}"),
                shows=self._answers[key],
                edit=partial(self._count, key),
                placeholder="0",
                autocomplete="off",
            )

    def _count(self, key: str, text: str) -> None:
        self._answer(key, text or "0")

    def _wordings(self, switches: bool) -> Iterable[tuple[str, str]]:
        asked = {key: questions()[key] for key in self._answers}
        return [(key, each.wording) for key, each in asked.items() if each.is_switch == switches]
