"""The analysis's own table of choices, looked up one hand at a time."""

from cardpit.analysis.draws import faces_of
from cardpit.analysis.question import Question
from cardpit.analysis.tally import choice_table


def chooser(game, bets=None, **assumptions):
    """A function from a hand, and what is seen of the dealer's cards, to the choice or None."""
    table = choice_table(Question.read(game, bets, assumptions))
    clues, by_suit = table.clues, len(table.hands.deck) == 52

    def choose(hand, dealer=(), among=()):
        number, clue = table.hands.number(hand if by_suit else faces_of(game.layout, hand)), 0
        if not clues.blind:
            clue = clues.moved[table.swap_of[number], clues.number(dealer, among)]
        return table.choices[table.made[table.row_of[number], clue]][1]

    return choose
