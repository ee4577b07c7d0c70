"""How a visit ends: flat bets from a bankroll until ruin, a goal or the last round."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, inf
from typing import Unpack

import numpy as np

from cardpit.analysis.assumptions import OF_MANY_ROUNDS, Assumptions, ShareLike
from cardpit.analysis.draws import Array
from cardpit.analysis.mass import Steps
from cardpit.analysis.progress import progress
from cardpit.analysis.prospects import read_risk
from cardpit.analysis.question import Calculation, Question, read_chips
from cardpit.analysis.tally import net_chances, tally
from cardpit.analysis.walk import SHORTEST_LEAP, Walk, reach, tightest_packing
from cardpit.core.chips import NOTHING, Amount, Chips
from cardpit.core.errors import IllegalError, blaming
from cardpit.core.numbers import LARGEST, read_number, read_whole
from cardpit.core.text import counted
from cardpit.games.bets import BetsLike, cover
from cardpit.games.game import Game

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
MOST_ROUNDS = 1_000_000
MOST_BANKROLLS = 4_000_000  # different amounts to follow at once, which bounds the memory
MOST_WORK = 6 * 10**10  # additions, which is about a minute
MOST_PARTIAL_STAKES = 20_000  # each is a tally of its own
_SEARCH_WALKS = 16


@dataclass(frozen=True, repr=False)
class Risk(Calculation):
    """How a visit ends, with payments rounded as at the table. Chances are good to about 1e-12."""

    bankroll: Chips
    rounds: int
    target: Chips | None
    pace: int
    round_needs: Chips
    """The bets and their cover. Falling below this is ruin."""
    ruin: float
    ahead: float
    goal: float | None
    """The chance of reaching the `target`."""
    mean: float
    """The final bankroll, on average."""
    percentiles: Mapping[int, Chips]
    expected_rounds: float
    cost_per_hour: Fraction
    """For a bankroll that covers every choice."""
    accepted_risk: Fraction | None
    bankroll_needed: Chips | None
    """The least that keeps ruin within the accepted risk, playing to the end with no goal."""

    @cached_property
    def endings(self) -> Mapping[Chips, float]:
        """The chance of each final bankroll, lowest first. The vanishingly rare are left out.

        >>> from cardpit import ThreeCardPoker
        >>> found = risk(ThreeCardPoker(), {"pair-plus": 5}, bankroll=5, rounds=1)
        >>> [(str(end), round(chance, 3)) for end, chance in found.endings.items()][:2]
        [('0', 0.744), ('10', 0.169)]
        """
        visit = _Visit(self.question, ceiling=None)
        _, gains, chances = visit.follow(self.bankroll, self.rounds, self.target)
        pairs = zip(gains.tolist(), chances.tolist(), strict=True)
        return {self.bankroll + visit.unit * gain: chance for gain, chance in pairs}

    def __repr__(self) -> str:
        return f"<Risk: ruin {self.ruin:.2%}, ahead {self.ahead:.2%}, mean {self.mean:,.2f}>"


def risk(
    game: Game,
    bets: BetsLike | None = None,
    *,
    bankroll: Amount,
    rounds: int | str | None = None,
    hours: float | str | None = None,
    goal: Amount | None = None,
    pace: int | str = 60,
    accept: ShareLike | None = None,
    **assumptions: Unpack[Assumptions],
) -> Risk:
    """Follow `bankroll` through at most so many `rounds` or `hours` of the same bets.

    Each round has a fresh shoe. Play stops at the `goal`, or below the bets and their cover. A seat
    that is short of chips makes the best choice that it can afford. `pace` is rounds an hour. With
    `accept`, a chance of ruin such as `5%`, the result has the bankroll that it needs. The
    `strategy` and the glimpse are as for `odds`. Envy is left out, and the answer says so.

    >>> from cardpit import ThreeCardPoker
    >>> found = risk(ThreeCardPoker(), 10, bankroll=200, rounds=100)
    >>> round(found.ruin, 4), round(found.ahead, 4), round(found.mean, 2)
    (0.301, 0.3963, 170.45)
    """
    question = Question.read(game, bets, assumptions, takes=OF_MANY_ROUNDS)
    start = read_chips(bankroll, "bankroll")
    target = None if goal is None else read_chips(goal, "goal")
    with blaming("pace"):
        hourly = read_whole(pace, 1, 100_000)
    length = _read_length(rounds, hours, hourly)
    accepted = None if accept is None else read_risk(accept)
    return follow_bankroll(question, start, length, hourly, target=target, accepted=accepted)


def follow_bankroll(
    question: Question,
    start: Chips,
    length: int,
    hourly: int,
    *,
    target: Chips | None = None,
    accepted: Fraction | None = None,
) -> Risk:
    """`risk`, once all is read.

    A prize of a million would take minutes to follow chip by chip, so no win counts for more than
    a ceiling. That is so high that whoever wins it can neither go broke nor end behind, and has
    reached any goal. It could change only the top percentiles, and if it might have, it is raised.
    """
    worst = max(-min(net_chances(question)), *question.bets.values())
    ceiling = worst * (2 * length + 100) + (target or NOTHING)
    needed = _Visit(question, ceiling).bankroll_for(accepted, length) if accepted else None
    while True:
        visit = _Visit(question, ceiling)
        walk, gains, chances = visit.follow(start, length, target)
        places = np.searchsorted(chances.cumsum(), np.array(PERCENTILES) / 100 - 1e-12)
        endings = [start + visit.unit * int(gain) for gain in gains[places]]
        if not visit.met_ceiling or endings[-1] < start + ceiling - worst * length:
            break
        ceiling *= 10
    means = [visit.means[spare] for spare in sorted(visit.means)]
    return Risk(
        *(question, start, length, target, hourly, visit.needs),
        ruin=_chance(walk.ruined.chances),
        ahead=_chance(chances[gains > 0]),
        goal=None if target is None else _chance(walk.won.chances),
        mean=float(start) + float(np.dot(walk.rounds_by_tier, np.array(means, float))),
        percentiles=dict(zip(PERCENTILES, endings, strict=True)),
        expected_rounds=min(walk.length, length),
        cost_per_hour=-hourly * means[-1],
        accepted_risk=accepted,
        bankroll_needed=needed,
    )


def _read_length(rounds: int | str | None, hours: float | str | None, pace: int) -> int:
    if (rounds is None) == (hours is None):
        raise IllegalError("Give the visit's length once: in rounds, or in hours.", field="hours")
    if hours is not None:
        return rounds_in(hours, pace, MOST_ROUNDS)
    with blaming("rounds"):
        return read_whole(rounds, 1, LARGEST)


def rounds_in(hours: float | str, pace: int, most: int) -> int:
    """
    >>> rounds_in("2.5", 40, 1000)
    100
    """
    with blaming("hours"):
        rounds = round(pace * read_number(hours, "3 or 1.5"))
        if not 1 <= rounds <= most:
            raise IllegalError(f"That is {rounds:,} rounds, and this takes 1 to {most:,}.")
    return rounds


class _Visit:
    """A round's nets as whole steps of the largest unit that measures them all.

    The nets depend on the chips that the seat has to spare behind its bets, and are kept for each
    amount at which its options change. With 10 on Red Dog those are 0, where it can only call,
    and 10, from which it can raise.
    """

    def __init__(self, question: Question, ceiling: Chips | None) -> None:
        game, bets = question.game, question.bets
        self._question, self._ceiling, self.met_ceiling = question, ceiling, False
        self.means: dict[Chips, Fraction] = {}
        """A round's true average net, with no ceiling, by the chips to spare."""
        self._placed, held = sum(bets.values(), NOTHING), cover(game, bets)
        self.needs = self._placed + held
        played = tally(question)
        made = [(cell.kind, cell.choice) for cell in played.cells]
        main = bets.get(game.main.name, NOTHING)
        most = max(held, *(main * choice.extra if choice else held for _, choice in made))
        choices = {each for kind, choice in made if choice for each in game.choices(kind)}
        extras = {min(max(main * choice.extra, held), most) for choice in choices}
        self._nets = {spare: self._chances(spare) for spare in sorted({held, *extras})}
        self._held, self._most = held, most
        self._partial = held < most and any(choice.partial for choice in choices)
        self.unit = NOTHING
        self._measure(*self._nets, *(net for nets in self._nets.values() for net in nets))

    def follow(self, start: Chips, rounds: int, target: Chips | None) -> tuple[Walk, Array, Array]:
        """The walk, the gains in `unit`s that it can end on, and the chance of each."""
        if self.needs <= start and (target is None or start < target):
            self.prepare(start, rounds, walks=1, margins=1 if target is None else 2)
        walk = self.walk(start, rounds, target)
        parts = walk.ruined, walk.playing, walk.won
        gains = np.concatenate([part.positions[part.chances > 0] for part in parts])
        chances = np.concatenate([part.chances[part.chances > 0] for part in parts])
        gains, places = np.unique(gains, return_inverse=True)  # two columns can hold one position
        return walk, gains, np.bincount(places, chances) / chances.sum()

    def prepare(self, start: Chips, rounds: int, walks: int, margins: int) -> None:
        """Get ready to walk from `start`, or refuse a visit that is too large."""
        self._check_size(rounds, walks, margins)
        lowest = start - self.unit * reach(self._steps(self._most), rounds)[0]
        if not self._partial or lowest >= self._placed + self._most:
            return
        # Every short bankroll stakes a different amount. What that wins may need a finer unit,
        # which makes yet more short bankrolls.
        self._measure(start - self._placed)
        unit = None
        while unit != self.unit:
            unit = self.unit
            self._check_size(rounds, walks, margins)
            spares = range(self._held.hundredths, self._most.hundredths, unit.hundredths)
            if len(spares) > MOST_PARTIAL_STAKES:
                raise IllegalError(
                    f"That visit is too large to work out: a short bankroll could make over "
                    f"{MOST_PARTIAL_STAKES:,} different partial stakes. Use a rounder bankroll, "
                    "rounder bets or the simulator.",
                    field="bankroll",
                )
            for n, spare in enumerate(map(Chips.from_hundredths, spares)):
                progress("Pricing partial stakes", n / len(spares))
                if spare not in self._nets:
                    self._nets[spare] = self._chances(spare)
                    self._measure(*self._nets[spare])

    def walk(self, start: Chips, rounds: int, target: Chips | None = None) -> Walk:
        tiers = [
            (self._steps_to(self._placed + spare - start), self._steps(spare))
            for spare in sorted(self._nets)
        ]
        return Walk(tiers, inf if target is None else self._steps_to(target - start), rounds)

    def bankroll_for(self, accepted: Fraction, rounds: int) -> Chips:
        def is_enough(steps: int) -> bool:
            ruined = self.walk(self.needs + self.unit * steps, rounds).ruined
            return _chance(ruined.chances) <= accepted

        self.prepare(self.needs, rounds, _SEARCH_WALKS, margins=1)
        safe = reach(self._steps(self._most), rounds + 1)[0]
        return self.needs + self.unit * bisect_left(range(safe), True, key=is_enough)

    def _chances(self, spare: Chips) -> dict[Chips, Fraction]:
        chances = defaultdict[Chips, Fraction](Fraction)
        for net, chance in net_chances(self._question, spare).items():
            counted_as = min(net, self._ceiling or net)
            chances[counted_as] += chance
            self.met_ceiling |= counted_as != net
            self.means[spare] = self.means.get(spare, 0) + net.exact * chance
        return chances

    def _measure(self, *amounts: Chips) -> None:
        """Make the unit fine enough for these amounts too."""
        unit = gcd(self.unit.hundredths, *(amount.hundredths for amount in amounts))
        self.unit = Chips.from_hundredths(unit or 1)

    def _steps(self, spare: Chips) -> Steps:
        nets = self._nets[spare].items()
        return {net.hundredths // self.unit.hundredths: float(chance) for net, chance in nets}

    def _check_size(self, rounds: int, walks: int, margins: int) -> None:
        """Refuse at once a visit that would take too long or too much memory."""
        steps = self._steps(self._most)
        tiers = [self._steps(spare) for spare in sorted(self._nets)]
        # Stepping is mostly over the margin next to ruin, and over another next to any goal.
        additions = (len(steps) + 4) * sum(reach(steps, SHORTEST_LEAP)) * margins

        def too_large(length: int) -> bool:
            # Partial stakes may not all be priced yet, and they can spoil any packing.
            share = 1 if self._partial else tightest_packing(tiers, length)[1]
            bankrolls = max(share * sum(reach(steps, length)), sum(reach(steps, 1)))
            work = walks * length * (40_000 + share * additions)
            return bankrolls > MOST_BANKROLLS or work > MOST_WORK

        if rounds > MOST_ROUNDS or too_large(rounds):
            most = bisect_left(range(1, MOST_ROUNDS + 1), True, key=too_large)
            limit = counted(most, "round") if most else f"{MOST_BANKROLLS:,} different bankrolls"
            search = ", with a search for the bankroll," if walks > 1 else ""
            mend = "rounder bets, smaller odds" if most < MOST_ROUNDS else "fewer rounds"
            raise IllegalError(
                f"That visit is too large to work out: for these bets{search} the limit is "
                f"{limit}. Use {mend} or the simulator.",
                field="rounds",
            )

    def _steps_to(self, gap: Chips) -> int:
        return -(-gap.hundredths // self.unit.hundredths)


def _chance(chances: Array) -> float:
    return min(1.0, float(chances.sum()))
