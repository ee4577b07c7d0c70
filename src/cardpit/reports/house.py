"""The parts of a PAR sheet that a manager or a test laboratory looks for."""

import json
from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from math import isnan, sqrt

from cardpit.analysis.close_hands import close_hands
from cardpit.analysis.exposure import Exposure
from cardpit.analysis.odds import Odds
from cardpit.analysis.returns import Returns
from cardpit.analysis.seats import AllSeats
from cardpit.answers.figures import Figure, FigureTable, Rows, amount, percent
from cardpit.core.errors import IllegalError
from cardpit.core.odds import without_for
from cardpit.core.text import capital, counted
from cardpit.games.bets import check_limits
from cardpit.games.game import Game
from cardpit.reports.check import CheckedWager
from cardpit.wording import sentences


def fingerprint(game: Game) -> str:
    """Sixteen digits that name the rules, however they were spelled.

    Rules that are standard are left out, so a release that adds a rule changes no fingerprint.

    >>> from cardpit import RedDog
    >>> fingerprint(RedDog(spread_pays="5/4/2/1")) == fingerprint(RedDog())
    True
    """
    to_one = {k: without_for(v) for k, v in game.changes.items() if isinstance(v, str)}
    rules = json.dumps([game.name, game.with_rules(**to_one).changes], sort_keys=True)
    return sha256(rules.encode()).hexdigest()[:16]


def either_side(odds: Odds) -> FigureTable:
    """The values of the hands next to the strategy's line, if no card seen moves it."""
    game, hands = odds.game, close_hands(odds)
    choices = list(dict.fromkeys(name for hand in hands for name in hand.values))
    rows: Rows = [
        (
            capital(hand.name),
            percent(hand.chance),
            *(Figure(hand.values[c], 6, signed=True) if c in hand.values else "" for c in choices),
            capital(hand.chosen),
        )
        for hand in hands
    ]
    note = (
        f"Values are the player's average net in chips, for "
        f"{sentences.bets(game, odds.bets_with(game.main.name))}, over all the hands of each row."
    )
    headings = ("Hand", "Chance", *map(capital, choices), "Choice")
    return FigureTable("Either side of the line", headings, rows, note)


def house_headline(table: Returns) -> str:
    """What a wager earns.

    >>> from cardpit import ThreeCardPoker, odds
    >>> house_headline(odds(ThreeCardPoker()).first)
    'The house wins 3.37 chips for every 100 of Ante.'
    """
    if not table.house_edge:
        return f"{table.title} is a fair bet: on average the house neither wins nor loses."
    return f"The house {house_result(100 * table.house_edge)} for every 100 of {table.title}."


def house_result(win: Fraction) -> str:
    return f"{'wins' if win > 0 else 'loses'} {sentences.chips(abs(win))}" if win else "breaks even"


def takings(odds: Odds, pace: int) -> str:
    """What all the bets at all the seats are worth to the house, in a sentence.

    >>> from cardpit import RedDog, odds
    >>> takings(odds(RedDog(), 10, players=2), 50)
    'With 10 on Bet at each of 2 seats, the house wins 27.51 chips in an average hour of 50 rounds.'
    """
    where = (
        f"at each of {odds.question.players} seats" if odds.question.players > 1 else "at one seat"
    )
    result = house_result(-odds.together.mean * odds.question.players * pace)
    return (
        f"With {sentences.bets(odds.game, odds.bets)} {where}, the house {result} "
        f"in an average hour of {counted(pace, 'round')}."
    )


def beyond_limits(odds: Odds) -> list[str]:
    """A warning if the table would not take these bets, since the exposure is within its limits."""
    try:
        check_limits(odds.game, odds.bets)
    except IllegalError as error:
        return [f"{error} The expected win is for that bet, and the exposure for the limits."]
    return []


def table_win(found: AllSeats, odds: Odds, pace: int) -> FigureTable:
    """What the house wins from all the seats, in a round and in an hour of `pace` rounds."""
    game = odds.game
    rows: Rows = [
        (label, Figure(-found.mean * n, 2), Figure(found.standard_deviation * sqrt(n), 2))
        for label, n in (("One round", 1), (f"One hour, at {counted(pace, 'round')}", pace))
    ]
    notes = [f"In chips, with {sentences.bets(game, odds.bets)} at each seat."]
    if found.correlation is None:
        notes.append(
            "This strategy has too many choices to count two seats together, so the deviation is "
            "a bound: that of seats which always win and lose as one."
        )
    elif odds.question.players > 1 and game.layout.shared:
        notes.append("The seats share all the cards and play alike, so they win and lose as one.")
    elif odds.question.players > 1 and found.standard_deviation:
        notes.append(
            f"The seats meet the same dealer's cards, and two seats' results have a correlation of "
            f"{found.correlation:.4f}. That is counted over every deal of two hands, not sampled."
        )
    if odds.question.players > 1 and odds.question.glimpse.cards:
        notes.append("All the seats are taken to have the same glimpse.")
    if game.meters:
        notes.append("Every prize is taken from the meter as it stands, even a round's second.")
    deviation = "Deviation, at most" if found.correlation is None else "Standard deviation"
    title = f"The house's win from {counted(odds.question.players, 'seat')}"
    return FigureTable(title, ("In", "Expected win", deviation), rows, " ".join(notes))


def greatest_exposure(most: Exposure, odds: Odds) -> FigureTable:
    game, players = odds.game, odds.question.players
    label = "One round of one seat" if players > 1 else "One round"
    rows = [(label if most.exact else f"{label}, at most", amount(most.one_seat))]
    notes = [f"That is at the table's limits, with {sentences.bets(game, most.bets)}."]
    notes.append(
        "Some deal does pay one seat that much."
        if most.exact
        else "It is a bound. These bets are too many to count together, so each one's own best is "
        "added up, though one deal may not win them all."
    )
    if players > 1:
        notes += ["One seat's figure leaves out envy."] * sentences.pays_envy(game)
        label = f"One round of {players} seats{'' if most.all_exact else ', at most'}"
        rows.append((label, amount(most.all_seats)))
        notes.append(
            "Some deal does pay the seats that much together."
            if most.all_exact
            else "No deal pays the seats more than their figure, with any envy, but it is a bound "
            "and may not be reached."
        )
    title = f"The most that {'the seats' if players > 1 else 'one seat'} can win"
    note = " ".join([*notes, *sentences.meters(game)])
    return FigureTable(title, ("In", "Net from the house"), rows, note)


def simulated_check(checks: Sequence[CheckedWager], odds: Odds) -> list[FigureTable]:
    if not checks:
        return []
    rows: Rows = [
        (
            check.title,
            percent(check.exact),
            *("-" if isnan(n) else percent(n) for n in (check.measured, check.low, check.high)),
            {True: "Yes", False: "No", None: "-"}[check.agrees],
        )
        for check in checks
    ]
    notes = [
        f"{counted(checks[0].rounds, 'round')} dealt to one seat, with seed {checks[0].seed}.",
        "By chance, the exact edge falls outside one interval in 20.",
    ]
    if any(table.envy for table in odds.wagers.values()):
        notes.append("One seat gets no envy, so these edges leave it out.")
    if odds.game.layout.penetration:
        notes.append("The shoe was dealt to its cut card, and the exact edge is for a fresh one.")
    headings = ("Wager", "Exact edge", "Measured", "95% from", "to", "Exact is inside")
    return [FigureTable("Simulated check", headings, rows, " ".join(notes))]
