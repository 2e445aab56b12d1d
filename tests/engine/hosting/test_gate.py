from urllib.parse import quote, quote_plus, urljoin, urlsplit

import pytest

from engine.hosting.gate import KeyGate


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("ODDSMITH_KEY", "sesame")


def cookie_of(answer):
    return answer.headers["set-cookie"].partition(";")[0]


@pytest.fixture
def cookie(ask):
    return cookie_of(ask(KeyGate, "/?key=sesame"))


def test_with_no_key_set_requests_pass_untouched(ask, monkeypatch):
    monkeypatch.delenv("ODDSMITH_KEY")
    answer = ask(KeyGate, "/bans?key=x")
    assert answer.served
    assert answer.scope["query_string"] == b"key=x"


@pytest.mark.parametrize(
    "query",
    ["", "key", "key=", "key=sesam", "key=sesame1", "key=SESAME", "key=%FF", "monkey=sesame"],
)
def test_a_stranger_is_told_to_ask_for_the_link(ask, query):
    answer = ask(KeyGate, f"/?{query}")
    assert answer.status == 403
    assert b"Ask for the link" in answer.body
    assert "set-cookie" not in answer.headers
    assert answer.headers["referrer-policy"] == "no-referrer"
    assert not ask(KeyGate, f"/_stcore/stream?{query}", "websocket").served


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("/?key=sesame", "/"),
        ("/bans?w=1&key=sesame&tab=Table", "/bans?w=1&tab=Table"),
        ("/bans?a=1&a=2&b=&c&key=sesame", "/bans?a=1&a=2&b=&c"),
        ("/a%2Fb?key=sesame&q=%E9+%26%20&monkey=key", "/a%2Fb?q=%E9+%26%20&monkey=key"),
        ("/?key=old&k%65y=sesame", "/"),
    ],
)
def test_the_link_leads_to_the_same_address_without_the_key(ask, link, address):
    answer = ask(KeyGate, link)
    assert (answer.status, answer.headers["location"]) == (307, address)
    assert answer.headers["cache-control"] == "no-store"
    assert ask(KeyGate, address, cookie=cookie_of(answer)).served


@pytest.mark.parametrize(
    "path", ["//a.example", "/\\a.example", "/\t/a.example", "http://a.example"]
)
def test_the_link_never_leads_to_another_site(ask, path):
    location = ask(KeyGate, f"{path}?key=sesame", host="a.example").headers["location"]
    as_browsers_read_it = location.replace("\\", "/").replace("\t", "")
    assert urlsplit(urljoin("http://localhost/", as_browsers_read_it)).netloc == "localhost"


def test_the_cookie_is_lasting_and_hidden_and_is_not_the_key(ask):
    cookie, *attributes = ask(KeyGate, "/?key=sesame").headers["set-cookie"].split("; ")
    assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"}
    assert "sesame" not in cookie


@pytest.mark.parametrize("https", [{"scheme": "https"}, {"x_forwarded_proto": "https"}])
def test_the_cookie_is_secure_over_https(ask, https):
    assert "; Secure" in ask(KeyGate, "/?key=sesame", **https).headers["set-cookie"]


@pytest.mark.parametrize("value", ["", "stale", "sesame", "é"])
def test_a_stale_cookie_admits_nobody_and_hinders_no_link(ask, cookie, value):
    stale = f"{cookie.partition('=')[0]}={value}"
    assert ask(KeyGate, "/", cookie=stale).status == 403
    assert cookie_of(ask(KeyGate, "/?key=sesame", cookie=stale)) == cookie


def test_a_known_browser_may_open_an_outdated_link(ask, cookie):
    assert ask(KeyGate, "/bans?key=old&w=1", cookie=cookie).headers["location"] == "/bans?w=1"


def test_another_key_has_another_cookie(ask, cookie, monkeypatch):
    monkeypatch.setenv("ODDSMITH_KEY", "barley")
    assert ask(KeyGate, "/", cookie=cookie).status == 403
    other = cookie_of(ask(KeyGate, "/?key=barley"))
    assert other.partition("=")[0] != cookie.partition("=")[0]
    assert ask(KeyGate, "/", cookie=f"{cookie}; {other}").served


@pytest.mark.parametrize("key", ["Schlüssel 鍵🔑", "a+b/c==", 'a;b&c%20"#'])
@pytest.mark.parametrize("written", [quote, quote_plus, lambda key: quote(key, safe="+/=")])
def test_any_text_can_be_the_key(ask, monkeypatch, key, written):
    monkeypatch.setenv("ODDSMITH_KEY", key)
    assert ask(KeyGate, "/", cookie=cookie_of(ask(KeyGate, f"/?key={written(key)}"))).served


def test_a_websocket_takes_the_cookie_or_the_key(ask, cookie):
    assert ask(KeyGate, "/_stcore/stream", "websocket", cookie=cookie).served
    answer = ask(KeyGate, "/_stcore/stream?key=sesame", "websocket")
    assert answer.served
    assert answer.scope["query_string"] == b""
