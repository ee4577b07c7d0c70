"""The rules of Three Card Poker."""

from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING

from cardpit.core.cards import RANK_NAMES, Cards
from cardpit.core.odds import Prize, show_odds
from cardpit.core.pay_table import PayTable
from cardpit.games.game import Game
from cardpit.games.parts import (
    EVENS,
    LOSES,
    PUSHES,
    Choice,
    Facet,
    Ints,
    Layout,
    Payment,
    Posted,
    Pot,
    Wager,
)
from cardpit.games.registry import register
from cardpit.games.side_bets import explain_side_bets, posted_side_bets, side_wagers
from cardpit.games.three_card import hands
from cardpit.games.three_card.hands import CATEGORIES, HIGH_CARD, PAIR, STRAIGHT_FLUSH, strength
from cardpit.games.three_card.house_rules import ThreeCardRules
from cardpit.games.three_card.side_bet_rows import BET_CARDS
from cardpit.games.three_card.six_cards import BY_COLOUR, BY_RANKS, BY_SUIT, COLOUR_HANDS, HANDS

PLAY, FOLD = Choice("play", extra=1, aliases=("raise",)), Choice("fold", folds=True)

MINI_ROYAL = STRAIGHT_FLUSH + 1  # a kind of its own, but only to a pay table that names it

NOT_QUALIFIED, DEALER_WINS, TIE, PLAYER_WINS, UNQUALIFIED_UNBEATEN = range(5)


def _qualifies(qualifier: int | None, dealer: Ints) -> Ints:
    return dealer >= hands.strength_of(HIGH_CARD, qualifier or 0)


@cache  # tables that differ only in what they pay then share one count of the deals
def _showdown(qualifier: int | None, must_beat: bool) -> Facet:
    def outcome(hand: Ints, dealer: Ints) -> Ints:
        qualifies = _qualifies(qualifier, dealer)
        contest = qualifies * (TIE + (hand > dealer) - (hand < dealer))
        return contest + must_beat * UNQUALIFIED_UNBEATEN * (1 - qualifies) * (hand <= dealer)

    return Facet("showdown", strength, strength, outcome, outcomes=4 + must_beat)


