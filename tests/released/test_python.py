"""A program written against any release still runs."""

import doctest
import json

import pytest

from engine import dominion, matches
from tests.released.surface import follow, outline
from tests.support import RELEASES

SURFACES = [
    pytest.param(way, parts, id=f"{release.name}:{way}")
    for release in RELEASES
    for way, parts in json.loads((release / "surface.json").read_text(encoding="utf-8")).items()
]


def breaks(way, released):
    """What a program that relies on the `released` parts would now miss."""
    value = follow(way)
    if value is None:
        return [way]
    now = outline(value, named="" in released)
    return [
        part
        for part, arguments in released.items()
        if part not in now or not still_accepts(arguments, now[part])
    ]


def still_accepts(released, now):
    """Old arguments keep their names, places and defaults, and new ones can be left out."""
    if released is None or now is None:
        return released == now
    by_place = [argument for argument in released if not argument.startswith("*, ")]
    given = {argument.partition("=")[0] for argument in released}
    kept = {*now, *(argument.partition("=")[0] for argument in now)}
    return (
        all(old in (new, new.partition("=")[0]) for old, new in zip(by_place, now, strict=False))
        and kept.issuperset(released)
        and all("=" in argument or argument in given for argument in now)
    )


@pytest.mark.parametrize(("way", "released"), SURFACES)
def test_a_released_name_keeps_its_arguments_and_attributes(way, released):
    assert not breaks(way, released)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_examples_in_a_releases_docs_still_run(release):
    pages = sorted((release / "examples").glob("*.txt"))
    outcomes = [
        doctest.testfile(str(page), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
        for page in pages
    ]
    assert outcomes
    assert all(outcome.attempted and not outcome.failed for outcome in outcomes)


def test_the_check_notices_a_removed_name(monkeypatch):
    monkeypatch.setattr(matches, "__all__", ["Rules"])
    with pytest.raises(LookupError):
        breaks("engine.matches.solve_match", {})


def test_the_check_notices_a_renamed_attribute_of_a_result(monkeypatch):
    class Advice:
        __module__ = "engine"
        purchase: str

    def advise() -> Advice: ...

    monkeypatch.setattr(dominion, "advise", advise)
    assert breaks("engine.dominion.advise()", {"buy": None, "purchase": None}) == ["buy"]


@pytest.mark.parametrize(
    ("now", "accepted"),
    [
        (["a", "b=1", "*, c=2"], True),
        (["a=0", "b=1", "d=3", "*, c=2", "*, e=4"], True),
        (["x", "b=1", "*, c=2"], False),
        (["a", "d=3", "b=1", "*, c=2"], False),
        (["a", "b=5", "*, c=2"], False),
        (["a", "*, b=1", "*, c=2"], False),
        (["a", "b=1"], False),
        (["a", "b=1", "*, c=2", "*, e"], False),
    ],
)
def test_the_check_tells_a_grown_signature_from_a_broken_one(now, accepted):
    assert still_accepts(["a", "b=1", "*, c=2"], now) == accepted
