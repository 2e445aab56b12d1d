"""Following the game client's events, which Power.log and HSReplay XML both record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from hearthstone.enums import CardClass, CardType, GameTag, GameType, PlayState, Zone

from engine.hearthstone.cards import Extra, find_card
from engine.hearthstone.classes import find_class
from engine.replays.games import ME, OPPONENT
from engine.replays.rows import Log, Side

_RESULTS = {PlayState.WON: "win", PlayState.LOST: "loss", PlayState.CONCEDED: "loss"}
_CLASSES = {int(member): member.name for member in CardClass}
_OTHER_MODES = ("ARENA", "BATTLEGROUNDS", "MERCENARIES", "PVPDR", "BRAWL", "VS_AI", "TUTORIAL")


def is_constructed(game_type: int) -> bool:
    """Whether players bring their own decks to this mode. One that is not known may be."""
    name = next((mode.name for mode in GameType if mode == game_type), "")
    return not any(word in name for word in _OTHER_MODES)


@dataclass
class _Entity:
    card_id: str = ""
    """The first that was revealed: a card may be transformed later."""
    tags: dict[int, int] = field(default_factory=dict)
    dealt_to: int | None = None
    """The player in whose deck or opening hand it began, if any."""


class GameState:
    """Just enough of one game to say who played which card when.

    hslog's own entity tree would do more than this, and may download the card database to do it.
    """

    def __init__(self) -> None:
        self._entities: defaultdict[int, _Entity] = defaultdict(_Entity)
        self._players: dict[int, int] = {}
        self._heroes: dict[int, int] = {}
        self._plays: list[tuple[int, int, int]] = []
        self._game_entity = 1
        self._dealing = True

    def add_game(self, entity: int, tags: Iterable[tuple[int, int]]) -> None:
        self._game_entity = entity
        self.update(entity, "", tags)

    def add_player(self, entity: int, player: int, tags: Iterable[tuple[int, int]]) -> None:
        self._players[player] = entity
        self.update(entity, "", tags)

    def create(self, entity: int, card_id: str, tags: Iterable[tuple[int, int]]) -> None:
        self.update(entity, card_id, tags)
        made = self._entities[entity]
        controller = made.tags.get(GameTag.CONTROLLER, 0)
        if made.tags.get(GameTag.CARDTYPE) == CardType.HERO:
            self._heroes.setdefault(controller, entity)
        elif self._dealing and made.tags.get(GameTag.ZONE) in (Zone.DECK, Zone.HAND):
            made.dealt_to = controller

    def update(self, entity: int, card_id: str, tags: Iterable[tuple[int, int]]) -> None:
        changed = self._entities[entity]
        changed.card_id = changed.card_id or card_id
        changed.tags.update(tags)

    def begin_block(self, entity: int, is_play: bool) -> None:
        self._dealing = False
        if is_play:
            player = self._entities[entity].tags.get(GameTag.CONTROLLER, 0)
            turns_of_both = self._entities[self._game_entity].tags.get(GameTag.TURN, 1)
            self._plays.append((player, (turns_of_both + 1) // 2, entity))

    def sides(self, game: str, date: str, log: Log) -> Iterator[Side]:
        plays, used = defaultdict(list), set()
        for player, turn, entity in self._plays:
            played = self._entities[entity]
            if not played.card_id:
                log.skipped["Card never revealed"] += 1
            elif isinstance(find_card("", played.card_id), Extra):
                plays[player].append((str(turn), "", played.card_id))  # it marks a turn taken
            elif played.dealt_to != player:
                log.skipped["Card made or stolen during the game"] += 1
            elif entity in used:
                log.skipped["Card used again"] += 1
            else:
                plays[player].append((str(turn), "", played.card_id))
                used.add(entity)
        recorder = self._recorder()
        for player, entity in self._players.items():
            state = self._entities[entity].tags.get(GameTag.PLAYSTATE, 0)
            yield Side(
                game,
                f"player {player}" if recorder is None else ME if player == recorder else OPPONENT,
                self._class_of(player),
                plays[player],
                result=_RESULTS.get(state, ""),
                date=date,
            )

    def _class_of(self, player: int) -> str:
        hero = self._entities[self._heroes.get(player, -1)]
        return find_class(hero.card_id) or _CLASSES.get(hero.tags.get(GameTag.CLASS, 0), "")

    def _recorder(self) -> int | None:
        """The client is shown its own hand, so it knows more of its own unplayed cards."""
        played = {entity for _, _, entity in self._plays}
        known = dict.fromkeys(self._players, 0)
        for number, entity in self._entities.items():
            if entity.dealt_to in known and entity.card_id and number not in played:
                known[entity.dealt_to] += 1
        return max(known, key=known.__getitem__) if len(set(known.values())) > 1 else None
