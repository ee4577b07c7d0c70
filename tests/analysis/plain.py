"""A slow, plain enumerator. It has its own rules, and imports nothing from Cardpit.

Cards are strings such as "Qh", and Red Dog's are the numbers 2 to 14.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
STANDARD = {
    "pair_plus": [40, 30, 6, 4, 1],
    "ante_bonus": [5, 4, 1],
    "qualifier": "Q",
    "ties": "push",
    "fold_forfeits_pair_plus": True,
    "six_card_bonus": [1000, 200, 50, 25, 20, 10, 5],
    "prime": [4, 3],
}


def values(cards):
    return sorted((RANKS.index(card[0]) + 2 for card in cards), reverse=True)


@cache
def score(hand):
    """(category, tie-breakers), from 0 for a high card to 5 for a straight flush."""
    ranks = [3, 2, 1] if values(hand) == [14, 3, 2] else values(hand)
    flush = len({card[1] for card in hand}) == 1
    if len(set(ranks)) == 1:
        return 4, ranks
    if len(set(ranks)) == 2:
        return 1, sorted(ranks, key=ranks.count, reverse=True)
    if ranks[0] - ranks[2] == 2:
        return (5 if flush else 3), ranks
    return (2 if flush else 0), ranks


def five_card_row(cards):
    """The row of the 6 Card Bonus that five cards make, from 0 for a royal flush. 7 is nothing."""
    ranks = values(cards)
    shape = sorted(Counter(ranks).values())
    flush = len({card[1] for card in cards}) == 1
    straight = len(shape) == 5 and (ranks[0] - ranks[4] == 4 or ranks == [14, 5, 4, 3, 2])
    made = [
        flush and ranks[4] == 10,
        flush and straight,
        shape == [1, 4],
        shape == [2, 3],
        flush,
        straight,
        shape == [1, 1, 3],
        True,
    ]
    return made.index(True)


@cache
def six_card_row(cards):
    return min(map(five_card_row, combinations(cards, 5)))


def ante(rules, hand, dealer, plays):
    if not plays:
        return -1
    mine, theirs = score(hand), score(dealer)
    bonus = rules["ante_bonus"][5 - mine[0]] if rules["ante_bonus"] and mine[0] >= 3 else 0
    needed = RANKS.index(rules["qualifier"]) + 2 if rules["qualifier"] else 0
    if theirs[0] == 0 and theirs[1][0] < needed:
        return 1 + bonus
    if mine == theirs:
        return {"push": 0, "player": 2, "dealer": -2}[rules["ties"]] + bonus
    return (2 if mine > theirs else -2) + bonus


def pair_plus(rules, hand, dealer, plays):
    category, ranks = score(hand)
    if category == 0 or (not plays and rules["fold_forfeits_pair_plus"]):
        return -1
    return rules["pair_plus"][0 if (category, ranks[0]) == (5, 14) else -category]


def six_card_bonus(rules, hand, dealer, plays):
    return [*rules["six_card_bonus"], -1][six_card_row(frozenset(hand + dealer))]


def prime(rules, hand, dealer, plays):
    for cards, odds in zip((hand + dealer, hand), rules["prime"], strict=True):
        if len({card[1] in "dh" for card in cards}) == 1:
            return odds
    return -1


WAGERS = {"ante": ante, "pair-plus": pair_plus, "six-card-bonus": six_card_bonus, "prime": prime}


def three_card_nets(rules, bets, hand, dealers, plays):
    return [
        sum(stake * WAGERS[name](rules, hand, dealer, plays) for name, stake in bets.items())
        for dealer in dealers
    ]


def three_card_values(rules, bets, hand, glimpsed=(), deck=DECK):
    rest = [card for card in deck if card not in hand + glimpsed]
    dealers = [glimpsed + unseen for unseen in combinations(rest, 3 - len(glimpsed))]
    return {
        choice: Fraction(sum(three_card_nets(rules, bets, hand, dealers, plays))) / len(dealers)
        for choice, plays in (("play", True), ("fold", False))
    }


def three_card_chances(rules, bets, deck, sees=0):
    """The chance of each net with best play, for a deck that is small enough to walk."""
    nets = Counter()
    for hand in combinations(deck, 3):
        dealers = list(combinations([card for card in deck if card not in hand], 3))
        both = [three_card_nets(rules, bets, hand, dealers, plays) for plays in (False, True)]
        by_glimpse = defaultdict(list)
        for dealer, *fold_and_play in zip(dealers, *both, strict=True):
            for glimpse in combinations(dealer, sees):
                by_glimpse[glimpse].append(fold_and_play)
        for deals in by_glimpse.values():
            nets.update(max(zip(*deals, strict=True), key=sum))
    return shares(nets)


def red_dog_net(pays, trips, first, second, third, raises):
    low, high = sorted((first, second))
    if high - low == 1:
        return 0
    if high == low:
        return trips if third == low else 0
    odds = pays[min(high - low - 1, len(pays)) - 1] if low < third < high else -1
    return odds * (2 if raises else 1)


def red_dog_chances(pays, trips, shoe, least=None):
    """The chance of each net. `shoe` counts each value, and `least` is a spread to raise on."""
    nets = Counter()
    for first, second in [*permutations(shoe, 2), *((value, value) for value in shoe)]:
        dealt = shoe[first] * (shoe[second] - (first == second))
        options = []
        for raises in (False, True) if least is None else (abs(first - second) > least,):
            options.append(Counter())
            for third in shoe:
                ways = dealt * (shoe[third] - (third == first) - (third == second))
                options[-1][red_dog_net(pays, trips, first, second, third, raises)] += ways
        nets.update(max(options, key=mean))
    return shares(nets)


def visit(chances_at, bankroll, rounds, needs, goal=None):
    """The chance of each final bankroll, and the average rounds played."""
    states, played = {bankroll: 1.0}, 0.0
    for _ in range(rounds):
        after = defaultdict(float)
        for chips, chance in states.items():
            if chips < needs or (goal is not None and chips >= goal):
                after[chips] += chance
                continue
            played += chance
            for net, share in chances_at(chips).items():
                after[chips + net] += chance * share
        states = after
    return states, played


def shares(ways):
    return {net: Fraction(n, ways.total()) for net, n in ways.items() if n}


def mean(chances):
    return sum(net * chance for net, chance in chances.items())
