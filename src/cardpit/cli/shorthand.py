"""The words that the bet prompt takes in place of an amount: all, max, half and x2."""

from collections.abc import Sequence
from fractions import Fraction

from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets, amounts_by_wager, find_wager, most_bet, read_bet_words
from cardpit.games.game import Game

DOUBLE = ("x2", "2x", "double")
SHORTHAND = ("all", "max", "half", *DOUBLE)


def read_typed_bets(game: Game, words: Sequence[str], chips: Chips, last: Bets) -> Bets:
    """Read the bets of a player who has `chips`, and whose `last` bets were these.

    A word never goes past its wager's limits, and `all` leaves enough for the other bets and for
    any that must be covered, such as Play.

    >>> from cardpit import ThreeCardPoker
    >>> game, last = ThreeCardPoker(), {"ante": Chips(10), "pair-plus": Chips(300)}
    >>> read_typed_bets(game, ["all", "20"], Chips(100), last)
    {'ante': Chips('40'), 'pair-plus': Chips('20')}
    >>> read_typed_bets(game, ["x2"], Chips(1000), last)
    {'ante': Chips('20'), 'pair-plus': Chips('500')}
    """
    if len(words) == 1 and words[0] in DOUBLE and last:
        words = [f"{name}=x2" for name in last]
    typed = [
        (find_wager(game, name), amount)
        for name, amount in amounts_by_wager(game, words, in_order=True)
    ]
    # Until its turn comes, each word counts as the least bet, so that an earlier one leaves that.
    least = {wager.name: wager.amount or game.limits_of(wager.name)[0] for wager, _ in typed}
    bets = read_bet_words(
        game, [f"{w.name}={least[w.name] if said in SHORTHAND else said}" for w, said in typed]
    )
    for wager, said in typed:
        if said not in SHORTHAND or wager.amount:
            continue
        if said not in DOUBLE:
            wanted = most_bet(game, wager, bets, chips)
            if said == "half":
                wanted = min(wanted, chips * Fraction(1, 2))
        elif wager.name in last:
            wanted = last[wager.name] * 2
        else:
            raise IllegalError(f"There is no last bet on {wager.title} to double.")
        bets[wager.name] = max(least[wager.name], min(wanted, game.limits_of(wager.name)[1]))
    return bets
