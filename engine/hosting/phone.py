"""`oddsmith --phone`: a kept key, and an address that a phone can reach."""

import os
import secrets
import sys
from collections.abc import Sequence

from engine.errors import InputError
from engine.hosting.interfaces import addresses_for_a_phone
from engine.hosting.mode import KEY_VARIABLE, PHONE_VARIABLE, access_key, is_loopback, is_wildcard
from engine.paths import data_folder
from engine.storage.files import write_file

_KEY_BYTES = 16
_OWNER_ONLY = 0o600
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def open_to_phone(address: str | None, link_host: str | None, hosts: Sequence[str]) -> list[str]:
    """Put this process into phone mode, and return the flags that Streamlit needs for it.

    The arguments are what the user has set of server.address, browser.serverAddress and
    server.allowedHosts.
    """
    address = address or "0.0.0.0"
    link_host = link_host or (_choose_host() if is_wildcard(address) else address)
    os.environ[KEY_VARIABLE] = access_key() or _kept_key()
    os.environ[PHONE_VARIABLE] = link_host
    if is_loopback(link_host):
        print(f"No phone can reach {link_host}, which is this computer's alone.", file=sys.stderr)
    allowed = [f"--server.allowedHosts={host}" for host in (*hosts, link_host, *_THIS_COMPUTER)]
    return [f"--server.address={address}", *allowed]


def _choose_host() -> str:
    addresses = addresses_for_a_phone()
    if not addresses:
        raise InputError(
            "This computer is on no network that a phone can reach. Join the phone's Wi-Fi or "
            "hotspot and try again, or name an address with --server.address."
        )
    best, *others = addresses
    if best.is_tunnel:
        print(f"{best} looks like a VPN's address, so the phone must be on it.", file=sys.stderr)
    if others:
        print(
            f"The link uses {best}. If the phone cannot reach it, add --server.address with "
            f"another: {', '.join(map(str, others))}.",
            file=sys.stderr,
        )
    return str(best.ip)


def _kept_key() -> str:
    path = data_folder() / "phone.key"
    try:
        key = path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""
        if not key:
            # Hexadecimal, because chat programs drop a link's trailing punctuation.
            key = secrets.token_hex(_KEY_BYTES)
            write_file(path, f"{key}\n".encode())
        path.chmod(_OWNER_ONLY)  # a copy or a restored backup may have loosened it
    except OSError as error:
        raise InputError(
            f"Cannot keep the key in {path}: {error.strerror}. Set ODDSMITH_DATA to a folder that "
            f"you can write to, or {KEY_VARIABLE} to a key of your own."
        ) from error
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Delete it to get a new key.") from None
    return key
