"""A game that favours a suit or an order of cards is refused, since its edge would be wrong."""

from dataclasses import replace
from fractions import Fraction

import pytest

from cardpit import IllegalError, RedDog, ThreeCardPoker, odds
from cardpit.authoring import EVENS, LOSES, Facet, Payment, Wager
from cardpit.games.registry import games
from cardpit.games.rules_file import presets
from cardpit.games.symmetry import check_symmetry
from cardpit_top_card import TopCard

SPADE = Facet("spade", lambda hand: hand[0].suit == 3, lambda later: 0, lambda a, b: a + b, 2)
RED = Facet("red", lambda hand: 0, lambda later: later[0].red, lambda a, b: a + b, 2)


def variant(suits_matter, facet=None, cards=1, **members):
    def settle(kind, choice, hit):
        return [Payment("bet", EVENS if hit else LOSES, str(hit), "")]

    if facet:
        members["spots"] = lambda self: [Wager("bet", "Bet", settle, (facet,))]
    layout = replace(TopCard().layout, suits_matter=suits_matter, hand=cards, later=cards)
    members |= {"layout": property(lambda self: layout), "__module__": __name__}
    return type("Variant", (TopCard,), members)


@pytest.mark.parametrize("suits_matter", [True, False])
@pytest.mark.parametrize("member", ["kind", "standing"])
@pytest.mark.parametrize("favoured", ["2c", "Ah", "As", "7d 7h"])
def test_one_favoured_card_is_enough(suits_matter, member, favoured):
    game_class = variant(
        suits_matter, **{member: lambda self, hand: int(repr(hand[0]) in favoured)}
    )
    with pytest.raises(IllegalError, match=f"favours a suit.* its {member} tells"):
        game_class()


@pytest.mark.parametrize(("facet", "edge"), [(SPADE, Fraction(1, 2)), (RED, 0)])
def test_a_facet_may_favour_a_suit_only_where_suits_matter(facet, edge):
    assert odds(variant(True, facet)()).house_edge == edge
    with pytest.raises(IllegalError, match=f"facet '{facet.name}'.*says that suits do not matter"):
        variant(False, facet)()


def first_is_higher(cards):
    return int(cards[0].rank > cards[1].rank)


def highest(cards):
    return max(cards).rank


def in_one_order(cards):
    return int([card.rank for card in cards] == [13, 14, 12])


def war_on(cards, member, reader, suits_matter=True):
    """A game in which only this member is anything but the highest rank."""
    readers = dict.fromkeys(["kind", "standing", "of_hand", "of_later", "qualifies"], highest)
    readers[member] = reader
    facet = Facet("f", readers.pop("of_hand"), readers.pop("of_later"), lambda a, b: 1 * (a > b), 2)
    members = {name: staticmethod(read) for name, read in readers.items()}
    return variant(suits_matter, facet, cards, has_qualifier=property(lambda self: True), **members)


@pytest.mark.parametrize("suits_matter", [True, False])
@pytest.mark.parametrize("member", ["kind", "standing", "of_hand", "of_later", "qualifies"])
def test_no_function_of_the_cards_may_look_at_their_order(suits_matter, member):
    named = "facet 'f'" if member.startswith("of_") else member
    with pytest.raises(IllegalError, match=f"order of the cards.* its {named} tells 2c 3c from 3c"):
        war_on(2, member, first_is_higher, suits_matter)()
    war_on(2, member, lambda cards: first_is_higher(sorted(cards)), suits_matter)()


@pytest.mark.parametrize(
    ("cards", "reader"), [(3, in_one_order), (4, first_is_higher), (5, lambda c: c[2].rank)]
)
def test_the_order_of_larger_hands(cards, reader):
    with pytest.raises(IllegalError, match="order of the cards"):
        war_on(cards, "kind", reader)()


def test_each_set_of_rules_is_checked():
    game_class = variant(True, kind=lambda self, hand: hand[0].suit if self.decks == 2 else 0)
    with pytest.raises(IllegalError, match="favours a suit"):
        game_class().with_rules(decks=2)


def test_a_subclass_of_a_built_in_game_is_checked():
    class Flushes(RedDog):
        def kind(self, hand):
            return int(hand[0].suit == hand[1].suit)

    class SpadesHigh(ThreeCardPoker):
        def standing(self, hand):
            return 4 * super().standing(hand) + max(hand).suit

    for game_class in (Flushes, SpadesHigh):
        with pytest.raises(IllegalError, match="favours a suit"):
            game_class()


@pytest.mark.slow
@pytest.mark.parametrize(
    "game_class", [game_class for game_class in games().values() if game_class.symmetry_tested]
)
def test_the_games_that_skip_the_check_pass_it(game_class):
    for preset in presets(game_class):
        check_symmetry(game_class.load(preset))
