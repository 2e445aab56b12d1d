"""Random turns: against the twin, the fast path, and a search that prunes nothing."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.board import board_odds, end_turn, legal_actions, play, read_scenario, solve_turn
from engine.board.cards.definition import Kind
from engine.board.cards.library import entries, find, questions, related, table
from engine.board.odds import summarise
from engine.board.rules.conversion import position_of
from engine.board.rules.game import Game
from engine.board.rules.moves import END_TURN
from engine.board.rules.position import THEIRS
from engine.board.rules.resolution import Effort, sample, started
from engine.board.search.fast_path import packed_form
from engine.board.search.fixed_lines import FixedLines
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.search.pruning.bounds import Bounds
from engine.board.search.pruning.options import options
from tests.engine.board import turn_twin
from tests.engine.board.scenarios import random_scenario

GOALS = ("lethal", "clear", "clear_or_lethal")
KEYWORDS = ("taunt", "shield", "stealth", "elusive", "poisonous", "lifesteal", "reborn", "rush")
POOLS = ("enemies", "enemy_minions", "all_minions", "all_characters")


def plain_minion(random):
    minion = {"attack": random.randint(0, 4), "health": random.randint(1, 4)}
    minion |= {keyword: random.random() < 0.15 for keyword in KEYWORDS}
    minion |= {keyword: random.random() < 0.04 for keyword in ("immune", "dormant")}
    return minion | {"attacks": random.choice([0, 1, 1, 1, 2])}


def twin_turn(random):
    def side(most):
        minions = [plain_minion(random) for _ in range(random.randint(1, most))]
        if random.random() < 0.5:
            minions[0] |= {"abilities": random.choice(turn_twin.ABILITIES), "reborn": False}
        return {"hero": random.randint(2, 8), "armor": random.choice([0, 0, 1]), "minions": minions}

    def card():
        pool, damage = random.choice(POOLS), random.randint(1, 3)
        effect = random.choice(
            [
                {"op": "target", "damage": damage},
                {"op": "area", "damage": damage, "pool": pool},
                {"op": "split", "n": 2, "pool": pool},
                {"op": "volley", "n": 1, "damage": damage, "pool": pool},
                {"op": "destroy", "keep": 1, "pool": "all_minions"},
            ]
        )
        return effect | {"cost": random.randint(1, 3), "spell": random.random() < 0.8}

    weapon = {"weapon": {"attack": 2, "durability": 1}} if random.random() < 0.3 else {}
    return {
        "enemy": side(3),
        "friendly": side(2) | weapon,
        "hand": [card(), card()],
        "mana": random.randint(2, 6),
        "spell_damage": random.choice([0, 0, 1]),
    }


@pytest.mark.parametrize("seed", range(80))
def test_the_search_agrees_with_the_twin(seed):
    data, goal = twin_turn(Random(seed)), GOALS[seed % 3]
    turn = solve_turn(read_scenario(data), goal)
    assert turn.exact
    assert turn.chance == pytest.approx(float(turn_twin.best_chance(data, goal)))


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_path_agrees_with_the_general_rules(seed):
    scenario = read_scenario(random_scenario(Random(seed), rewinds=0.1))
    assert packed_form(scenario)
    fast = board_odds(scenario)
    general = summarise(scenario, FixedLines(scenario, scenario.cards).solve(scenario.cards))
    assert (general.clear, general.lethal) == pytest.approx((fast.clear, fast.lethal))
    if not any(card.rewind for card in scenario.cards):
        for name, health in fast.health.items():
            assert general.health[name] == pytest.approx(health), name


@cache
def real_cards(with_random_minions):
    """Every written card, and one read by each different script."""
    read = {repr((row.read, row.keywords)): name for name, row in table().items() if row.read}
    cards = map(find, sorted({*entries(), *list(read.values())[::3]}))
    return [
        card
        for card in cards
        if with_random_minions or not any("random_minion" in each.words for each in related(card))
    ]


def real_turn(random, cards, minions, with_random_minions=False):
    pool = real_cards(with_random_minions)

    def any_of(*kinds):
        while (card := random.choice(pool)).kind not in kinds:
            pass
        return card

    def answers(card):
        return {key: random.randint(0, min(questions()[key].most, 3)) for key in card.questions}

    def minion():
        fields = plain_minion(random) | {"dormant": False}
        if random.random() < 0.5:
            while not (card := any_of(Kind.MINION)).abilities:
                pass
            fields |= {"abilities": card.name, "answers": answers(card)}
        return fields

    def side():
        row = [minion() for _ in range(random.randint(0, minions))]
        return {"hero": random.randint(2, 12), "armor": random.choice([0, 0, 3]), "minions": row}

    hand = [any_of(Kind.SPELL, Kind.MINION, Kind.WEAPON, Kind.LOCATION) for _ in range(cards)]
    gear = {"weapon": {"name": any_of(Kind.WEAPON).name, "attack": 2, "durability": 1}}
    gear = random.choice([{}, {}, gear, {"power": any_of(Kind.POWER).name}])
    return read_scenario(
        {
            "enemy": side(),
            "friendly": side() | gear,
            "hand": [
                {"play": card.name, "cost": random.randint(1, 3), "answers": answers(card)}
                for card in hand
            ],
            "mana": random.randint(2, 2 * cards + 1),
        }
    )


class TooLarge(Exception):
    """For a search that prunes nothing."""


def unpruned(start, goal):
    def met(scenario):
        lethal = scenario.enemy.hero.health <= 0
        clear = all(minion.dormant for minion in scenario.enemy.minions)
        reached = {"lethal": lethal, "clear": clear, "clear_or_lethal": clear or lethal}[goal]
        return reached and scenario.friendly.hero.health > 0

    @cache
    def value(scenario):
        if value.cache_info().misses > 150:
            raise TooLarge
        chances = [sum(p for end, p in end_turn(scenario).items() if met(end))]
        for action in legal_actions(scenario):
            if max(chances) < 1 - 1e-12 and not any(answer for _, answer in action.answers):
                ends = play(scenario, action)
                assert sum(ends.values()) == pytest.approx(1)
                mean = sum(p * value(end) for end, p in ends.items())
                if action.source[0] == "h" and scenario.held[int(action.source[1:])].rewind:
                    mean = sum(p * max(value(end), mean) for end, p in ends.items())
                chances.append(mean)
        return max(chances)

    return value(start)


@pytest.mark.parametrize("seed", range(60))
def test_pruning_never_changes_a_value(seed):
    random, goal, chance = Random(seed), GOALS[seed % 3], None
    while chance is None:
        with suppress(TooLarge):
            chance = unpruned(scenario := real_turn(random, cards=2, minions=2), goal)
    turn = solve_turn(scenario, goal)
    assert (turn.exact, turn.chance) == (True, pytest.approx(chance))


@pytest.mark.parametrize("first_seed", range(0, 150, 30))
def test_no_line_does_more_than_the_bounds_allow(first_seed):
    """Random lines show what can be done, which no earlier position may have called hopeless."""
    reached = 0
    for seed in range(first_seed, first_seed + 30):
        for wish, slack in slacks_on_the_way(Random(seed)):
            assert slack >= 0, (seed, wish)
            reached += not wish.lethal
    assert reached > 100


def slacks_on_the_way(random):
    """For each position of some lines: what the line achieved, and the slack that it had."""
    scenario = real_turn(random, cards=4, minions=3, with_random_minions=True)
    sturdy = replace(scenario.enemy, hero=replace(scenario.enemy.hero, health=500, armor=0))
    start = position_of(replace(scenario, enemy=sturdy), follow=scenario.units)
    outlook = Outlook(start)
    victims = [body.tag for body in start.theirs]
    wishes = [Wish(clear=True), *(Wish(victim=tag) for tag in victims)]
    bounds = {wish: Bounds(start, wish, outlook) for wish in (*wishes, Wish(lethal=True))}
    for _ in range(5):
        line = [start]
        while (
            len(line) < 12 and not line[-1].over and (moves := [*options(Game(line[-1]), outlook)])
        ):
            aggressive = [move for move in moves if move.target in (THEIRS, -1)]
            move = random.choice(random.choice([moves, aggressive or moves]))
            line.append(sample(started(line[-1], move), random, Effort()))
        end = line[-1] if line[-1].over else sample(started(line[-1], END_TURN), random, Effort())
        left = end.enemy_hero.health + end.enemy_hero.armor
        for position in (each for each in line if not each.over):
            yield Wish(lethal=True), bounds[Wish(lethal=True)].slack(position) + left
            yield from ((wish, bounds[wish].slack(position)) for wish in wishes if wish.met(end))
