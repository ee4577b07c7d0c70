"""The analysis knows one hand of each shape. A drill shows it in suits drawn at random."""

from collections import defaultdict
from itertools import cycle
from random import Random

from cardpit.core.cards import Cards, card_of, codes
from cardpit.games.parts import Layout


def in_any_suits(layout: Layout, random: Random, *groups: Cards) -> list[list[str]]:
    """The groups, each in any order. Where suits matter, cards that shared one still do."""
    renamed = random.sample(range(4), 4)
    unused = defaultdict[int, "cycle[int]"](lambda: cycle(random.sample(range(4), 4)))
    return [
        codes(
            card_of(
                card.rank, renamed[card.suit] if layout.suits_matter else next(unused[card.rank])
            )
            for card in random.sample(group, len(group))
        )
        for group in groups
    ]
