import pytest

from engine.hosting.mode import PHONE_VARIABLE, is_hosted

KEY = {"ODDSMITH_KEY": "sesame"}
PHONE = {PHONE_VARIABLE: "192.168.1.20"}


@pytest.mark.parametrize(
    ("variables", "address", "hosted"),
    [
        ({}, "127.0.0.1", False),
        ({}, "localhost", False),
        ({}, "::1", False),
        ({}, "0.0.0.0", True),
        ({}, "", True),
        ({}, "odds.example.org", True),
        ({"ODDSMITH_HOSTED": "1"}, "127.0.0.1", True),
        ({"ODDSMITH_HOSTED": "No"}, "127.0.0.1", False),
        ({"ODDSMITH_HOSTED": "0"}, "0.0.0.0", True),
        (KEY, "127.0.0.1", False),
        (KEY, "0.0.0.0", True),
        (KEY | PHONE, "0.0.0.0", False),
        (KEY | PHONE | {"ODDSMITH_HOSTED": "1"}, "0.0.0.0", False),
        (PHONE, "0.0.0.0", True),
    ],
)
def test_hosted_mode(monkeypatch, variables, address, hosted):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert is_hosted(address) is hosted
