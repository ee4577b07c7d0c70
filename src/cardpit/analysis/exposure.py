"""The most that a table can have to pay in one round."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import Cell, paid_net
from cardpit.analysis.choosing import ALWAYS
from cardpit.analysis.deal_counts import count, deals
from cardpit.analysis.draws import Array
from cardpit.analysis.progress import progress
from cardpit.analysis.question import Question
from cardpit.analysis.tally import tally
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets, facets_of, options, read_bets

MOST_JOINT_OUTCOMES = 5000  # trying every set of bets on more than these takes too long


class Exposure(NamedTuple):
    one_seat: Chips
    bets: Bets
    exact: bool
    """Some deal does pay one seat that much. Otherwise, it is only known that none pays more."""
    all_seats: Chips
    """No deal pays the seats more than this in all, with envy."""
    all_exact: bool
    """Some deal is known to pay them that much."""


def exposure(question: Question, wager: str | None = None) -> Exposure:
    """The most that the seats can win from the house in a round, on all wagers or on one.

    It is for any bets within the table's limits and any play, whatever the question's own are.

    >>> from cardpit import RedDog
    >>> found = exposure(Question.read(RedDog(), assumptions={"players": 3}))
    >>> str(found.one_seat), str(found.all_seats)
    ('5,500', '16,500')
    """
    game, players = question.game, question.players
    wagers = [game.wagers[wager]] if wager else [*game.house_wagers.values()]
    most = {each.name: game.limits_of(each.name)[1] for each in wagers}
    # Every choice is tried, so the quickest strategy will do to list the deals.
    at_limits = Question(game, most, ALWAYS, seen=question.seen, players=players)
    facets = {facet for each in wagers for facet in each.facets}
    joint = not wager and prod(facet.outcomes for facet in facets) <= MOST_JOINT_OUTCOMES
    wins = _wins_by_cell(at_limits) if joint else {}
    net, bets = max(wins.values(), key=_net) if joint else _each_at_its_best(at_limits)
    envies = (max(each.envy.values(), default=NOTHING) for each in wagers)
    envy = sum(envies, NOTHING) * (players - 1)
    exact, alike = joint or len(wagers) == 1, players == 1 or game.layout.shared
    total, reached = (net + envy) * players, exact and alike
    if joint and not alike:
        total, reached = _with_different_cards(at_limits, wins)
    # A second prize comes from a smaller meter, and envy goes only to seats that make the bet.
    apart = players == 1 or not (any(each.meter for each in wagers) or envy)
    return Exposure(net, bets, exact, total, reached and apart)


class Win(NamedTuple):
    net: Chips
    bets: Bets


def _net(win: Win) -> Chips:
    return win.net


def _wins_by_cell(at_limits: Question) -> dict[Cell, Win]:
    """The best bets for a seat that knew which cell its round would end in."""
    game, most = at_limits.game, at_limits.bets
    needed = [name for name in most if any(name in w.needs for w in game.wagers.values())]
    needed = [*dict.fromkeys([game.main.name, *needed])]

    def wins(cell: Cell) -> Iterator[Win]:
        """A wager that would lose is left off or, if another needs it, may be bet at its least."""
        others = (name for name in most if name not in needed)
        winners = {
            name: most[name] for name in others if paid_net(game, {name: most[name]}, cell) > 0
        }
        for stakes in product(*((*game.limits_of(name)[::-1], None) for name in needed)):
            with suppress(IllegalError):
                base = {name: stake for name, stake in zip(needed, stakes, strict=True) if stake}
                bets = read_bets(game, base | winners)
                if cell.choice in options(game, cell.kind, bets):
                    yield Win(paid_net(game, bets, cell), bets)

    every = (
        cell._replace(choice=choice)
        for cell in tally(at_limits).cells
        for choice in (*game.choices(cell.kind), None)
    )
    return {cell: max(found, key=_net) for cell in every if (found := [*wins(cell)])}


def _with_different_cards(question: Question, wins: Mapping[Cell, Win]) -> tuple[Chips, bool]:
    """A bound on what seats with their own hands can win in all, and whether a deal reaches it.

    Against one draw of the dealer's, give each card an equal share of the best hand that holds it.
    No hand wins more than its cards' shares, and no card is in two hands. So the seats win at most
    the largest shares, one for each card that they hold. A jackpot on three cards counts once.
    """
    game, players, full = question.game, question.players, question.shoe
    dealing = deals(game.layout, facets_of(game, game.house_wagers))
    hands, laters = dealing.hands, dealing.laters
    kinds, kind_of = np.unique([*map(game.kind, hands.cards)], return_inverse=True)
    costs = np.zeros((len(kinds), len(dealing.outcomes)), np.int64)
    envied = {name: game.limits_of(name)[1] for name, wager in game.wagers.items() if wager.envy}
    for cell, win in wins.items():
        envy = sum(line.payment.envy.hundredths for line in cell.paid(game, envied))
        place = kinds.searchsorted(cell.kind), dealing.outcomes.index(cell.outcomes)
        costs[place] = max(costs[place], max(win.net.hundredths, 0) + envy * (players - 1))
    holders = hands.held.T.nonzero()[1].reshape(len(full), -1)  # (faces, hands that hold each)

    def costs_against(later: int, left: Array) -> Array:
        """(hands,): what each costs the house, or 0 if the cards that are `left` cannot make it."""
        return np.where(hands.ways(left), costs[kind_of, dealing.outcomes_against(later)], 0)

    def bound(by_hand: Array, left: Array) -> int:
        shares = by_hand[holders].max(axis=1).repeat(left)
        return int(np.sort(shares)[-players * hands.size :].sum()) // hands.size

    # No draw beats the bound for each hand's dearest outcome, so one that meets it ends the search.
    counted = count(dealing, full)
    by_row = (costs[kind_of[counted.numbers]][:, counted.outcomes] * (counted.ways > 0)).max(axis=1)
    at_worst = by_row.take(counted.row_of, mode="clip") * (hands.ways(np.array(full)) > 0)
    ceiling, most, dearest = bound(at_worst, np.array(full)), -1, 0
    for later in np.unique(
        dealing.representatives(full, laters)[laters.ways(np.array(full)) > 0]
    ).tolist():
        progress("Finding the dearest deal", later / len(laters))
        left = full - laters.held[later]
        if (found := bound(costs_against(later, left), left)) > most:
            most, dearest = found, later
        if most == ceiling:
            break
    # Give each seat in turn the dearest hand that is left. That often reaches the bound.
    left, paid = full - laters.held[dearest], 0
    for _ in range(players):
        if (open_hands := costs_against(dearest, left)).any():
            left, paid = left - hands.held[open_hands.argmax()], paid + int(open_hands.max())
    return Chips.from_hundredths(most), paid == most


def _each_at_its_best(at_limits: Question) -> Win:
    """Add up the most that each wager can win by itself, as far as a cap allows."""
    game, most = at_limits.game, at_limits.bets
    capped = outside = NOTHING
    for name, bet in most.items():
        bets = {name: bet}
        best = max(
            paid_net(game, bets, cell._replace(choice=choice))
            for cell in tally(replace(at_limits, bets=bets)).cells
            for choice in options(game, cell.kind, bets)
        )
        if game.wagers[name].amount:
            outside += max(best, NOTHING)
        else:
            capped += max(best, NOTHING)
    return Win(outside + min(capped, game.max_payout or capped), most)
