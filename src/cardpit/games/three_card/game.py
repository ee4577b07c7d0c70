"""The rules of Three Card Poker."""

from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar

from cardpit.core.cards import Cards
from cardpit.core.odds import Prize, show_odds
from cardpit.core.pay_table import PayTable
from cardpit.core.ranks import RANK_NAMES
from cardpit.games.game import Game
from cardpit.games.parts import (
    EVENS,
    FOLDED,
    LOSES,
    PUSHES,
    Choice,
    Detail,
    Facet,
    Featured,
    Ints,
    Layout,
    Payment,
    Posted,
    Pot,
    Wager,
)
from cardpit.games.registry import register
from cardpit.games.side_bets import SideBet, side_wagers
from cardpit.games.three_card import hands
from cardpit.games.three_card.hands import (
    CATEGORIES,
    HIGH_CARD,
    MINI_ROYAL,
    PAIR,
    STRAIGHT_FLUSH,
    strength,
)
from cardpit.games.three_card.house_rules import ANTE_OR_PAIR_PLUS, ThreeCardRules
from cardpit.games.three_card.showdown import compared
from cardpit.games.three_card.side_bet_rows import (
    PAIR_PLUS_CARDS,
    PRIME_CARDS,
    SIX_CARD_BONUS_CARDS,
)

PLAY, FOLD = Choice("play", extra=1, aliases=("raise",)), Choice("fold", folds=True)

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


