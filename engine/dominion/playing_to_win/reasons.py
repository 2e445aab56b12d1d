"""Why a buy is best, and how a game ended, in a player's words.

The choice is made by the playouts. These are the facts about the table that bear on it.
"""

from collections.abc import Mapping
from math import hypot

from engine.dominion.cards import (
    COST,
    HAND_SIZE,
    SMITHY_DRAWS,
    Card,
    counted_cards,
    plural,
    points_added,
)
from engine.dominion.game import Game, Result
from engine.dominion.playing_to_win.chances import Chance

_VICTORY = (Card.PROVINCE, Card.DUCHY, Card.DUKE, Card.ESTATE)


def named(card: str | None) -> str:
    """`a Duchy`, `an Estate` or `nothing`."""
    if card is None:
        return "nothing"
    return f"{'an' if card.startswith(('E', 'O')) else 'a'} {card}"


def how_it_ended(game: Game) -> str:
    if not game.left[Card.PROVINCE]:
        ending = "The Provinces are gone."
    else:
        piles = [plural(card) for card, left in game.left.items() if not left]
        others = [f"{game.other_empty_piles} more"] if game.other_empty_piles else []
        ending = f"{game.empty_piles} piles are empty" + (
            f": {', '.join(piles + others)}." if piles else "."
        )
    if game.lead:
        return ending
    turns = {
        Result.WIN: "you had fewer turns",
        Result.TIE: "so are the turns",
        Result.LOSS: "they had fewer turns",
    }
    return f"{ending} The scores are equal, and {turns[game.result or Result.TIE]}."


def why_buy(game: Game, chances: Mapping[Card | None, Chance]) -> str:
    """`chances` are best first."""
    best, *rest = chances
    after = game.after_buying(best)
    if after.is_over and after.result is Result.WIN:
        return f"It ends the game, and you win by {after.lead}."
    if after.result is Result.WIN:
        return "Nothing left in the supply can catch you."
    if all(game.after_buying(card).result is Result.LOSS for card in chances):
        return "Everything left in the supply would not catch them."
    if after.is_over:
        return "It ends the game in a tie, and playing on won no simulated game."
    traps = (_trap(game, card, after) for card in game.options() if card and card != best)
    fact = next(filter(None, traps), None) or _what_it_does(game, best)
    return f"{fact} {_against(chances, best, rest[0])}" if rest else fact


def _trap(game: Game, card: Card, after_best: Game) -> str | None:
    """What is wrong with `card`, if it ends the game without a win or lets the rival end it."""
    after = game.after_buying(card)
    if after.is_over:
        if after.lead:
            return f"The last {card} would lose by {-after.lead}."
        if after.result is Result.TIE:
            return f"The last {card} would only tie."
        return (
            f"The last {card} would level the score, and you would lose for having had more turns."
        )
    ending = _winning_end(after)
    if card in _VICTORY and ending and not _winning_end(after_best):
        lead = after.after_buying(ending).lead
        last = "one" if ending is card else ending
        return f"After {named(card)}, they would win by {-lead} with the last {last}."
    return None


def _winning_end(game: Game) -> Card | None:
    """The cheapest card with which the rival, whose turn it is, would end the game and win."""
    last = sorted((card for card, left in game.left.items() if left == 1), key=COST.__getitem__)
    ends = ((card, game.after_buying(card)) for card in last)
    return next((card for card, after in ends if after.is_over and after.lead < 0), None)


def _what_it_does(game: Game, card: Card | None) -> str:
    if card is None:
        return "Anything that you can afford would only get in the way."
    left = game.left[card] - 1
    if card in _VICTORY:
        adds = points_added(card, game.mine)
        scores = f"It scores {adds}"
        if card is Card.DUKE:
            scores += f" with your {counted_cards(game.mine[Card.DUCHY], Card.DUCHY)}"
        elif card is Card.DUCHY and game.mine[Card.DUKE]:
            scores += f" with your {counted_cards(game.mine[Card.DUKE], Card.DUKE)}"
        if (denied := points_added(card, game.theirs)) > adds:
            scores += f", would score {denied} for them,"
        pile = f"leaves {counted_cards(left, card)}" if left else f"is the last {card}"
        return f"{scores} and {pile}."
    if card is Card.CURSE:
        return f"It brings the end nearer, and leaves {counted_cards(left, card)}."
    if card is Card.SMITHY:
        return (
            f"Its three cards add about {SMITHY_DRAWS * game.my_coins_a_card:.1f} coins to a hand."
        )
    now, then = (HAND_SIZE * each.my_coins_a_card for each in (game, game.after_buying(card)))
    if then > now:
        return f"It lifts your average hand from {now:.1f} to {then:.1f} coins."
    return f"It keeps your average hand near {then:.1f} coins."


def _against(chances: Mapping[Card | None, Chance], best: Card | None, second: Card | None) -> str:
    other = named(second) if second else "buying nothing"
    if chances[best].win - chances[second].win <= hypot(
        chances[best].margin, chances[second].margin
    ):
        return f"{other[0].upper()}{other[1:]} is about as good."
    return f"Next best is {other}."
