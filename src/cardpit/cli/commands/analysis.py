"""The commands that give exact figures: odds, advise, risk and design."""

import shlex
from typing import Annotated

import cardpit
from cardpit.analysis.assumptions import OF_MANY_ROUNDS, OF_ONE_HAND, OF_ONE_ROUND
from cardpit.cli import options, screen
from cardpit.cli.options import Asked, Typed, asking, option
from cardpit.core.errors import MalformedError
from cardpit.core.text import quote

Pace = Annotated[str, option("N", "Rounds an hour.")]


@asking(OF_ONE_ROUND)
def odds(
    asked: Asked,
    accept: options.Accept = None,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    """Work out exactly what each wager costs, and the best way to play."""
    found = cardpit.odds(asked.game, asked.bets, accept=accept, **asked.assumptions)
    screen.show(found, as_json=as_json, full=full)


@asking(OF_ONE_HAND)
def advise(
    asked: Asked,
    hand: options.Hand,
    dealer: Annotated[str, option("CARDS", "Dealer cards face up or glimpsed.")] = "",
    among: Annotated[
        Typed, option("RANKS", "One more dealer card has one of these ranks: JQK.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Give the best choice for a hand, and each choice's exact value."""
    seen = asked.assumptions["seen"] or ""
    advice = cardpit.advise(asked.game, hand, asked.bets, dealer, seen, among=among)
    screen.show(advice, as_json=as_json)


@asking(OF_MANY_ROUNDS)
def risk(
    asked: Asked,
    bankroll: Annotated[str, option("AMOUNT", "The chips that you bring.")],
    rounds: Annotated[Typed, option("N", "The most rounds that you play.")] = None,
    hours: Annotated[Typed, option("H", "Or the most hours, at --pace.")] = None,
    goal: Annotated[Typed, option("AMOUNT", "Stop when the bankroll reaches this.")] = None,
    pace: Pace = "60",
    accept: Annotated[
        Typed, option("RISK", "Find the bankroll that keeps ruin within, say, 5%.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a real table: how to play, and how a visit ends.

    It gives each bet's cost, and the chance of going broke, ending ahead or reaching a goal.
    Give the table's pays with --set, such as --set pair_plus=40-30-6-3-1. For example:

    \b
      cardpit risk three-card --bankroll 200 --hours 3 --bet 10 --bet pair-plus=5
    """
    with screen.showing_progress():
        visit = cardpit.risk(
            asked.game,
            asked.bets,
            bankroll=bankroll,
            rounds=rounds,
            hours=hours,
            goal=goal,
            pace=pace,
            accept=accept,
            **asked.assumptions,
        )
    screen.show(visit, as_json=as_json)


@asking(OF_ONE_ROUND)
def design(
    asked: Asked,
    edge: Annotated[str, option("LOW..HIGH", "The house edge wanted, in percent.")],
    wager: Annotated[
        Typed, option("W", "A wager, or one of its house rules. Default: the main one.")
    ] = None,
    pin: Annotated[
        list[str] | None, option("ROW=ODDS", "Hold one figure, such as flush=4. Repeatable.")
    ] = None,
    limit: Annotated[str, option("N", "The most tables to list.")] = "10",
    as_json: options.Json = False,
) -> None:
    """Find whole-number pay tables with a given house edge, the simplest changes first."""
    with options.naming_flags(pins="pin"), screen.showing_progress():
        found = cardpit.design(
            asked.game,
            wager,
            edge=edge,
            pins=_pins(pin or []),
            limit=limit,
            bets=asked.bets,
            **asked.assumptions,
        )
    screen.show(found, as_json=as_json)
    if found.tables and not as_json:
        setting = shlex.quote(f"{found.rule}={found.tables[0].pays}")
        screen.console().print(f"\nTry one with --set {setting}", soft_wrap=True)


def _pins(typed: list[str]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for word in typed:
        row, equals, odds = word.partition("=")
        if not equals or pins.setdefault(row, odds) != odds:
            message = f"Cannot pin {quote(word)}. Give each row once, as ROW=ODDS."
            raise MalformedError(message, field="pins")
    return pins
