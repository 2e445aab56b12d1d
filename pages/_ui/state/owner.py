"""Whose work this is: one owner's on their own machine, or each browser's on a shared server."""

import re
import secrets
from functools import cache
from pathlib import Path

import streamlit as st

from engine import InputError
from engine.hosting import mode
from engine.paths import data_folder
from engine.storage.memory import Memory
from engine.storage.parts import Kind, T
from engine.storage.shelf import Quota, Shelf
from engine.storage.store import FILE_NAME, Store
from engine.storage.work import Work
from pages._ui.state.visit import this_visit

_COOKIE = "oddsmith_visitor"
_COOKIE_SECONDS = 365 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)


def is_hosted() -> bool:
    return mode.is_hosted(st.get_option("server.address") or "")


def store() -> Store:
    return _store_in(data_folder())


def key() -> str:
    """Empty on the owner's own machine."""
    return browser() if is_hosted() else ""


def browser() -> str:
    return this_visit().keep("browser", _browser_token)


def memory() -> Memory:
    """What the store remembers for this visitor."""
    return Memory(store(), key())


def shelf(kind: Kind[T]) -> Shelf[T]:
    """On a shared server, it lists only what this browser has had open."""
    return Shelf(store(), kind, key(), Quota.from_environment() if is_hosted() else None)


def own_work(kind: Kind[T], blank: T) -> Work[T]:
    """Work of which the owner has only one, such as their deck, so that no address names it."""
    visit, own = this_visit(), shelf(kind)
    try:
        work = visit.keep(kind.name, lambda: Work(own, blank, visit.tab, own.own_key))
    except InputError:  # the page works without it
        work = visit.keep(kind.name, lambda: Work(own, blank, visit.tab))
    work.catch_up()
    visit.watching.append(work.is_behind)
    return work


def cookie() -> str:
    """The cookie by which the server knows this browser again."""
    return f"{_COOKIE}={browser()}; max-age={_COOKIE_SECONDS}; path=/; samesite=lax"


def _browser_token() -> str:
    sent = str(st.context.cookies.get(_COOKIE))
    return sent if _TOKEN.fullmatch(sent) else secrets.token_urlsafe(16)


@cache
def _store_in(folder: Path) -> Store:
    """One for the process, which checks the file for damage only once."""
    return Store(folder / FILE_NAME)
