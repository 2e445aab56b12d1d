"""What a name in a file stands for: a deck, perhaps under another spelling, or no deck at all."""

import html
import re
from functools import lru_cache

from engine.hearthstone.cards import spelling_key
from engine.hearthstone.classes import split_class
from engine.matches.matchups import LONGEST_NAME, check_deck_count
from engine.tabular.cells import header_words, name_key, parse_number

_SUMMARY_WORD = re.compile(
    "all|average|avg|count|expected|field|frequency|games|grand|id|index|matches|max|mean|median|"
    "min|overall|played|popularity|rank|rate|score|share|(sub)?totals?|sum|vs|weight(ed)?|"
    "win(rate|s)?|wr|record|meta|percent(age)?|pick|play(rate)?|power|tier|usage|losses|draws|"
    "players|sample|size|rating|elo|points|dust|cost|turns|duration|comfort|skill|confidence|"
    "difficulty|ev|std|dev|variance|spread|best|worst|matchups?|gesamt|summe|durchschnitt|"
    "moyenne|media|promedio|итого|всего|среднее|合計|平均|总计|합계|평균"
)
_REMAINDER = re.compile(
    r"(all |the )?(others?|rest|misc(ellaneous)?|unknown|unclassified|everything else|remaining|"
    r"sonstiges?|andere|autres?|otr[oa]s|outr[oa]s|altr[io]|inne|другие|прочие|其他|その他|기타)"
    r"( decks| archetypes| of (the )?field)?( \d+( .*)?)?"
)
_MARKUP = re.compile(r"</?\w{1,10}>|\x1b\[[\d;]{0,20}m|(?<=\])\([^()]*\)")


def is_summary(name: str) -> bool:
    words = header_words(name)
    return bool(words) and all(map(_SUMMARY_WORD.fullmatch, words))


def mentions_a_statistic(name: str) -> bool:
    return any(map(_SUMMARY_WORD.fullmatch, header_words(name)))


def is_remainder(name: str) -> bool:
    """Whether it stands for all the decks that are not listed, as Other does."""
    return bool(_REMAINDER.fullmatch(" ".join(header_words(name.partition("(")[0]))))


@lru_cache(maxsize=16_384)
def loose_key(name: str) -> tuple[str, str | None]:
    """What `Aggro DH`, `aggro-demon-hunter` and `**Demon Hunter (Aggro)**` share."""
    if len(name) > 2 * LONGEST_NAME or parse_number(name) is not None:
        return name, None
    words, hero_class = split_class(_MARKUP.sub("", html.unescape(name)))
    letters = spelling_key("".join(words))
    return (letters, hero_class) if letters or hero_class else (name, None)


class DeckNumbers:
    """Numbers decks in the order that they first appear, whatever they call their class."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._by_name: dict[str, int] = {}
        self._by_key: dict[object, int] = {}

    def number(self, name: str) -> int:
        if name not in self._by_name:
            words, hero_class = split_class(name_key(name))
            key = (words, hero_class) if hero_class else name_key(name)
            self._by_name[name] = self._by_key.setdefault(key, len(self.names))
            if self._by_name[name] == len(self.names):
                self.names.append(name)
                check_deck_count(len(self.names))
        return self._by_name[name]
