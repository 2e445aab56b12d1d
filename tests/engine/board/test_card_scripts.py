"""The scripts that read card text, and that follow a patch."""

import pytest

from engine.board.cards import library
from engine.board.cards.definition import Kind
from engine.board.cards.library import entries, table
from scripts import card_review
from scripts.card_reader import read_text


@pytest.mark.parametrize(
    ("text", "kind", "scripts"),
    [
        (
            "Deal $2 damage to all minions except Demons.",
            Kind.SPELL,
            {"play": "damage(minions[not demon], 2)"},
        ),
        (
            "Deal $1 damage to all undamaged enemies.",
            Kind.SPELL,
            {"play": "damage(enemies[not damaged], 1)"},
        ),
        ("Taunt. Deathrattle: Gain 3 Armor.", Kind.MINION, {"deathrattle": "gain_armor(3)"}),
    ],
)
def test_plain_text_is_read(text, kind, scripts):
    reading = read_text(text, kind, {})
    assert (reading.scripts, reading.unread) == (scripts, "")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Deal $3 damage. Then do something new.", Kind.SPELL),
        ("Shuffle all minions into your opponent's deck.", Kind.SPELL),
        ("Discover and cast a Secret.", Kind.SPELL),
        ('Give a minion "Deathrattle: Deal 2 damage to all minions."', Kind.SPELL),
        ("Deathrattle: Draw a spell. Kindred: Summon a copy of this.", Kind.MINION),
    ],
)
def test_text_that_is_not_understood_gives_no_script_and_is_marked(text, kind):
    reading = read_text(text, kind, {})
    assert not reading.scripts
    assert reading.unread


def test_no_definition_is_out_of_date(capsys):
    assert card_review.main() == 0
    assert capsys.readouterr().out.startswith("0 of")


def test_a_patched_card_is_listed_and_set_aside(monkeypatch, capsys):
    patched = {
        **table(),
        "Equality": table()["Equality"]._replace(text="Change it to 2.", read={}, unread="play"),
    }
    del patched["Brawl"]
    for module in (library, card_review):
        monkeypatch.setattr(module, "table", lambda: patched)
    assert card_review.main() == 1
    listed = capsys.readouterr().out
    assert f"was: {entries()['Equality']['text']}\n  now: Change it to 2." in listed
    assert "Brawl\n  is no longer in the game" in listed
    equality = library._definition.__wrapped__("Equality")
    assert (equality.plays, equality.modelled_in_hand) == ((), False)
