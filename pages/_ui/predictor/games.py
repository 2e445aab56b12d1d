"""The visitor's library, and what has been learnt from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import streamlit as st

from engine.predictor.analysis.renaming import renamed
from engine.predictor.material import Fit, Material
from engine.predictor.model import Model
from engine.predictor.prediction import Prediction
from engine.replays import Library
from engine.replays.library import homes
from engine.storage.parts import Whole
from pages._ui import background, markup
from pages._ui.state import owner
from pages._ui.state.address import Linked
from pages._ui.state.visit import this_visit

_OWN_KEY = Whole("library-key", str)


@dataclass(frozen=True)
class Games:
    material: Material
    fit: Fit

    @property
    def simulated(self) -> bool:
        return self.material.simulated

    @cached_property
    def model(self) -> Model:
        """With the analyst's own names."""
        library = self.material.library
        return renamed(self.fit.model, library.work.value.renamings if library else ())


def learn(material: Material) -> Games:
    text = "Learning from the games…"
    if material.simulated:
        fit = background.compute("sample", (), material.fit, text, quick=True, shared=True)
    else:
        stored = background.compute(
            "stored_fit", material, material.stored_fit, text, quick=True, bulky=True
        )
        fit = stored or background.compute("fit", material, material.fit, text, bulky=True)
    return Games(material, fit)


def open_library(entered: Linked[Prediction], create: bool = False) -> Library | None:
    """On a shared server: the one in the link, or else this browser's own, if it has one."""
    tab = this_visit().tab
    if not owner.is_hosted():
        return _kept("", lambda: Library(homes.own_folder(), author=tab))
    if not homes.is_key(key := entered.value.library):
        own = owner.own_work(_OWN_KEY, "")
        if create:
            own.apply("library", lambda kept: kept or homes.new_key())
        key = own.value
        _turn_to(entered, key)
    return _kept(key, lambda: homes.linked_library(key, tab)) if key else None


def offer_own_library(entered: Linked[Prediction]) -> None:
    """While the link is to another visitor's."""
    if owner.is_hosted() and entered.value.library not in ("", owner.own_work(_OWN_KEY, "").value):
        leave = markup.button("Go to your own library", partial(_turn_to, entered, ""))
        st.html(markup.buttons(["<span>This library came with the link.</span>", leave]))


def _turn_to(entered: Linked[Prediction], key: str) -> None:
    entered.apply("library", lambda now: replace(now, library=key), "library")


def _kept(key: str, make: Callable[[], Library]) -> Library:
    library = this_visit().keep(f"library/{key}", make)
    this_visit().keep(f"library/{key}/work", lambda: library.work)  # for its Undo after a reload
    return library
