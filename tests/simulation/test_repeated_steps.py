"""Where a kernel repeats a step of the rules, it gives the same answer, under made-up rules."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardpit import Chips, Plan, RedDog, ThreeCardPoker
from cardpit.analysis.advice import weigh_choices
from cardpit.analysis.cells import exact_net, paid_net
from cardpit.games.parts import LOSES, Payment, Wager
from cardpit.simulation import changing_stakes
from cardpit.simulation.card_counting import exact_edges
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import DealSource, numbered, open_stream
from tests.other_games import HIGHER, ThreeWays

pay, exact_pay, choose = map(
    kernel, (changing_stakes.pay, changing_stakes.exact_pay, changing_stakes.choose)
)


class Tangled(ThreeWays):
    """From a running shoe, with a side bet that standing loses and that pays on the main bet."""

    @cached_property
    def layout(self):
        return replace(super().layout, penetration=Fraction(3, 4))

    def spots(self):
        return [*super().spots(), Wager("side", "Side", self._settle_side, (HIGHER,))]

    def _settle_side(self, kind, choice, higher):
        if choice == "stand" or not higher:
            return [Payment("side", LOSES, "Loses", "Loses")]
        bonus = Payment("bonus", Fraction(1, 7), "Bonus", "Bonus", on="bet")
        return [Payment("side", Fraction(4, 3), "Wins", "Wins"), bonus]


odds = st.integers(0, 4) | st.fractions(0, 6, max_denominator=7)
amounts = st.integers(1, 3000).map(Chips.from_hundredths)
caps = st.none() | st.integers(1, 6000).map(Chips.from_hundredths)
JACKPOT = {
    "stake": 2,
    "meter": {"seed": "77.77", "share": "10%"},
    "pays": {"three of a kind": "10% of meter", "pair": "9 chips"},
}
side_bets = st.fixed_dictionaries(
    {}, optional={"x": st.just(JACKPOT), "y": st.just({"pays": {"pair": "7:3"}})}
)


def pay_table(size):
    return st.lists(odds, min_size=size, max_size=size).map(lambda row: sorted(row, reverse=True))


def red_dogs(**rules):
    return st.builds(
        RedDog,
        decks=st.integers(1, 3),
        spread_pays=pay_table(4),
        raise_size=st.sampled_from(["double", "up-to-bet"]),
        **rules,
    )


def three_ways(kind):
    return st.builds(
        kind, triple_pays=odds, double_pays=odds, any_triple=st.booleans(), max_payout=caps
    )


quick_games = (
    red_dogs(max_payout=caps, side_bets=side_bets) | three_ways(ThreeWays) | three_ways(Tangled)
)
pokers = st.builds(ThreeCardPoker, ante_bonus=pay_table(3), pair_plus=pay_table(5), max_payout=caps)


def prepare(game, bet, side, strategy="best"):
    bets = {name: each.amount or side for name, each in game.wagers.items()} | {game.main.name: bet}
    player = Plan(game, bets, strategy=strategy).prepared()
    return player, changing_stakes.CellPays.of(player, least=1, limit=10**6, room=10**12)


def check_payments(game, side, stake, spare):
    player, rules = prepare(game, Chips(1), side)
    bets = player.bets | {game.main.name: stake}
    for number, cell in enumerate(player.cell_table.cells):
        made = cell.choice and (cell.choice.afforded(stake, spare) or cell.choice)
        extra = (stake * made.extra).hundredths if made else 0
        asked, cell = (rules, number, stake.hundredths, extra), cell._replace(choice=made)
        assert pay(*asked) == paid_net(game, bets, cell).hundredths
        assert exact_pay(*asked) == pytest.approx(100 * exact_net(game, bets, cell))


@given(quick_games, amounts, amounts, amounts)
@settings(max_examples=40)
def test_visits_pay_as_the_table_does(game, side, stake, spare):
    check_payments(game, side, stake, spare)


@given(pokers, amounts, amounts)
@settings(max_examples=3)
def test_visits_pay_bonuses_and_side_bets_as_the_table_does(game, side, stake):
    check_payments(game, side, stake, None)


@given(
    quick_games,
    st.sampled_from(["best", "always", "never"]),
    amounts,
    amounts,
    st.fractions(0, 2, max_denominator=8),
)
@example(ThreeWays(double_pays="5:12"), "best", Chips(1), Chips("0.07"), 1)  # a jack is a tie
@example(ThreeWays(double_pays="5:12"), "always", Chips(1), Chips("0.07"), 1)
@example(ThreeWays(any_triple=True, double_pays=1), "best", Chips(1), Chips(10), 1)
@example(Tangled(double_pays=1), "best", Chips(20), Chips(1), 1)  # the side bet decides
@settings(max_examples=80)
def test_a_short_stack_chooses_as_the_analysis_does(game, strategy, side, stake, share):
    player, rules = prepare(game, stake, side, strategy)
    table, spare = player.cell_table, stake * share
    for number, hand in enumerate(numbered(game.layout.hand)):
        if any(card.suit != n for n, card in enumerate(hand)):
            continue  # no rule here looks at suits
        plenty, short = (weigh_choices(game, hand, player.bets, spare=s) for s in (None, spare))
        wanted, expected = (
            chosen(player.question.strategy, hand, each) for each in (plenty, short)
        )
        last = table.first_cells[short.kind, wanted] + len(table.deals.outcomes) - 1
        asked = number, 0, np.uint16(last), stake.hundredths, spare.hundredths
        cell = table.cells[choose(rules, *asked)]
        assert (cell.choice and cell.choice.afforded(stake, spare)) == expected
        assert cell.outcomes == table.deals.outcomes[-1]


def chosen(strategy, hand, weighed):
    values = np.array([[weighed.value(option) for option in weighed.options]])
    return weighed.options[strategy.picks(weighed.game, [hand], weighed.options, values)[0]]


@given(red_dogs(penetration=st.just("100%")) | three_ways(Tangled), st.integers(0, 99))
@example(RedDog(decks=1, penetration="100%"), 0)  # even odds often tie late in a shoe
@example(Tangled(double_pays=1), 0)
@settings(max_examples=12)
def test_perfect_knowledge_chooses_as_the_analysis_does(game, seed):
    player, source = Plan(game, "3.33", perfect=True).prepared(), DealSource.of(game)
    deals = next(source.chunks(open_stream(seed, 0))).first(150)
    _, _, cells = exact_edges(player.tables.shoe_values, source, deals)
    for hand, later, depth, _, cell in zip(*deals, cells, strict=True):
        if not depth:
            gone = ()
        hand = numbered(game.layout.hand)[hand]
        assert (
            player.cell_table.cells[cell].choice
            == weigh_choices(game, hand, player.bets, gone).best
        )
        gone += hand + numbered(1)[later][: game.later_count(game.kind(hand))]
