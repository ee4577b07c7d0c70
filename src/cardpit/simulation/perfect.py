"""Perfect knowledge of a running shoe: before each round, its exact edge and the best choice."""

from math import ceil, perm
from typing import NamedTuple

import numpy as np
from numpy import uint32

from cardpit.analysis.draws import Array, faces_of, shoe_without
from cardpit.core.cards import DECK
from cardpit.simulation.cells import draw_numbers
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealer import Dealer, Deals
from cardpit.simulation.payouts import Payouts
from cardpit.simulation.tags import TOP_LEVEL

_HAIR = 1e-9
"""Values this close are equal: the difference is the rounding of floats."""


class Scales(NamedTuple):
    """What weighs a shoe, where one card follows the hand. Hands are the analysis's draws.

    The shoe is kept as a tally with a column for each hand. For each option, meekest first, a row
    has the hand's nets summed over every card that could follow it. For each of the hand's
    cards, a row has the copies to draw it from. A card that leaves only subtracts from the tally.
    """

    full: Array
    drops: Array
    """The tally of a full shoe, and what a card of each face takes from it."""
    firsts: Array
    """By option and hand: the first cell."""
    faces: Array
    orders: Array
    """Each hand's faces, and in how many orders they can come."""
    ways: Array
    """For each depth, the ways to deal the next round's cards in order."""
    hand_of: Array
    face_of: Array
    """From the dealer's numbers to these."""

    @staticmethod
    def of(payouts: Payouts) -> "Scales":
        game, deals, layout = payouts.game, payouts.deals, payouts.game.layout
        by_hand = [payouts.firsts_for(game.kind(hand)) for hand in deals.hands.cards]
        widest = max(map(len, by_hand))
        firsts = np.array([row + row[-1:] * (widest - len(row)) for row in by_hand]).T.copy()
        shoe, faces = np.array(shoe_without(layout)), deals.hands.faces
        met = np.broadcast_to(deals.met(np.arange(len(by_hand))), (len(by_hand), len(shoe)))
        nets = payouts.nets[firsts + met.T[:, None]] / float(payouts.first_bet)
        twins = np.array([(faces[:place] == row).sum(axis=0) for place, row in enumerate(faces)])
        values = (nets * (shoe - deals.hands.held).T[:, None]).sum(axis=0)
        drops = np.hstack([nets, faces == np.arange(len(shoe))[:, None, None]])
        return Scales(
            np.ascontiguousarray(np.vstack([values, shoe[faces] - twins])),
            drops.reshape(len(shoe), -1),
            firsts,
            faces,
            perm(layout.hand) / (twins + 1).prod(axis=0),
            np.array([float(perm(layout.size - n, layout.hand + 1)) for n in range(layout.cut)]),
            draw_numbers(layout, layout.hand),
            np.array(faces_of(layout, DECK)),
        )


@kernel
def weigh(scales: Scales, dealer: Dealer, deals: Deals) -> tuple[Array, Array, Array]:
    """For each round: the player's edge, its level, and the first cell of the best choice."""
    count, (options, hands) = len(deals.hands), scales.firsts.shape
    edges, levels, firsts = np.empty(count), np.empty(count, np.uint8), np.empty(count, np.uint16)
    tally, worth = np.empty_like(scales.full), np.empty(hands)
    flat, full, drops, faces = tally.ravel(), scales.full.ravel(), scales.drops, scales.faces
    for i in range(count):
        for n in range(0 if deals.depths[i] else len(flat)):
            flat[n] = full[n]
        for h in range(hands):
            worth[h] = tally[0, h]
        for option in range(1, options):
            for h in range(hands):
                worth[h] = max(worth[h], tally[uint32(option), h])
        for row in range(options, len(tally)):
            for h in range(hands):
                worth[h] *= tally[uint32(row), h]
        edge = 0.0
        for h in range(hands):
            edge += worth[h] * scales.orders[h]
        edge /= scales.ways[deals.depths[i]]
        edges[i] = edge if abs(edge) > _HAIR else 0
        # A level is reached only by an edge above it, so level 0 means an advantage.
        levels[i] = TOP_LEVEL + min(max(ceil(100 * edge - _HAIR) - 1, -TOP_LEVEL), TOP_LEVEL)

        hand, pick = scales.hand_of[deals.hands[i]], 0
        for option in range(1, options):
            if tally[option, hand] > tally[pick, hand] + _HAIR:
                pick = option
        firsts[i] = scales.firsts[pick, hand]
        for place in range(len(faces) + dealer.follow[deals.hands[i]]):
            face = faces[place, hand] if place < len(faces) else scales.face_of[deals.laters[i]]
            for n in range(len(flat)):
                flat[n] -= drops[uint32(face), n]
    return edges, levels, firsts
