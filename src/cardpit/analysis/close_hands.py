"""The hands on either side of a strategy's line, and what each choice is worth with them."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import Cell, exact_net
from cardpit.analysis.odds import Odds
from cardpit.games.bets import options

EACH_SIDE = 2
MOST_LISTED = 12


class CloseHand(NamedTuple):
    """The hands of one standing that are played one way."""

    name: str
    chance: Fraction
    chosen: str
    values: dict[str, Fraction]
    """Each choice's expected net in chips, averaged over these hands, boldest first."""


def close_hands(odds: Odds) -> list[CloseHand]:
    """Weakest first. There are none if no line is drawn, or if it moves with a card that is seen.

    >>> from cardpit import RedDog, odds
    >>> [hand.chosen for hand in close_hands(odds(RedDog()))]
    ['call', 'call', 'raise', 'raise']
    """
    game = odds.game
    bets, played = odds.bets_with(game.main.name), odds.played(game.main.name)
    if played.picks is None or not played.clues.blind:
        return []
    count, dealing, rows_of = played.count, played.deals, defaultdict(list)
    for row, (hand, pick) in enumerate(zip(count.hands, played.picks[:, 0].tolist(), strict=True)):
        if game.choices(game.kind(hand)):
            rows_of[game.standing(hand), pick, game.kind(hand)].append(row)
    levels = sorted(rows_of)
    lines = [n for n in range(1, len(levels)) if levels[n][1] != levels[n - 1][1]]
    near = {n for line in lines for n in range(max(line - EACH_SIDE, 0), line + EACH_SIDE)}

    found = []
    for level in [level for n, level in enumerate(levels) if n in near][:MOST_LISTED]:
        (_, pick, kind), rows = level, rows_of[level]
        ways = count.dealt[rows] @ count.ways[rows].astype(np.int64)  # (outcomes,)
        met = {dealing.outcomes[count.outcomes[n]]: int(ways[n]) for n in np.flatnonzero(ways)}
        choices, values = [each for each in options(game, kind, bets) if each], {}
        for choice in reversed(choices):
            cells = ((Cell(kind, choice, dealing.facets, each), n) for each, n in met.items())
            net = sum(exact_net(game, bets, cell) * n for cell, n in cells)
            values[choice.name] = Fraction(net, sum(met.values()))
        name = game.threshold_name(count.hands[rows[0]])
        if sum(other[0] == level[0] for other in levels) > 1:
            name += ", some hands"
        chance = Fraction(int(count.dealt[rows].sum()), int(count.dealt.sum()))
        found.append(CloseHand(name, chance, choices[pick].name, values))
    return found
