"""The commands that give exact figures: odds, advise, risk, design and report."""

import shlex
from pathlib import Path
from typing import Annotated

import cardpit
from cardpit.analysis.strategy_card import a_card_of
from cardpit.cli import options, screen
from cardpit.cli.options import Typed, option
from cardpit.cli.strategy_file import load_strategy
from cardpit.core.errors import MalformedError
from cardpit.core.text import printable, quote
from cardpit.wording import sentences, tables


def odds(
    game_name: options.GameName,
    bet: options.BetWords = None,
    strategy: options.Strategy = "best",
    sees: options.Sees = "0",
    tells: options.Tells = None,
    how_often: options.HowOften = None,
    seen: options.Seen = "",
    players: options.Players = "1",
    accept: options.Accept = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Work out exactly what each wager costs, and the best way to play."""
    from cardpit.analysis.prospects import USUAL_RISK  # it loads NumPy, which --help does not need

    game = options.load_game(game_name, rules, settings, meter)
    bets = options.load_bets(game, bet)
    with options.naming_flags(players="players", accept="accept"):
        result = cardpit.odds(
            game,
            bets,
            strategy=load_strategy(strategy),
            sees=sees,
            tells=tells,
            how_often=how_often,
            seen=seen,
            players=players,
            accept=USUAL_RISK if accept is None else accept,
        )
    if as_json:
        with screen.showing_progress():
            answer = result.as_json()
        screen.print_json(answer)
        return

    with screen.showing_progress():
        lines, laid_out = sentences.odds_details(result), tables.odds_tables(result)
    out = screen.console()
    out.print(sentences.headline(result.first), style="bold")
    screen.print_as_read(out, game, result.seen, sentences.warnings(result))
    out.print("\n".join(lines))
    if accept is not None and not result.prospects:
        out.print(sentences.NO_EDGE)
    if game.layout.suits_matter and game.read_cards(seen).suits_assumed:
        out.print("Cards seen without suits are taken as of different suits.", style="dim")
    for table in laid_out:
        screen.print_table(out, table)


def advise(
    game_name: options.GameName,
    hand: options.Hand,
    bet: options.BetWords = None,
    dealer: Annotated[str, option("CARDS", "Dealer cards face up or glimpsed.")] = "",
    among: Annotated[
        Typed, option("RANKS", "One more dealer card has one of these ranks: JQK.")
    ] = None,
    seen: options.Seen = "",
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Give the best choice for a hand, and each choice's exact value."""
    game = options.load_game(game_name, rules, settings, meter)
    with options.naming_flags():
        advice = cardpit.advise(game, hand, options.load_bets(game, bet), dealer, seen, among=among)
    if as_json:
        screen.print_json(advice.as_json())
        return

    out = screen.console()
    suits = game.layout.suits_matter or not advice.suits_assumed
    verdict = f"{advice.best.capitalize()} with" if advice.best else "No choice with"
    against = ["against", screen.card_list(advice.dealer, suits=suits)] if advice.dealer else []
    if advice.among:
        against += ["and" if against else "against", a_card_of(advice.among)]
    out.print(verdict, screen.card_list(advice.hand, suits=suits), *against, style="bold")
    out.print(advice.reason)
    screen.print_as_read(out, game, advice.seen)
    if advice.values:
        screen.print_table(out, tables.choices(advice))
    if advice.suits_assumed and game.layout.suits_matter:
        screen.note_assumed_suits(out)


def risk(
    game_name: options.GameName,
    bankroll: Annotated[str, option("AMOUNT", "The chips that you bring.")],
    rounds: Annotated[str, option("N", "The most rounds that you play.")],
    goal: Annotated[Typed, option("AMOUNT", "Stop when the bankroll reaches this.")] = None,
    bet: options.BetWords = None,
    strategy: options.Strategy = "best",
    sees: options.Sees = "0",
    tells: options.Tells = None,
    how_often: options.HowOften = None,
    pace: Annotated[str, option("N", "Rounds an hour.")] = "60",
    accept: Annotated[
        Typed, option("RISK", "Find the bankroll that keeps ruin within, say, 5%.")
    ] = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Work out how a visit ends: the chance of going broke, ending ahead or reaching a goal."""
    game = options.load_game(game_name, rules, settings, meter)
    with options.naming_flags(accept="accept"), screen.showing_progress():
        visit = cardpit.risk(
            game,
            options.load_bets(game, bet),
            bankroll=bankroll,
            rounds=rounds,
            goal=goal,
            strategy=load_strategy(strategy),
            sees=sees,
            tells=tells,
            how_often=how_often,
            pace=pace,
            accept=accept,
        )
    if as_json:
        screen.print_json(visit.as_json())
        return

    out = screen.console()
    out.print(sentences.visit(visit), style="bold")
    out.print(*sentences.visit_details(visit), sep="\n")
    screen.print_as_read(out, game)
    screen.print_table(out, tables.visit(visit))
    screen.print_table(out, tables.endings(visit))


def design(
    game_name: options.GameName,
    edge: Annotated[str, option("LOW..HIGH", "The house edge wanted, in percent.")],
    wager: Annotated[
        Typed, option("W", "A wager, or one of its house rules. Default: the main one.")
    ] = None,
    pin: Annotated[
        list[str] | None, option("ROW=ODDS", "Hold one figure, such as flush=4. Repeatable.")
    ] = None,
    limit: Annotated[str, option("N", "The most tables to list.")] = "10",
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Find whole-number pay tables with a given house edge, closest to the one in force first."""
    game = options.load_game(game_name, rules, settings, meter)
    with options.naming_flags(pins="pin"), screen.showing_progress():
        found = cardpit.design(game, wager, edge=edge, pins=_pins(pin or []), limit=limit)
    if as_json:
        screen.print_json(found.as_json())
        return

    out = screen.console()
    out.print(sentences.closest_table(found), style="bold")
    screen.print_as_read(out, game)
    if found.tables:
        screen.print_table(out, tables.candidates(found))
        for strategy in sentences.candidate_strategies(found):
            out.print(strategy)
        setting = shlex.quote(f"{found.rule}={found.tables[0].pays}")
        out.print(f"\nTry one with --set {setting}", soft_wrap=True)
    else:
        out.print(f"Widen the range{', or pin fewer figures' if pin else ''}.")
    if found.gave_up:
        out.print("The search stopped at its limit, so tables further away may be missing.")


def _pins(typed: list[str]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for word in typed:
        row, equals, odds = word.partition("=")
        if not equals or pins.setdefault(row, odds) != odds:
            message = f"Cannot pin {quote(word)}. Give each row once, as ROW=ODDS."
            raise MalformedError(message, field="pins")
    return pins


def report(
    game_name: options.GameName,
    output: Annotated[str, option("FILE", "Ends in .html, .xlsx or .csv.", "--output", "-o")],
    title: Annotated[Typed, option("TEXT", "The sheet's heading.")] = None,
    bet: options.BetWords = None,
    strategy: options.Strategy = "best",
    sees: options.Sees = "0",
    tells: options.Tells = None,
    how_often: options.HowOften = None,
    seen: options.Seen = "",
    players: Annotated[str, option("N", "How many seats make these bets.")] = "1",
    pace: Annotated[str, option("N", "Rounds an hour.")] = "60",
    simulate: Annotated[Typed, option("N", "Also deal this many rounds, as a check: 10M.")] = None,
    seed: Annotated[Typed, option("S", "A whole number that fixes the check's result.")] = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Write a PAR sheet: a table's rules, returns, strategy, expected win and exposure."""
    from cardpit.reports.par import as_bytes, check_kind, kind_of, make_sheet

    game = options.load_game(game_name, rules, settings, meter)
    kind = Path(output).suffix.lower().removeprefix(".")
    flags = {name: name for name in ("output", "players", "simulate", "seed")}
    with options.naming_flags(**flags, rounds="simulate"), screen.showing_progress():
        check_kind(kind_of(output))
        bets = options.load_bets(game, bet)
        result = cardpit.odds(
            game,
            bets,
            strategy=load_strategy(strategy),
            sees=sees,
            tells=tells,
            how_often=how_often,
            seen=seen,
            players=players,
        )
        sheet = make_sheet(result, title, pace=pace, simulate=simulate, seed=seed)
        written = as_bytes(sheet, kind_of(output))
    options.save_output(output, [written])

    if as_json:
        screen.print_json(
            {"game": game.name, "output": output, "format": kind, "notes": result.notes}
        )
        return
    out = screen.console()
    headline, *others = sheet.headlines
    out.print(headline, style="bold")
    out.print(*others, sep="\n")
    screen.print_as_read(out, game, result.seen, sentences.warnings(result))
    for table in filter(None, [*sheet.whole_table, sheet.check]):
        screen.print_table(out, table)
    out.print(f"\nThe PAR sheet is in {printable(output)}", soft_wrap=True)