def _rows(table: PayTable | None) -> tuple[tuple[str, Prize], ...]:
    return tuple((hand, Prize(odds)) for hand, odds in (table or {}).items())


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
    featured = (
        Featured("progressive", "Progressive", "A side bet on a growing jackpot."),
        Featured("face-up", "Face Up", "See one of the dealer's cards first."),
        Featured("million-dollar", "Million Dollar", "A side bet on all six cards."),
    )
    symmetry_tested = True
    common_tables: ClassVar = {
        "pair_plus": (
            "40-30-6-3-1",
            "40-30-6-4-1",
            "40-30-5-4-1",
            "40-25-6-4-1",
            "50-40-30-6-3-1",
        ),
        "ante_bonus": ("5-4-1", "5-3-1", "4-3-1"),
        "six_card_bonus": ("1000-200-50-25-20-10-5", "1000-200-100-20-15-10-7"),
        "prime": ("4-3",),
    }
    glossary: ClassVar = {
        "Ante": "The Ante is the main bet: your three cards against the dealer's.",
        "Ante Bonus": "The Ante Bonus is an extra prize for playing a straight or better.",
        "Pair Plus": "Pair Plus is a side bet that your three cards hold a pair or better.",
        "6 Card Bonus": "The 6 Card Bonus is a side bet on the best five of your cards and "
        "the dealer's.",
        "Prime": "Prime is a side bet that your cards are all red or all black.",
        "mini royal": "A mini royal is A-K-Q of one suit.",
        "six-card royal": "A six-card royal is 9-10-J-Q-K-A of one suit.",
    }
    threshold_help = (
        "To play is to bet as much again as your Ante. Otherwise fold. Compare the highest "
        "cards first: K-3-2 beats Q-7-2, which beats Q-6-5. A pair or better beats them all."
    )

    if TYPE_CHECKING:  # a rule is given in any spelling, not only as the type that it is kept in

        def __init__(self, /, **rules: object) -> None: ...

    @cached_property
    def layout(self) -> Layout:
        return Layout(decks=1, hand=3, later=3, shared=False, face_up=self.face_up)

    def spots(self) -> list[Wager]:
        showdown = _showdown(self.qualifier, self.unqualified == "must-beat")
        ante = Wager(
            "ante",
            "Ante",
            self._settle_ante,
            (showdown,),
            ("ante_bonus",),
            cover=int(PLAY.extra),
            detail=self._showdown_detail,
        )
        pot = Pot(
            "pot",
            "Pot",
            rules=("table_pot",),
            needs=ANTE_OR_PAIR_PLUS,
            amount=self.table_pot,
            offered=self.table_pot is not None,
            aliases=("table-pot",),
        )
        return [ante, *side_wagers(self._usual_side_bets), pot, *side_wagers(self.side_bets or ())]

    @cached_property
    def _usual_side_bets(self) -> list[SideBet]:
        """Those that have a house rule each."""
        return [
            SideBet(
                "pair-plus",
                "Pair Plus",
                PAIR_PLUS_CARDS,
                _rows(self.pair_plus),
                "pair_plus",
                needs=("ante",) if self.ante_required else (),
                forfeited=self.fold_forfeits_pair_plus,
                aliases=("pp", "pairs-plus"),
            ),
            SideBet(
                "six-card-bonus",
                "6 Card Bonus",
                SIX_CARD_BONUS_CARDS,
                _rows(self.six_card_bonus),
                "six_card_bonus",
                ANTE_OR_PAIR_PLUS,
                aliases=("six-card", "6-card", "6cb"),
            ),
            SideBet("prime", "Prime", PRIME_CARDS, _rows(self.prime), "prime", ANTE_OR_PAIR_PLUS),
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
            return [Payment("ante", LOSES, FOLDED, "Folded: Ante loses")]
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
        bonus = dict(self.ante_bonus or {})
        row = "mini royal" if kind == MINI_ROYAL and "mini royal" in bonus else self.kind_name(kind)
        if (odds := bonus.get(row, PUSHES)) > 0:
            hand = row.capitalize()
            reason = f"{hand}: the Ante Bonus pays {show_odds(odds)}"
            payments.append(Payment("ante-bonus", odds, hand, reason, on="ante"))
        return payments

    # The game in words.

    def kind_name(self, kind: int) -> str:
        return CATEGORIES[min(kind, STRAIGHT_FLUSH)]

    def _showdown_detail(self, hand: Cards, dealer: Cards, payment: Payment) -> Detail:
        if payment.label == FOLDED:
            return Detail()
        if self.qualifier is None or self.qualifies(dealer):
            return compared(hand, dealer)
        needs = f"The dealer needs {RANK_NAMES[self.qualifier]} high or better."
        if self.unqualified == "ante-wins":
            return Detail(needs)
        words, cards = compared(hand, dealer)
        return Detail(
            f"{needs} The Ante then wins only with the better hand. {words}".strip(), cards
        )

    def describe(self, hand: Cards) -> str:
        """A mini royal is named only at a table that pays for one."""
        if self.kind(hand) == MINI_ROYAL and any(
            row.startswith("mini royal") for table in self.pay_tables() for row in table.rows
        ):
            return "straight flush, a mini royal"
        return hands.describe(hand)

    def describe_later(self, hand: Cards, later: Cards) -> str:
        return self.describe(later) + ("" if self.qualifies(later) else ", not qualified")

    def threshold_name(self, hand: Cards) -> str:
        suited = len({card.suit for card in hand}) == 1
        return hands.ranks(hand) + (" suited" if suited else "")

    def pay_tables(self) -> list[Posted]:
        pair_plus, *others = super().pay_tables()
        bonus = [Posted("Ante Bonus", "ante", self.ante_bonus)] if self.ante_bonus else []
        return [pair_plus, *bonus, *others]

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
            else "your Play bet is returned. Your Ante wins if your hand is the better one, "
            "and otherwise it is returned too"
        )
        side_bets = [*self._usual_side_bets, *(self.side_bets or ())]
        steps = [
            f"Bet {bets}. You and the dealer get three cards each.",
            self.face_up
            and "The dealer's first card is face up, for you to see before you choose.",
            f"Hands, best first: {', '.join(reversed(CATEGORIES))}. "
            "If both hands are of one type, the highest card decides, then the next. With pairs, "
            "the higher pair wins, then the odd card. A-2-3 is the lowest straight. "
            "Suits never break a tie.",
            "If you bet the Ante, look at your cards and choose. To Play, bet as much again. "
            f"To Fold, give up {lost}.",
            self.qualifier and f"{self.notice()}. If not, {unqualified}.",
            "If the dealer qualifies, the better hand wins. Ante and Play each pay 1 to 1, "
            f"and {tie}.",
            self.ante_bonus
            and "Play a straight or better and you get the Ante Bonus, even if the dealer wins.",
            *(bet.explained(folds=True) for bet in side_bets if bet.pays),
            self.table_pot
            and f"Each player may put {self.table_pot} in the pot. Whoever has the best hand "
            "takes it, even after folding.",
            *self.limits_in_words(),
        ]
        return [step for step in steps if isinstance(step, str)]
