"""The page's account of its own method."""

METHOD = """
**Two chances.** *Played later* is the chance that they play the card on any later turn of
this game. *In the deck* is the chance that it is in their list, drawn or not. Most games end with
half the deck unplayed, so the first is far lower than the second.

**What to enter.** Every card that they play from their deck, since a card that has not shown by now
is a clue too. Leave out cards that you saw being generated. Enter a card again for its second copy.

**The method.** Each class's games are sorted into kinds of deck by the cards that they play
together, with recent games counting for more. The cards that you have seen, and those that you
would have seen by now, give each kind a chance. Every figure is an average over the kinds, and
*played later* is then corrected by how well it did on games held back from it.

**Deck lists** add kinds of their own, weighted by their games. A list says what a deck holds; when
each card comes out is taken from its cost. They count for most where replays are few, or where the
opponent plays a card that no replay has.

**Their hand** is a draw from the cards that they have not shown, in which a card that they could
have played and did not is less likely. A board clear is any card whose text removes all your
minions or deals each more than 1, so whether it clears your board is for the board page to say.

**Card pairs and triples** are the methods of Elie Bursztein's article, *Predicting a Hearthstone
opponent's deck using machine learning* (2014). They count how often each pair or triple of cards is
played in one game, and add up the counts for the cards seen: the *pair score* in the table. The
Backtest tab compares both with Oddsmith.

**Limits.** Oddsmith knows only the cards in your library, and nothing of the board.
Costs are today's. The Coin, hero powers, tokens and other classes' cards are left out. It reads
finished games and what you type, and never attaches to a running game.
"""
