"""What casinos vary in Three Card Poker."""

import re
from typing import Literal

from cardpit.core.chips import Chips
from cardpit.core.errors import MalformedError
from cardpit.core.notation import name_cards
from cardpit.core.numbers import read_whole
from cardpit.core.pay_table import HandRows, PayTable
from cardpit.core.ranks import RANK_FACES, RANK_NAMES
from cardpit.core.text import plain, quote, slug
from cardpit.games.house_rules import HouseRules
from cardpit.games.rule_fields import hand_pays, one_of, read_stake, rule, spell_stake, switch
from cardpit.games.side_bet_rule import SideBets, side_bets_rule
from cardpit.games.three_card.hands import CATEGORIES, PAIR, STRAIGHT
from cardpit.games.three_card.side_bet_rows import BET_CARDS
from cardpit.games.three_card.six_cards import COLOUR_HANDS, HANDS

ANTE_OR_PAIR_PLUS = ("ante", "pair-plus")

Ties = Literal["push", "player", "dealer"]
Unqualified = Literal["ante-wins", "must-beat"]


def _read_face_up(value: object) -> int:
    words = {"true": 1, "yes": 1, "on": 1, "one": 1, "false": 0, "no": 0, "off": 0, "none": 0}
    return read_whole(words.get(slug(quote(value)), value), 0, 1)


def _read_qualifier(value: object) -> int:
    """Read `Q`, `queen-high` or `Queen high or better`."""
    try:
        rank = re.sub(r"[ -]?(high)?( or (better|higher|above)| ?\+)?$", "", plain(str(value)[:99]))
        (card,) = name_cards(rank.removesuffix(".0"), numbers=True)
    except ValueError:
        raise MalformedError(
            f"{quote(value)} is not a rank. Use 2 to 10, J, Q, K, A or none."
        ) from None
    return card.rank


class ThreeCardRules(HouseRules):
    pair_plus: PayTable = hand_pays(
        "Pair Plus",
        "Straight flush, three of a kind, straight, flush, pair. "
        "A sixth figure on top pays the mini royal.",
        HandRows(CATEGORIES[PAIR:][::-1], top="mini royal", standard="40-30-6-4-1"),
        example="40-30-6-3-1",
        optional=False,
    )
    ante_bonus: PayTable | None = hand_pays(
        "Ante Bonus",
        "Straight flush, three of a kind, straight; or none. "
        "A fourth figure on top pays the mini royal.",
        HandRows(CATEGORIES[STRAIGHT:][::-1], top="mini royal", standard="5-4-1", is_bonus=True),
        example="4-3-1",
        optional=True,
    )
    qualifier: int | None = rule(
        "Dealer qualifies with",
        "The high card that the dealer needs, if any.",
        "Q",
        _read_qualifier,
        RANK_FACES.__getitem__,
        optional=True,
        words=lambda rank: f"{RANK_NAMES[rank]} high or better" if rank else "any hand",
        enum=[*reversed(RANK_FACES.values()), "none"],
    )
    ties: Ties = one_of(
        "Ties",
        "Who wins when the hands tie. In a push, the bets are returned.",
        Ties,
        words=("a push", "the player wins", "the dealer wins"),
    )
    face_up: int = rule(
        "Dealer cards face up",
        "How many of the dealer's cards every seat sees before it chooses.",
        0,
        _read_face_up,
        int,
        words=("none", "one").__getitem__,
        type="integer",
        enum=[0, 1],
    )
    unqualified: Unqualified = one_of(
        "If the dealer does not qualify",
        "Whether the Ante must still beat the dealer's hand. If it fails to, it is returned.",
        Unqualified,
        words=("the Ante wins", "the Ante wins only with the better hand"),
    )
    fold_forfeits_pair_plus: bool = switch(
        "A fold forfeits Pair Plus", "Whether folding loses Pair Plus as well as the Ante.", True
    )
    ante_required: bool = switch("Ante required", "Whether Pair Plus needs an Ante.", False)
    table_pot: Chips | None = rule(
        "Table pot",
        "What each entrant puts in a pot for the best hand at the table, or none.",
        "none",
        read_stake,
        spell_stake,
        optional=True,
        examples=["5"],
    )
    six_card_bonus: PayTable | None = hand_pays(
        "6 Card Bonus",
        "Royal flush, straight flush, four of a kind, full house, flush, straight, "
        "three of a kind; or none.",
        HandRows(HANDS[1:][::-1]),
        example="1000-200-50-25-20-10-5",
        optional=True,
    )
    prime: PayTable | None = hand_pays(
        "Prime",
        "All six cards of one colour, the player's three of one colour; or none.",
        HandRows(COLOUR_HANDS[1:][::-1]),
        example="4-3",
        optional=True,
    )
    side_bets: SideBets | None = side_bets_rule(BET_CARDS, ANTE_OR_PAIR_PLUS, folds=True)
