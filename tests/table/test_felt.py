"""What the felt prints."""

from cardpit import RedDog, ThreeCardPoker
from cardpit.table.felt import felt, rule_changes
from tests.table.playing import PROGRESSIVE


def test_a_pair_is_a_push_that_three_of_a_kind_improves():
    pair, consecutive, *spreads = felt(RedDog(trips_pays=12)).track
    assert (pair.pays, pair.improves_to) == (None, ("three of a kind", "12 to 1"))
    assert (consecutive.pays, consecutive.improves_to) == (None, None)
    assert [(stop.pays, stop.improves_to) for stop in spreads] == [
        (f"{odds} to 1", None) for odds in (5, 4, 2, *[1] * 8)
    ]


def test_the_felt_says_side_bets_in_words():
    printed = felt(PROGRESSIVE)
    assert printed.pay_tables[-1].rows[0] == ("Mini royal in spades", "100% of meter")
    assert printed.pay_tables[-1].rows[-1] == ("Envy: mini royal", "25 chips")
    said = [*printed.house_rules, *map(str, rule_changes(ThreeCardPoker(), PROGRESSIVE))]
    assert all("Progressive (mini royal in spades pays 100% of meter" in each for each in said)
