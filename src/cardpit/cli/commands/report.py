"""The command that writes a PAR sheet or a pocket card."""

from typing import Annotated

import cardpit
from cardpit.analysis.assumptions import OF_ONE_ROUND
from cardpit.answers.terminal import print_answer
from cardpit.cli import options, screen
from cardpit.cli.options import Asked, Typed, asking, flag, option
from cardpit.core.text import printable


@asking(OF_ONE_ROUND)
def report(
    asked: Asked,
    output: Annotated[str, option("FILE", "Ends in .html, .xlsx or .csv.", "--output", "-o")],
    title: Annotated[Typed, option("TEXT", "The sheet's heading.")] = None,
    wager: Annotated[Typed, option("NAME", "Make the sheet for this wager alone.")] = None,
    pace: Annotated[Typed, option("N", "Rounds an hour.  [default: 60]")] = None,
    simulate: Annotated[Typed, option("N", "Also deal this many rounds, as a check: 10M.")] = None,
    seed: Annotated[Typed, option("S", "A whole number that fixes the check's result.")] = None,
    pocket: Annotated[bool, flag("--pocket", "Write the pocket card instead, as .html.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a PAR sheet: a table's rules, returns, strategy, expected win and exposure."""
    from cardpit.reports import par, sheet
    from cardpit.wording import pocket_card

    format = par.format_of(output)
    given = {"title": title, "wager": wager, "pace": pace, "simulate": simulate, "seed": seed}
    with options.naming_flags(rounds="simulate"), screen.showing_progress():
        odds = cardpit.odds(asked.game, asked.bets, **asked.assumptions)
        file, made = par.make_report(odds, format, pocket=pocket, **given)
    options.save_output(output, [file.content])

    if as_json:
        with screen.showing_progress():
            figures = sheet.as_json(made) if made else odds.as_json()
        screen.print_json({**figures, "output": output, "format": format})
        return
    out = screen.console()
    print_answer(out, sheet.answer(made).short() if made else pocket_card.answer(odds))
    what = "PAR sheet" if made else "pocket card"
    out.print(f"\nThe {what} is in {printable(output)}", soft_wrap=True)
