"""Side bets, caps and the face-up game, stated a second time. It imports nothing from Cardpit."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

from tests.analysis.plain import five_card_row, red_dog_net, score, shares, values


def all_in(cards, suits):
    return all(card[1] in suits for card in cards)


THREE_CARD_ROWS = {
    "mini royal in spades": lambda h: sorted(h) == ["As", "Ks", "Qs"],
    "mini royal": lambda h: score(h) == (5, [14, 13, 12]),
    "straight flush in red": lambda h: score(h)[0] == 5 and all_in(h, "dh"),
    "straight flush": lambda h: score(h)[0] == 5,
    "Q-Q-Q": lambda h: values(h) == [12, 12, 12],
    "three of a kind": lambda h: score(h)[0] == 4,
    "A-K-Q": lambda h: values(h) == [14, 13, 12],
    "straight or better": lambda h: score(h)[0] >= 3,
    "flush in hearts": lambda h: score(h)[0] == 2 and all_in(h, "h"),
    "flush": lambda h: score(h)[0] == 2,
    "pair in black": lambda h: score(h)[0] == 1 and all_in(h, "cs"),
    "pair of jacks or better": lambda h: score(h) >= (1, [11]),
    "pair": lambda h: score(h)[0] == 1,
    "king high or better": lambda h: score(h) >= (0, [13]),
    "high card": lambda h: score(h)[0] == 0,
}


def best_five(cards, row, suits="cdhs"):
    best = min(map(five_card_row, combinations(cards, 5)))
    made = [five for five in combinations(cards, 5) if five_card_row(five) == best]
    return best == row and (suits == "cdhs" or any(all_in(five, suits) for five in made))


def six_royal(cards, suits):
    one_suit = len({card[1] for card in cards}) == 1 and all_in(cards, suits)
    return one_suit and values(cards) == [14, 13, 12, 11, 10, 9]


SIX_CARD_ROWS = {
    "six-card royal in diamonds": lambda c: six_royal(c, "d"),
    "six-card royal": lambda c: six_royal(c, "cdhs"),
    "royal flush in red": lambda c: best_five(c, 0, "dh"),
    "royal flush": lambda c: best_five(c, 0),
    "straight flush": lambda c: best_five(c, 1),
    "four of a kind": lambda c: best_five(c, 2),
    "full house": lambda c: best_five(c, 3),
    "flush in diamonds": lambda c: best_five(c, 4, "d"),
    "flush": lambda c: best_five(c, 4),
    "straight": lambda c: best_five(c, 5),
    "three of a kind": lambda c: best_five(c, 6),
}


def prize(pays, stake, meter):
    """The net of a stake on a row that pays so."""
    if pays in ("push", "loses"):
        return -stake * (pays == "loses")
    if isinstance(pays, Fraction | int):
        return stake * pays
    number = int(pays.split()[0].strip("%"))
    return (number if pays.endswith("chips") else Fraction(number * meter, 100)) - stake


def side_bet(bet, stake, hand, dealer, plays):
    if not plays and bet["fold"] == "loses":
        return -stake
    cards = {"hand": hand, "dealer": dealer, "six": hand + dealer}.get(bet["cards"])
    if bet["cards"] == "beaten" and score(hand) != score(dealer):
        cards = min(hand, dealer, key=score)
    rows = SIX_CARD_ROWS if bet["cards"] == "six" else THREE_CARD_ROWS
    fits = (pays for row, pays in bet["pays"].items() if cards and rows[row](cards))
    return prize(next(fits, "loses"), stake, bet.get("meter", {}).get("seed"))


def ante_lines(rules, ante, hand, dealer, plays):
    if not plays:
        return [-ante]
    mine, theirs = score(hand), score(dealer)
    bonus = {5: 5, 4: 4, 3: 1}.get(mine[0], 0)
    if mine == (5, [14, 13, 12]):
        bonus = 50
    if theirs < (0, [12]):
        return [ante * (rules["unqualified"] == "ante-wins" or mine > theirs), bonus * ante]
    result = (mine > theirs) - (mine < theirs)
    return [result * ante, result * ante, bonus * ante]


def capped(lines, cap):
    won = sum(line for line in lines if line > 0)
    return sum(lines) - (max(won - cap, 0) if cap else 0)


def three_card_net(rules, bets, hand, dealer, plays):
    """The Ante Bonus is taken to be 50-5-4-1."""
    lines, outside = ante_lines(rules, bets["ante"], hand, dealer, plays), []
    for name, bet in rules["side_bets"].items():
        (outside if "stake" in bet else lines).append(
            side_bet(bet, bets[name], hand, dealer, plays)
        )
    return capped(lines, rules["max_payout"]) + sum(outside)


def three_card_chances(rules, bets, deck):
    """The chance of each net with best play, for a deck that is small enough to walk."""
    nets = Counter()
    for hand in combinations(deck, 3):
        by_sight = defaultdict(list)
        for dealer in combinations([card for card in deck if card not in hand], 3):
            both = [three_card_net(rules, bets, hand, dealer, plays) for plays in (False, True)]
            for seen in combinations(dealer, rules["face_up"]):
                by_sight[seen].append(both)
        for deals in by_sight.values():
            nets.update(max(zip(*deals, strict=True), key=sum))
    return shares(nets)


RED_DOG_ROWS = {
    "three of a kind": lambda low, high, third: low == high == third,
    "pair": lambda low, high, third: low == high,
    "consecutive": lambda low, high, third: high - low == 1,
    "spread 1 wins": lambda low, high, third: (high - low, third) == (2, low + 1),
    "post": lambda low, high, third: high - low > 1 and third in (low, high),
    "spread 3": lambda low, high, third: high - low == 4,
    "spread 7 or more wins": lambda low, high, third: high - low > 7 and low < third < high,
    "spread 7 or more": lambda low, high, third: high - low > 7,
}


def red_dog_chances(rows, stake, bet, cap):
    """One deck and the standard odds, with best play."""
    nets = Counter()
    for low in range(2, 15):
        for high in range(low, 15):
            options = [Counter(), Counter()]
            for third in range(2, 15):
                ways = (6 if low == high else 16) * (4 - (third == low) - (third == high))
                fits = (pays for row, pays in rows.items() if RED_DOG_ROWS[row](low, high, third))
                side = prize(next(fits, "loses"), stake, 0)
                for raises, option in enumerate(options):
                    main = bet * red_dog_net([5, 4, 2, 1], 11, low, high, third, raises)
                    option[capped([main, side], cap)] += ways
            nets.update(max(options, key=lambda o: sum(net * n for net, n in o.items())))
    return shares(nets)


HEARTS = {
    "title": "Jacks or Hearts",
    "pays": {
        "straight flush": 40,
        "three of a kind": 30,
        "straight": 6,
        "flush in hearts": 8,
        "flush": 4,
        "pair of jacks or better": 4,
    },
}
