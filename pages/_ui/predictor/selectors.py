"""How a view's own selectors are kept. They are no part of the prediction, so Undo skips them."""

from typing import Any

KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}
"""In the address through a reload, and in the session while another tab is open."""
