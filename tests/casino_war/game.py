"""A cut-down Casino War: one card each, high card wins, and the house takes ties.

On seeing their card a player may stay, or yield and lose half the bet.
"""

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
    Posted,
    Wager,
    read_odds,
    read_whole,
    register,
    rule,
    show_odds,
    spell_odds,
)

LOWER, EQUAL, HIGHER = range(3)


def rank(cards):
    return cards[0].rank


def compare(hand, dealer):
    return EQUAL + (hand > dealer) - (hand < dealer)


HIGH_CARD = Facet("high card", rank, rank, compare, outcomes=3)


@register
class CasinoWar(Game):
    name = "casino-war"
    title = "Casino War"

    decks: int = rule("Decks", "Decks in the shoe.", 6, partial(read_whole, least=1, most=8), int)
    tie_pays: Fraction = rule("Tie pays", "Odds on the Tie bet.", "10", read_odds, spell_odds)

    @cached_property
    def layout(self):
        return Layout(self.decks, hand=1, later=1, shared=False, suits_matter=False)

    def spots(self):
        return [
            Wager("bet", "Bet", self._settle_bet, (HIGH_CARD,)),
            Wager("tie", "Tie", self._settle_tie, (HIGH_CARD,), ("tie_pays",), needs=("bet",)),
        ]

    def kind(self, hand):
        return 0  # no rule looks at a hand by itself

    def standing(self, hand):
        return rank(hand)

    def choices(self, kind):
        return Choice("stay"), Choice("yield", folds=True)

    def _settle_bet(self, kind, choice, card):
        if choice == "yield":
            return [Payment("bet", LOSES / 2, "Yield", "Yielded: half the bet is lost")]
        if card == HIGHER:
            return [Payment("bet", EVENS, "Higher", "Player has the higher card: Bet wins")]
        return [Payment("bet", LOSES, "Not higher", "Player's card is not higher: Bet loses")]

    def _settle_tie(self, kind, choice, card):
        if card == EQUAL:
            return [Payment("tie", self.tie_pays, "Tie", f"Tie pays {show_odds(self.tie_pays)}")]
        return [Payment("tie", LOSES, "No tie", "The cards differ: Tie loses")]

    def kind_name(self, kind):
        return "any card"

    def describe(self, hand):
        return RANK_NAMES[rank(hand)]

    def pay_tables(self):
        return [Posted("Tie", "tie", {"equal cards": self.tie_pays})]

    def how_to_play(self):
        return ["Bet, and see your card.", "Stay to beat the dealer's, or yield half the bet."]
