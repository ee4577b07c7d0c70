"""The drill of dealing: call a finished round, and say what each spot gets."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from cardpit.coach.pitfalls import AT_THE_CAP, Pitfall, Pitfalls
from cardpit.coach.questions import Case, Mark, Step, in_any_suits
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.odds import LOSING_WORDS, PUSHING_WORDS, in_digits, read_prize
from cardpit.core.text import listed, plain, quote
from cardpit.games.bets import Bets, further_stake, read_bets, read_choice
from cardpit.games.explanations import explain_lines
from cardpit.games.game import Game
from cardpit.games.parts import CAP
from cardpit.games.settlement import StakedPayment, facet_outcome, pay
from cardpit.wording import sentences

STAKES = (5, 10, 15, 20, 25, 35, 50, 75)
SIDE_BET_SHARE = 0.75
BOLD_SHARE = 0.7
MOST_GROWTH = 5000  # chips that a meter may stand above its seed
LOSES, PUSH, NO_BONUS, CUTS = "Loses", "Push", "Nothing", "Cuts"
NONE_EARNED, CAP_PROMPT = "This hand does not earn it.", "What the cap cuts"

_WINS = r"(?:wins?|won|pays?|paid|gets?)"
_LOSES = rf"(?:{LOSING_WORDS}|taken?|takes|collect(?:s|ed)?)"
_TIES = r"(?:a )?(?:push(?:es|ed)?|tie[sd]?|draw|stand[- ]?off)"
_SAYINGS = {
    "Yes": r"(?:yes,? )?(?:dealer )?qualifie[sd]",
    "No": r"(?:no,? )?(?:dealer )?(?:does ?n[o'\u2019]?t qualify|not qualified|no qualif\w+)",
    "Player": r"player(?: wins| won)?",
    "Dealer": r"(?:dealer|house)(?: wins| won)?",
    "Nobody": rf"{_TIES}|(?:nobody|no[- ]?one|neither)(?: wins)?",
    LOSES: rf"{_LOSES}(?: it)?|(?:dealer|house) wins",
    PUSH: rf"{_TIES}|{PUSHING_WORDS}|stays|no action",
    NO_BONUS: rf"{_LOSES}|none|{_WINS} nothing",
}
"""How dealers say each option, besides by its own name."""
_AMOUNT = re.compile(
    rf"(?:(?P<loses>{_LOSES} ?-?|-)|{_WINS}(?: at)?|\+)? ?"
    r"(?P<figure>[$€£\d.].*?|even.*?)(?: chips?)?"
)


class Call(NamedTuple):
    """One thing that the dealer must get right."""

    step: Step
    answer: str
    reason: str
    stake: Chips = NOTHING
    rides_on: Chips = NOTHING
    """The chips that its odds are reckoned on. A bonus has no stake, but rides on one."""
    also: str | None = None
    """Another way to say the answer."""


class Dealing:
    """Makes and marks the questions."""

    def __init__(self, game: Game) -> None:
        self._game, self._pitfalls = game, Pitfalls(game)
        payments = (paid for each in self._pitfalls.payments.values() for paid in each)
        self._bonuses = {paid.payment.wager: paid for paid in payments if paid.payment.on}
        self.topics = [*dict.fromkeys(pitfall.topic for pitfall in self._pitfalls.every)]

    def invent(self, random: Random) -> Case:
        game, drawn = self._game, None
        while drawn is None:
            topic = random.choice(self.topics)
            alike = [each for each in self._pitfalls.every if each.topic == topic]
            pitfall = random.choice(alike) if len(alike) > 1 else alike[0]
            drawn = self._pitfalls.draw(pitfall, random)
        choices = [c.name for c in game.choices(game.kind(drawn[0])) if c.folds == pitfall.folds]
        choice = choices and choices[0 if random.random() < BOLD_SHARE else -1]
        hand, dealer = in_any_suits(game.layout, random, *drawn, keep=pitfall.wager is not None)
        bets = self._bets(random, pitfall)
        grown = {n: seed + Chips(random.randrange(MOST_GROWTH)) for n, seed in game.meters.items()}
        meters = {name: meter for name, meter in grown.items() if name in bets}
        return Case(
            topic=topic, bets=bets, hand=hand, dealer=dealer, choice=choice or None, meters=meters
        )

    def name(self, case: Case) -> str:
        return " ".join([*case.hand, *case.dealer])

    def situation(self, case: Case) -> str:
        game = self._game.at_meter(case.meters)
        said = [
            f"The player chose to {case.choice}." if case.choice else "The player had no choice."
        ]
        said += sentences.meters(game) if case.meters else []
        return " ".join(
            said + [f"Winnings are capped at {game.max_payout}."] * bool(game.max_payout)
        )

    def steps(self, case: Case) -> list[Step]:
        return [call.step for call in self._calls(case)]

    def mark(self, case: Case, place: int, answer: str) -> Mark:
        call = self._calls(case)[place]
        given = _read(call, answer)
        return Mark(
            prompt=call.step.prompt,
            given=given,
            answer=call.answer,
            right=given in (call.answer, call.also),
            reason=call.reason,
        )

    def lesson(self, case: Case) -> str:
        game = self._game
        hand, later = game.read_deal(case.hand, case.dealer).groups
        shown = f" {game.later_title}: {game.describe_later(hand, later)}." if later else ""
        if len(later) == len(hand) and game.describe(later) == game.describe(hand):
            shown += f" That is {game.threshold_name(hand)} against {game.threshold_name(later)}."
        return f"Player: {game.describe_ended(hand, later)}.{shown}"

    def rule(self, case: Case) -> str:
        return f"{self._game.notice()}." if self._game.notice() else ""

    def _bets(self, random: Random, pitfall: Pitfall) -> Bets:
        game, bets = self._game, {}
        for name, wager in game.house_wagers.items():
            if wager is game.main or name == pitfall.wager or random.random() < SIDE_BET_SHARE:
                least, most = game.limits_of(name)
                stakes = [n for n in map(Chips, STAKES) if least <= n <= most]
                bets[name] = (
                    most if pitfall.topic == AT_THE_CAP else random.choice(stakes or [least])
                )
        return bets

    def _calls(self, case: Case) -> list[Call]:
        game = self._game.at_meter(case.meters)
        hand, later = game.read_deal(case.hand, case.dealer).groups
        bets, kind = read_bets(game, case.bets), game.kind(hand)
        explained = explain_lines(game.settle(bets, hand, later, case.choice))
        first, why = explained[0].line, {each.line.wager: each.why for each in explained}
        if len(later) < game.later_count(kind):
            raise IllegalError("A finished round shows the dealer's cards.", field="dealer")
        calls = []
        if game.has_qualifier and later:
            step = Step(prompt="Does the dealer qualify?", options=["Yes", "No"])
            held = f"{game.describe(later).capitalize()}. {self.rule(case)}"
            calls.append(Call(step, "Yes" if game.qualifies(later) else "No", held))

        step = Step(prompt="Who wins?", options=["Player", "Dealer", "Nobody"])
        winner = "Player" if first.net > 0 else "Dealer" if first.net < 0 else "Nobody"
        calls.append(Call(step, winner, why[first.wager]))

        choice = read_choice(game, kind, bets, case.choice) if case.choice else None
        extra = further_stake(game, bets, choice)
        paid = pay(game, bets, kind, choice, partial(facet_outcome, hand, later))
        # A bonus, envy or a cap is asked about even when there is none, or the question would give
        # it away.
        bonuses = {name: replace(usual, net=0) for name, usual in self._bonuses.items()}
        bonuses |= {line.payment.wager: line for line in paid if line.payment.on}
        for line in [*(line for line in paid if line.stake), *bonuses.values()]:
            rides_on = bets.get(line.rides_on, NOTHING) if line.rides_on else extra
            calls.append(self._spot(line, rides_on, why.get(line.payment.wager, NONE_EARNED)))
        return [*calls, *self._envy(paid), *self._cap(paid)]

    def _spot(self, paid: StakedPayment, rides_on: Chips, reason: str) -> Call:
        payment, (_, stake, net, _) = paid.payment, paid.line
        title = self._game.title_of(payment.wager)
        step = Step(
            prompt=f"{title} of {stake}" if stake else title,
            options=[LOSES, PUSH] if stake else [NO_BONUS],
            takes_amount=True,
        )
        call = Call(step, _said(net, stake), reason, stake, rides_on)
        if not (payment.chips or payment.share):
            return call
        # A sum is paid in place of the stake, so a dealer may name the sum or what it nets.
        also = call.answer if net >= 0 else f"{LOSES} {-net}"
        return call._replace(answer=f"Pays {net + stake}", also=also)

    def _envy(self, paid: list[StakedPayment]) -> Iterator[Call]:
        for line in paid:
            if (bet := self._game.wagers.get(line.wager)) and bet.envy:
                prompt, envy = f"Envy on {bet.title}, to each other seat", line.payment.envy
                step = Step(prompt=prompt, options=[NO_BONUS], takes_amount=True)
                reason = (
                    f"Each other seat that made the bet is paid {envy}." if envy else NONE_EARNED
                )
                yield Call(step, _said(envy, NOTHING), reason)

    def _cap(self, paid: list[StakedPayment]) -> Iterator[Call]:
        if self._game.max_payout:
            cut = -sum((each.line.net for each in paid if each.wager == CAP), NOTHING)
            step = Step(prompt=CAP_PROMPT, options=[NO_BONUS], takes_amount=True)
            reason = self._game.limits_in_words()[-1]
            yield Call(step, f"{CUTS} {cut}" if cut else NO_BONUS, reason)


def _said(net: Chips, stake: Chips) -> str:
    if net:
        return f"Pays {net}" if net > 0 else LOSES
    return PUSH if stake else NO_BONUS


def _read(call: Call, answer: str) -> str:
    """An answer in the words that the right one has, so that the two can be compared.

    >>> spot = Step(prompt="Pair Plus of 10", options=[LOSES, PUSH], takes_amount=True)
    >>> call = Call(spot, "Pays 60", "", stake=Chips(10), rides_on=Chips(10))
    >>> [_read(call, said) for said in ("wins 60", "6 to 1", "lost", "-10", "-999")]
    ['Pays 60', 'Pays 60', 'Loses', 'Loses', 'Loses 999']
    """
    step, text = call.step, re.sub(r"^(?:the|it) |[.!]$", "", in_digits(plain(answer)))
    if step.takes_amount:
        spot = plain(step.prompt).removesuffix(f" of {call.stake}")
        text = re.sub(rf"^(?:you|player|(?:cap )?cuts?|{re.escape(spot)}) ", "", text)
    for option in step.options:
        if (text and option.lower().startswith(text)) or re.fullmatch(_SAYINGS[option], text):
            return option
    if step.takes_amount and (said := _AMOUNT.fullmatch(text)):
        figure = re.sub(r"(?<=\d) ?- ?(?=\d)", " to ", said["figure"])
        is_odds = re.search("even|to|for|[:/]", figure)
        amount = call.rides_on * read_prize(figure).odds if is_odds else Chips(figure)
        if call.answer == LOSES and not (amount or is_odds or said["loses"]):
            return LOSES  # a hand that loses is paid 0, as on a pay table's last row
        if amount < 0:  # 0 for 1
            return _said(-call.stake, call.stake)
        if step.prompt == CAP_PROMPT:
            return f"{CUTS} {amount}" if amount else NO_BONUS
        if said["loses"] and amount != call.stake:
            return f"{LOSES} {amount}"
        return _said(-amount if said["loses"] else amount, call.stake)
    options = [*step.options, *["the amount paid"] * step.takes_amount]
    start = f"{quote(answer)} is not an answer here" if text else "This needs an answer"
    raise MalformedError(f"{start}. Give {listed(options)}.")
