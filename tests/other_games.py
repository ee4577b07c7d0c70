"""Games that are odd in one way each, to show that nothing assumes the two real ones."""

from fractions import Fraction
from functools import cached_property, partial

from cardpit.authoring import (
    EVENS,
    LOSES,
    RANK_NAMES,
    Choice,
    Facet,
    Game,
    Layout,
    Payment,
    Wager,
    read_odds,
    read_whole,
    rule,
    spell_odds,
    switch,
)


def rank(cards):
    return cards[0].rank


HIGHER = Facet("higher", rank, rank, lambda hand, dealer: 1 * (hand > dealer), outcomes=2)


class ThreeWays(Game):
    """One card each and three choices. The further stake's line is not named for its choice."""

    name = "three-ways"
    title = "Three Ways"

    decks: int = rule("Decks", "Decks in the shoe.", 1, partial(read_whole, least=1, most=8), int)
    triple_pays: Fraction = rule("Triple", "Odds on a triple.", "1", read_odds, spell_odds)
    double_pays: Fraction = rule("Double", "Odds on a double.", "3:2", read_odds, spell_odds)
    any_triple: bool = switch("Any triple", "A triple may be made for less.", False)

    @cached_property
    def layout(self):
        return Layout(self.decks, hand=1, later=1, shared=False, suits_matter=False)

    def spots(self):
        return [Wager("bet", "Bet", self._settle, (HIGHER,), ("double_pays", "triple_pays"))]

    def kind(self, hand):
        return 0

    def standing(self, hand):
        return rank(hand)

    def choices(self, kind):
        return Choice("triple", 2, partial=self.any_triple), Choice("double", 1), Choice("stand")

    def _settle(self, kind, choice, higher):
        outcome = "Higher" if higher else "Not higher"
        payments = [Payment("bet", EVENS if higher else LOSES, outcome, outcome)]
        if choice != "stand":
            odds = self.triple_pays if choice == "triple" else self.double_pays
            backing = Payment("backing", odds if higher else LOSES, outcome, outcome, further=True)
            payments.append(backing)
        return payments

    def kind_name(self, kind):
        return "any card"

    def describe(self, hand):
        return RANK_NAMES[rank(hand)]

    def how_to_play(self):
        return ["Bet, see your card, and triple, double or stand. The higher card wins."]
