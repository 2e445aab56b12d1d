"""The addresses at which a running server opens."""

from urllib.parse import quote

from engine.hosting.mode import Settings, access_key, is_wildcard, phone_host


def phone_link(setting: Settings) -> str | None:
    """The link that lets a phone in, under `--phone`."""
    host = phone_host()
    return with_key(_link(setting, host)) if host else None


def local_link(setting: Settings) -> str:
    """Where this computer's browser finds the dashboard. It leaves the key out."""
    address = setting("server.address") or ""
    named = setting("browser.serverAddress")
    return _link(setting, named if named != "localhost" or is_wildcard(address) else address)


def with_key(link: str) -> str:
    key = quote(access_key(), safe="", errors="surrogateescape")
    return f"{link}?key={key}" if key else link


def _link(setting: Settings, host: str) -> str:
    scheme = "https" if setting("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = f"/{setting('server.baseUrlPath').strip('/')}".rstrip("/")
    # This follows server.port, which Streamlit moves on from a port that is taken.
    return f"{scheme}://{host}:{setting('browser.serverPort')}{path}/"
