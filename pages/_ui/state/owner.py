"""Whose work this is: one owner's on their own machine, or each browser's on a shared server."""

import re
import secrets
from functools import cache
from pathlib import Path

import streamlit as st

from engine.hosting import mode
from engine.paths import data_folder
from engine.storage.memory import Memory
from engine.storage.store import FILE_NAME, Store
from engine.storage.workspaces import SavedWorkspaces
from pages._ui.state.visit import this_visit

_COOKIE = "oddsmith_visitor"
_COOKIE_SECONDS = 365 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)
_OPENED = "workspaces"
_MOST_OPENED = 200


def is_hosted() -> bool:
    return mode.is_hosted(st.get_option("server.address") or "")


def store() -> Store:
    return _store_in(data_folder())


def memory() -> Memory:
    """What the store remembers for this visitor."""
    return Memory(store(), this_visit().keep("owner", _browser_token) if is_hosted() else "")


def workspaces() -> dict[str, str]:
    """Names by id, the latest first. On a shared server, only what this browser has had open."""
    names = SavedWorkspaces(store()).names()
    return {key: names[key] for key in _opened() if key in names} if is_hosted() else names


def note_opened(workspace_id: str) -> None:
    if is_hosted():
        memory().remember(_OPENED, list(dict.fromkeys([workspace_id, *_opened()]))[:_MOST_OPENED])


def cookie() -> str | None:
    """The cookie by which a shared server knows this browser again."""
    if not is_hosted():
        return None
    return f"{_COOKIE}={memory().owner}; max-age={_COOKIE_SECONDS}; path=/; samesite=lax"


def _opened() -> list[str]:
    return memory().recall(_OPENED, list[str]) or []


def _browser_token() -> str:
    sent = str(st.context.cookies.get(_COOKIE))
    return sent if _TOKEN.fullmatch(sent) else secrets.token_urlsafe(16)


@cache
def _store_in(folder: Path) -> Store:
    """One for the process, which checks the file for damage only once."""
    return Store(folder / FILE_NAME)
