"""The commands that answer from the rules alone: rules, settle and rank."""

from typing import Annotated

import typer

import cardpit
from cardpit.cli import drawing, options, screen
from cardpit.cli.options import Typed, flag, option
from cardpit.core.cards import codes
from cardpit.core.errors import CardpitError
from cardpit.core.odds import spell_odds
from cardpit.core.text import listed, quote
from cardpit.games.rules_file import presets, write_rules
from cardpit.wording.notes import table_notes
from cardpit.wording.sentences import SUITS_ASSUMED, rule_values


def rules(
    game_name: options.GameName,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    toml: Annotated[bool, flag("--toml", "Print only a rules file, to save and edit.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show how a game is played, the rules and pay tables in force, and the presets."""
    game = options.load_game(game_name, rules, settings, meter)
    known, notes = presets(type(game)), table_notes(game)
    if as_json:
        tables = {
            posted.title: {name: spell_odds(odds) for name, odds in posted.rows.items()}
            for posted in game.pay_tables()
        }
        described = {name: preset.description for name, preset in known.items()}
        in_force = {"game": game.name, "rules": game.rules, "wagers": list(game.wagers)}
        in_force["meters"] = game.meters
        screen.print_json({**in_force, "pay_tables": tables, "presets": described, "notes": notes})
        return
    if toml:
        screen.print_notes(screen.console(stderr=True), notes)
        screen.print_file(write_rules(game))
        return

    out = screen.console()
    out.print(game.title, style="bold")
    screen.print_notes(out, notes)
    out.print(drawing.how_to_play(game), "", drawing.pay_tables(game), "")
    out.print("House rules", style="bold")
    standard = rule_values(type(game)())
    for key, value in rule_values(game).items():
        was = f"  (standard: {standard[key]})" if key in game.changes else ""
        out.print(f"  {key} = {value}{was}")
    out.print("\nPresets, for --rules", style="bold")
    table = screen.columns("", "")
    for name, preset in known.items():
        table.add_row(f"  {name}", preset.description)
    out.print(table)
    out.print("\nChange one rule with --set KEY=VALUE, or edit a file and give it to --rules:")
    out.print(f"  cardpit rules {game.name} --toml > house.toml", soft_wrap=True)


def settle(
    game_name: options.GameName,
    hand: options.Hand,
    bet: options.BetWords = None,
    dealer: Annotated[str, option("CARDS", "The cards shown after the choice.")] = "",
    choice: Annotated[
        Typed, typer.Option(help="raise, call, play or fold. raise=5 is a partial raise.")
    ] = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    as_json: options.Json = False,
) -> None:
    """Say what a given deal pays, and why."""
    game = options.load_game(game_name, rules, settings, meter)
    bets = options.load_bets(game, bet)
    with options.naming_flags("hand", "dealer", "choice"):
        paid = game.settle(bets, hand, dealer, choice)
    screen.show(paid, as_json=as_json)


def rank(
    typed: Annotated[
        list[str], typer.Argument(metavar="HAND...", help='Each in one word or quotes: "Ah Kd 2c".')
    ],
    as_json: options.Json = False,
) -> None:
    """Name three-card hands and compare them. Each is judged alone, so they may share cards."""
    game = cardpit.ThreeCardPoker()
    readings = []
    for text in typed:
        try:
            readings.append(game.read_deal(text))
        except CardpitError as error:
            mend = ' Put each hand in quotes: "Ah Kd 2c".' if error.field == "hand" else ""
            raise CardpitError(f"{quote(text)}: {error}{mend}") from None
    hands = [reading.groups[0] for reading in readings]
    standings = [game.standing(hand) for hand in hands]
    winners = [n for n, standing in enumerate(standings) if standing == max(standings)]

    if as_json:
        named = [
            {
                "cards": codes(hand),
                "category": game.kind_name(game.kind(hand)),
                "description": game.describe(hand),
                "suits_assumed": assumed,
            }
            for (hand,), assumed in readings
        ]
        screen.print_json({"winners": winners, "hands": named})
        return

    out = screen.console()
    table = screen.columns("", "", "")
    for n, hand in enumerate(hands):
        best = "bold" if n in winners else None
        table.add_row(f"{n + 1}.", screen.card_list(hand), game.describe(hand), style=best)
    out.print(table)
    if len(hands) > 1:
        numbers = listed((n + 1 for n in winners), "and")
        out.print(f"Hands {numbers} tie." if len(winners) > 1 else f"Hand {numbers} wins.")
    if any(reading.suits_assumed for reading in readings):
        out.print(SUITS_ASSUMED, style="dim")
