"""A link made with the last release still opens on the answer that it had then."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from pages._ui.tools import GROUPS
from tests.support import LAST_RELEASE, drawn_text, open_page

SCRIPTS = {"/": "home.py"} | {
    f"/{tool.route}": tool.script for tools in GROUPS.values() for tool in tools
}
LINKS = json.loads((LAST_RELEASE / "links.json").read_text(encoding="utf-8"))


def words_of(page):
    texts = [
        element.value
        for kind in ("title", "header", "metric", "markdown", "caption")
        for element in page.get(kind)
    ]
    chosen = [box.options[box.index] for box in page.selectbox if box.index is not None]
    return " ".join([*texts, *chosen, drawn_text(page)]).replace("\\", "")


@pytest.mark.slow
@pytest.mark.parametrize("link", LINKS, ids=lambda link: link[:60])
def test_a_released_link_shows_what_it_did(link):
    address = urlsplit(link)
    page = open_page(SCRIPTS[address.path], **parse_qs(address.query, keep_blank_values=True))
    assert not page.error
    assert not page.toast
    assert [text for text in LINKS[link] if text not in words_of(page)] == []