@register
class ThreeCardPoker(ThreeCardRules, Game):
    """Three Card Poker under the given house rules: `ThreeCardPoker(pair_plus="40-30-6-3-1")`.

    >>> print(ThreeCardPoker(pair_plus="40-30-6-3-1").settle({"pair-plus": 5}, "Jh 8h 5h"))
    pair-plus +15: Flush: Pair Plus pays 3 to 1
    """

    name = "three-card"
    title = "Three Card Poker"
    aliases = ("3cp", "tcp", "3-card", "3-card-poker", "tri-card-poker")
    other_lines = ("play", "ante-bonus", "fold")
    blurb = "Your three cards against the dealer's, with bonuses for good hands."
    showcase = "Qd Kd Ad"
    suits_tested = True

    if TYPE_CHECKING:  # a rule is given in any spelling, not only as the type that it is kept in

        def __init__(self, /, **rules: object) -> None: ...

    @cached_property
    def layout(self) -> Layout:
        return Layout(decks=1, hand=3, later=3, shared=False, face_up=self.face_up)

    def spots(self) -> list[Wager]:
        showdown = _showdown(self.qualifier, self.unqualified == "must-beat")
        either = ("ante", "pair-plus")
        return [
            Wager(
                "ante",
                "Ante",
                self._settle_ante,
                (showdown,),
                ("ante_bonus",),
                cover=int(PLAY.extra),
            ),
            Wager(
                "pair-plus",
                "Pair Plus",
                self._settle_pair_plus,
                rules=("pair_plus",),
                needs=("ante",) if self.ante_required else (),
                aliases=("pp", "pairs-plus"),
            ),
            Wager(
                "six-card-bonus",
                "6 Card Bonus",
                self._settle_six_card_bonus,
                (BY_RANKS, BY_SUIT),
                ("six_card_bonus",),
                needs=either,
                offered=self.six_card_bonus is not None,
                aliases=("six-card", "6-card", "6cb"),
            ),
            Wager(
                "prime",
                "Prime",
                self._settle_prime,
                (BY_COLOUR,),
                ("prime",),
                needs=either,
                offered=self.prime is not None,
            ),
            Pot(
                "pot",
                "Pot",
                rules=("table_pot",),
                needs=either,
                amount=self.table_pot,
                offered=self.table_pot is not None,
                aliases=("table-pot",),
            ),
            *side_wagers(self.side_bets, BET_CARDS, either),
        ]

    def kind(self, hand: Cards) -> int:
        held = strength(hand)
        return MINI_ROYAL if held == hands.MINI_ROYAL_STRENGTH else hands.category(held)

    def standing(self, hand: Cards) -> int:
        return strength(hand)

    def choices(self, kind: int) -> tuple[Choice, ...]:
        return PLAY, FOLD

    @property
    def has_qualifier(self) -> bool:
        """Even the weakest hand, 5-3-2, is five high."""
        return self.qualifier is not None and self.qualifier > 5

    def qualifies(self, later: Cards) -> bool:
        return bool(_qualifies(self.qualifier, strength(later)))

    def timeout_choice(self, kind: int) -> Choice:
        return PLAY if kind >= PAIR else FOLD

    def _settle_ante(self, kind: int, choice: str, showdown: int) -> list[Payment]:
        if choice == "fold":
            return [Payment("ante", LOSES, "Fold", "Folded: Ante loses")]
        if showdown == NOT_QUALIFIED:
            ante, play = EVENS, PUSHES
            label, result = "Dealer does not qualify", "Ante wins, Play is returned"
        elif showdown == UNQUALIFIED_UNBEATEN:
            ante, play = PUSHES, PUSHES
            label = "Dealer does not qualify, but is not beaten"
            result = "Ante and Play are returned"
        elif showdown == PLAYER_WINS or (showdown == TIE and self.ties == "player"):
            ante, play = EVENS, EVENS
            label = "Tie goes to the player" if showdown == TIE else "Player has the better hand"
            result = "Ante and Play win"
        elif showdown == DEALER_WINS or self.ties == "dealer":
            ante, play = LOSES, LOSES
            label = "Tie goes to the dealer" if showdown == TIE else "Dealer has the better hand"
            result = "Ante and Play lose"
        else:
            ante, play = PUSHES, PUSHES
            label, result = "Hands tie", "Ante and Play are returned"
        reason = f"{label}: {result}"
        payments = [
            Payment("ante", ante, label, reason),
            Payment("play", play, label, reason, further=True),
        ]
        # The bonus looks at the player's hand alone, so it is paid even when the dealer wins.
        row = self._row(self.ante_bonus, kind)
        if self.ante_bonus and (odds := self.ante_bonus.get(row, PUSHES)) > 0:
            hand = row.capitalize()
            reason = f"{hand}: the Ante Bonus pays {show_odds(odds)}"
            payments.append(Payment("ante-bonus", odds, hand, reason, on="ante"))
        return payments

    def _settle_pair_plus(self, kind: int, choice: str | None) -> list[Payment]:
        if choice == "fold" and self.fold_forfeits_pair_plus:
            return [Payment("pair-plus", LOSES, "Fold", "Folded: Pair Plus is forfeited")]
        hand = self._row(self.pair_plus, kind)
        return self._side_bet("pair-plus", self.pair_plus, hand, "less than a pair")

    def _settle_six_card_bonus(
        self, kind: int, choice: str | None, by_ranks: int, by_suit: int
    ) -> list[Payment]:
        hand = HANDS[max(by_ranks, by_suit)]
        return self._side_bet(
            "six-card-bonus", self.six_card_bonus, hand, "less than three of a kind"
        )

    def _settle_prime(self, kind: int, choice: str | None, colours: int) -> list[Payment]:
        return self._side_bet("prime", self.prime, COLOUR_HANDS[colours], "mixed colours")

    def _row(self, pays: PayTable | None, kind: int) -> str:
        royal = kind == MINI_ROYAL and "mini royal" in (pays or ())
        return "mini royal" if royal else self.kind_name(kind)

    def _side_bet(self, wager: str, pays: PayTable | None, hand: str, miss: str) -> list[Payment]:
        odds: Fraction = pays.get(hand, LOSES) if pays else LOSES
        label = (hand if hand in (pays or ()) else miss).capitalize()
        result = Prize(odds).verb
        return [Payment(wager, odds, label, f"{label}: {self.title_of(wager)} {result}")]

    # The game in words.

    def kind_name(self, kind: int) -> str:
        return CATEGORIES[min(kind, STRAIGHT_FLUSH)]

    def describe(self, hand: Cards) -> str:
        return hands.describe(hand)

    def describe_later(self, hand: Cards, later: Cards) -> str:
        return self.describe(later) + ("" if self.qualifies(later) else ", not qualified")

    def threshold_name(self, hand: Cards) -> str:
        suited = len({card.suit for card in hand}) == 1
        return hands.ranks(hand) + (" suited" if suited else "")

    def pay_tables(self) -> list[Posted]:
        tables = [
            ("Pair Plus", "pair-plus", self.pair_plus),
            ("Ante Bonus", "ante", self.ante_bonus),
            ("6 Card Bonus", "six-card-bonus", self.six_card_bonus),
            ("Prime", "prime", self.prime),
        ]
        posted = [Posted(title, wager, rows) for title, wager, rows in tables if rows]
        return posted + posted_side_bets(self.side_bets)

    def notice(self) -> str:
        if self.qualifier is None:
            return "Dealer always qualifies"
        return f"Dealer qualifies with {RANK_NAMES[self.qualifier]} high or better"

    def how_to_play(self) -> list[str]:
        bets = (
            "the Ante, and Pair Plus if you like"
            if self.ante_required
            else "the Ante, Pair Plus or both"
        )
        lost = "the Ante and any Pair Plus" if self.fold_forfeits_pair_plus else "the Ante"
        tie = "a tie returns both" if self.ties == "push" else f"the {self.ties} wins ties"
        unqualified = (
            "your Ante wins and your Play bet is returned"
            if self.unqualified == "ante-wins"
            else "your Play bet is returned, and your Ante wins if your hand is better and is "
            "otherwise returned"
        )
        steps = [
            f"Bet {bets}. You and the dealer get three cards each.",
            self.face_up
            and "The dealer's first card is face up, for you to see before you choose.",
            f"Hands, best first: {', '.join(reversed(CATEGORIES))}. "
            "Within a category the highest card wins, then the next; a pair counts before its "
            "odd card. A-2-3 is the lowest straight, and suits never break a tie.",
            f"With an Ante, either Play, a further bet equal to it, or Fold, which loses {lost}.",
            self.qualifier and f"{self.notice()}. If not, {unqualified}.",
            "Against a dealer who qualifies, the better hand wins Ante and Play at 1 to 1, "
            f"and {tie}.",
            "Pair Plus pays on a pair or better, whatever the dealer holds.",
            self.ante_bonus
            and "The Ante Bonus pays on a played straight or better, even if the dealer wins.",
            self.six_card_bonus
            and "The 6 Card Bonus pays on the best five-card poker hand among your cards and the "
            "dealer's, even after a fold.",
            self.prime
            and "Prime pays if your cards are all one colour, and more if the dealer's match them, "
            "even after a fold.",
            self.table_pot
            and f"Each seat may put {self.table_pot} in the pot. The best hand among them "
            "takes it, even if it folds.",
            *explain_side_bets(self.side_bets, BET_CARDS, folds=True),
            *self.limits_in_words(),
        ]
        return [step for step in steps if isinstance(step, str)]
