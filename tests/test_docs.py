"""The manual leads only to pages, headings and buttons that exist, and examples run."""

import doctest
import importlib
import re

import pytest

from engine.paths import ROOT

MANUAL = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_arrive(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.fixture(scope="module")
def pages_source():
    return "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("pages/**/*.py"))


@each_page
def test_a_label_in_bold_is_on_a_page(page, pages_source):
    """Bold words that end in a full stop only head a paragraph."""
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split()))
    assert [label for label in bold if not label.endswith(".") and label not in pages_source] == []


WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("engine/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_are_right(module):
    outcome = doctest.testmod(importlib.import_module(module))
    assert outcome.attempted
    assert not outcome.failed
