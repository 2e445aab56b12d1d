"""Whom this server is for, as its environment and its address say."""

import ipaddress
import os
from collections.abc import Callable
from typing import Any

Settings = Callable[[str], Any]
"""Streamlit's settings by name: `st.get_option`."""

KEY_VARIABLE = "ODDSMITH_KEY"
PHONE_VARIABLE = "ODDSMITH_PHONE_HOST"
"""How `--phone` tells the server, and no setting for users."""


def access_key() -> str:
    """What a browser must show to be served. Empty when anybody is served."""
    return os.environ.get(KEY_VARIABLE, "")


def phone_host() -> str | None:
    """The host in the owner's link, under `--phone`. There is no such mode without a key."""
    return os.environ.get(PHONE_VARIABLE) if access_key() else None


def is_hosted(address: str) -> bool:
    """Whether several people may be using a server that listens on `address`.

    A key alone decides nothing, as a team may share one.
    """
    if phone_host():
        return False
    asked = os.environ.get("ODDSMITH_HOSTED", "").lower() not in ("", "0", "false", "no")
    return asked or not is_loopback(address)


def is_wildcard(address: str) -> bool:
    return address in ("", "0.0.0.0", "::")


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"
