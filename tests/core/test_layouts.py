"""However a pay table or a hand is laid out, the same value is read back."""

import json
import random
from fractions import Fraction

import pytest

from cardpit import RedDog, ThreeCardPoker
from cardpit.core.cards import DECK
from cardpit.core.notation import read_cards
from cardpit.core.ranks import RANK_FACES, RANK_LETTERS, RANK_NAMES, SUIT_NAMES, plural

TRIALS = 300
HANDS = {
    "pair_plus": ["mini royal", "straight flush", "three of a kind", "straight", "flush", "pair"],
    "ante_bonus": ["straight flush", "three of a kind", "straight"],
    "six_card_bonus": [
        *("royal flush", "straight flush", "four of a kind", "full house"),
        *("flush", "straight", "three of a kind"),
    ],
}
OTHER_NAMES = {
    "mini royal": ["royal flush", "mini-royal", "A-K-Q suited"],
    "three of a kind": ["trips", "3 of a kind", "three_of_a_kind"],
    "four of a kind": ["quads", "4-of-a-kind"],
    "pair": ["one pair"],
}
TITLES = ["", "", "Pay Table\n", "Golden Reef Casino\n\nHand\tPays\n", "Payouts: "]
LEADERS = ["\t", ": ", " ", " - ", " \u2013 ", " ..... ", "…", " = ", " pays ", " | ", "\n"]
BETWEEN = ["\n", "\r\n", "\n\n", ", ", "; ", " "]
RATIOS = ["{} to 1", "{:,} to 1", "{}:1", "{}/1", "{}-1", "{}-to-1"]


def falling(rng, count):
    return sorted(rng.sample([*range(1, 60), 100, 200, 500, 1000, 2500], count), reverse=True)


def said(rng, odds, style):
    if odds == 1 and rng.random() < 0.3:
        return rng.choice(["even", "Evens", "Even money"])
    return f"{odds + 1} for 1" if rng.random() < 0.1 else style.format(odds)


def pasted(rng, rows, titles, style):
    rows = rng.sample(rows, len(rows)) if rng.random() < 0.3 else rows
    leader = rng.choice(LEADERS)
    lines = [f"{name}{leader}{said(rng, odds, style)}" for name, odds in rows]
    text = rng.choice(TITLES + titles) + rng.choice(BETWEEN).join(lines)
    return rng.choice([str, str.upper, str.title])(text) + rng.choice(["", "\n", "\nGood luck!"])


@pytest.mark.slow
@pytest.mark.parametrize("rule", HANDS)
def test_a_pasted_table_of_hands(rule):
    rng = random.Random(rule)
    title = rule.replace("six", "6").replace("_", " ").title()
    for _ in range(TRIALS):
        names = HANDS[rule][rule == "pair_plus" and rng.random() < 0.5 :]
        table = dict(zip(names, falling(rng, len(names)), strict=True))
        rows = [(rng.choice([name, *OTHER_NAMES.get(name, [])]), table[name]) for name in table]
        titles = [f"3 Card Poker {title}\n", f"{title} payouts\nHand  Odds\n", f"{title}: "]
        text = pasted(rng, rows, titles, rng.choice(["{}", *RATIOS]))
        assert dict(getattr(ThreeCardPoker(**{rule: text}), rule)) == table, text


def test_a_pasted_table_of_spreads():
    rng = random.Random(1)
    for _ in range(TRIALS):
        odds, trips = falling(rng, rng.randint(2, 6)), rng.choice([None, 10, 12])
        one = rng.choice(["{}", "Spread {}", "{} card spread", "{} cards", "spread of {}"])
        wider = rng.choice(["{}+", "{}-11", "{} to 11", "{} or more"]).format(len(odds))
        rows = [*zip(map(one.format, [*range(1, len(odds)), wider]), odds, strict=True)]
        rows += [(rng.choice(["Three of a kind", "3 of a kind"]), trips)] if trips else []
        text = pasted(rng, rows, ["Red Dog\nSpread\tPayout\n"], rng.choice(RATIOS))
        game = RedDog(spread_pays=text)
        assert (list(game.spread_pays.values()), game.trips_pays) == (odds, trips or 11), text


def test_a_list_of_figures():
    rng = random.Random(2)
    for _ in range(TRIALS):
        odds = falling(rng, 5)
        if rng.random() < 0.5:
            text = rng.choice(["-", "/", ", ", " ", "\u2013", " - ", "\n"]).join(map(str, odds))
        else:
            style = rng.choice(["{} to 1", "{}:1", "{}/1", "{}-1"])
            text = rng.choice([", ", " ", "; ", "\n"]).join(said(rng, n, style) for n in odds)
        assert list(RedDog(spread_pays=text).spread_pays.values()) == odds, text
        assert list(ThreeCardPoker(pair_plus=text).pair_plus.values()) == odds, text


def test_any_table_comes_back_from_its_spelling():
    rng = random.Random(3)
    figures = [0, 0, 1, 1, 2, 5, Fraction(3, 2), Fraction(1, 5), 100, 1000]
    for _ in range(TRIALS):
        for game in (
            ThreeCardPoker(pair_plus={name: rng.choice(figures) for name in HANDS["pair_plus"]}),
            RedDog(spread_pays=rng.choices(figures, k=rng.randint(1, 11))),
        ):
            assert type(game)(**json.loads(json.dumps(game.rules))).tables == game.tables


def one_card(rng, card):
    face, symbol = RANK_FACES[card.rank], "♣♦♥♠"[card.suit]
    spellings = [str(card), face + "CDHS"[card.suit], face + symbol, symbol + face, card.name]
    return rng.choice([*spellings, card.name.replace(" ", "_"), f"{face}{symbol}\ufe0f"])


def test_cards_with_their_own_suits():
    rng = random.Random(4)
    for _ in range(TRIALS):
        cards = tuple(rng.sample(DECK, rng.randint(1, 6)))
        text = rng.choice([" ", ", ", ",", " and ", "/"]).join(one_card(rng, c) for c in cards)
        assert read_cards(text) == ((cards,), False), text


def test_one_suit_for_all():
    rng = random.Random(5)
    for _ in range(TRIALS):
        ranks, suit = rng.sample(range(2, 15), 3), rng.randrange(4)
        spelling, gap = rng.choice([(RANK_LETTERS, ""), (RANK_FACES, "-"), (RANK_NAMES, " ")])
        run, name = gap.join(spelling[rank] for rank in ranks), SUIT_NAMES[suit]
        for text in f"{run} of {name}", f"{run} {name}", "♣♦♥♠"[suit] + run:
            cards = read_cards(text).groups[0]
            assert [(card.rank, card.suit) for card in cards] == [(r, suit) for r in ranks], text
        for text, suits in (f"{run} suited", 1), (f"{run} offsuit", 3), (run, 3):
            cards = read_cards(text).groups[0]
            assert [card.rank for card in cards] == ranks, text
            assert len({card.suit for card in cards}) == suits, text


def test_counted_cards():
    rng = random.Random(6)
    for _ in range(TRIALS):
        counts = {rank: rng.randint(2, 4) for rank in rng.sample(range(2, 15), rng.randint(1, 3))}
        parts = [f"{rng.choice([n, RANK_NAMES[n]])} {plural(rank)}" for rank, n in counts.items()]
        text = rng.choice([", ", " ", " and "]).join(parts)
        ranks = [card.rank for card in read_cards(text).groups[0]]
        assert ranks == [rank for rank, n in counts.items() for _ in range(n)], text
