"""A link made with any release still opens on the answer that it had then."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from pages._ui.tools import GROUPS
from tests.support import RELEASES, drawn_text, open_page

SCRIPTS = {"/": "home.py"} | {
    f"/{tool.route}": tool.script for tools in GROUPS.values() for tool in tools
}
LINKS = [
    pytest.param(link, shown, id=f"{release.name}:{link[:60]}")
    for release in RELEASES
    for link, shown in json.loads((release / "links.json").read_text(encoding="utf-8")).items()
]


def words_of(page):
    texts = [
        element.value
        for kind in ("title", "header", "metric", "markdown", "caption")
        for element in page.get(kind)
    ]
    chosen = [box.options[box.index] for box in page.selectbox if box.index is not None]
    return " ".join([*texts, *chosen, drawn_text(page)]).replace("\\", "")


@pytest.mark.slow
@pytest.mark.parametrize(("link", "shown"), LINKS)
def test_a_released_link_shows_what_it_did(link, shown):
    address = urlsplit(link)
    page = open_page(SCRIPTS[address.path], **parse_qs(address.query, keep_blank_values=True))
    assert not page.error
    assert not page.toast
    assert [text for text in shown if text not in words_of(page)] == []
