"""The commands about a player's past rounds: history and stats."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from rich.padding import Padding
from rich.text import Text

from cardpit.answers.blocks import Answer
from cardpit.answers.terminal import print_answer
from cardpit.cli import options, screen
from cardpit.cli.options import flag, option
from cardpit.core.errors import MalformedError
from cardpit.core.spreadsheets import BYTE_ORDER_MARK
from cardpit.core.text import counted, listed, printable, quote
from cardpit.games.registry import game_title, is_installed

if TYPE_CHECKING:
    from rich.console import Console

    from cardpit.coach.stats import Mistake, Stats
    from cardpit.store.house import House
    from cardpit.table.records import PlayedRound
    from cardpit.table.seating import Player

SHOWN = 20


def history(
    player_name: options.PlayerName = None,
    last: Annotated[
        int | None,
        option(
            "N",
            f"Only the last N rounds. The default is {SHOWN}, or all in JSON and CSV.",
            min=1,
            max=10**6,
        ),
    ] = None,
    as_csv: Annotated[bool, flag("--csv", "Print CSV, in UTF-8.")] = False,
    output: Annotated[
        options.Typed,
        option("FILE", "Save the CSV or JSON here. Excel opens this CSV.", "--output", "-o"),
    ] = None,
    as_json: options.Json = False,
    database: options.Database = None,
) -> None:
    """List finished rounds, oldest first. The JSON is what `verify` checks."""
    from cardpit.store.house import House
    from cardpit.store.players import DEFAULT_NAME
    from cardpit.table.books import STARTING_CHIPS
    from cardpit.table.exports import export_csv, export_json

    if as_csv and as_json:
        raise MalformedError("Give --csv or --json, not both.")
    if output is not None and not (as_csv or as_json):
        as_csv, as_json = (output.lower().endswith(ending) for ending in (".csv", ".json"))
        if not (as_csv or as_json):
            raise MalformedError("With --output, give --csv or --json, or a name that ends so.")
    with House(database) as house:
        player = _find_player(house, player_name)
        name = player.name if player else player_name or DEFAULT_NAME
        balance = house.players.chips(player).balance if player else STARTING_CHIPS
        count = last or (None if as_csv or as_json else SHOWN)
        played: Iterable[PlayedRound] = ()
        if player and count:
            played = reversed(house.history.latest(player, count))
        elif player:
            played = house.history.every(player)

        if output is not None:
            as_file = chain([BYTE_ORDER_MARK], export_csv(played))
            lines = as_file if as_csv else export_json(name, balance, played)
            options.save_output(output, map(str.encode, lines))
        elif as_json:
            sys.stdout.writelines(export_json(name, balance, played))
        elif as_csv:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.writelines(export_csv(played))
        else:
            _show_rounds(list(played), f"{name} has {balance} chips.")


def _show_rounds(played: list[PlayedRound], closing: str) -> None:
    from cardpit.table.records import cards_of

    out = screen.console()
    wide = out.width >= 76
    table = screen.columns(
        "When (UTC)", "Game", "Bets", "Hand", "Dealer", "Choice", "Net", right=[6]
    )
    for round in played:
        installed = is_installed(round.game)
        name = round.game if installed else game_title(round.game)
        title = round.the_game().title_of if installed else printable
        when = round.time[5:16].replace("T", " ")
        bets = ", ".join(f"{title(wager)} {stake}" for wager, stake in round.bets.items())
        hand, dealer = (screen.card_list(cards_of(cards)) for cards in (round.hand, round.dealer))
        own = round.seats[round.seat]
        notes = [f"{round.choice} {own.extra}" if own.extra else round.choice or ""]
        notes += ["(house)"] * own.house_chose + ["(night)"] * round.night
        choice, net = " ".join(notes).strip(), screen.result(round.net)
        if wide:
            table.add_row(when, name, bets, hand, dealer, choice, net)
        else:
            out.print(f"{when}  {name}  {bets}", style="dim")
            out.print(Text.assemble("  ", hand, " | ", dealer, f"  {choice}  ", net))
    if wide and played:
        out.print(table)
    shown = f"{counted(len(played), 'round')} shown." if played else "No rounds yet."
    out.print(f"{shown} {closing}")


def stats(
    player_name: options.PlayerName = None,
    mistakes: Annotated[int, option("N", "How many of the costliest mistakes to list.", min=0)] = 5,
    as_json: options.Json = False,
    database: options.Database = None,
) -> None:
    """Split your result into what the house edge cost, what your mistakes cost, and luck."""
    from cardpit.coach.stats import stats_of
    from cardpit.coach.totals import Totals
    from cardpit.store.coaching import player_stats
    from cardpit.store.house import House
    from cardpit.store.players import DEFAULT_NAME
    from cardpit.table.seating import read_name

    with House(database) as house, screen.showing_progress():
        if player := _find_player(house, player_name):
            stats = player_stats(house, player)
        else:
            stats = stats_of(read_name(player_name or DEFAULT_NAME), Totals(), [])
    if as_json:
        screen.print_json(stats.model_dump(mode="json"))
        return

    out = screen.console()
    out.print(stats.headline, style="bold")
    if not stats.rounds:
        out.print("Play some, and this tells your luck from your skill.")
        return
    _show_parts(out, stats)
    from cardpit.coach.stats import stats_tables

    out.print()
    print_answer(out, Answer(*stats_tables(stats)))
    _show_mistakes(out, stats.costliest[:mistakes], stats.mistakes, player_name)


def _show_parts(out: Console, stats: Stats) -> None:
    table = screen.columns("", "", "", right=[1])
    table.columns[1].no_wrap = True
    for part in stats.parts:
        table.add_row(part.title, screen.result(part.chips), Text(part.words, "dim"))
    table.add_row("Result", screen.result(stats.net), style="bold")
    out.print(Padding(table, (1, 0), expand=False))
    out.print(stats.how_unusual)


def _show_mistakes(out: Console, mistakes: list[Mistake], every: int, player: str | None) -> None:
    from cardpit.table.records import cards_of

    if not mistakes:
        return
    out.print(f"\nCostliest mistakes ({len(mistakes)} of {every:,})", style="bold")
    for slip in mistakes:
        verdict = f"{slip.choice.capitalize()} cost {slip.chips}; {slip.best} was best."
        out.print(Text.assemble(screen.card_list(cards_of(slip.hand)), f"  {verdict}"))
        out.print(screen.aside(f"Round {slip.id}. {slip.reason}"))
    same = ", with the same --player" if player else ""
    out.print(f"\nTo practise one{same}:")
    out.print(f"cardpit drill {mistakes[0].game} --round {mistakes[0].id}", soft_wrap=True)


def _find_player(house: House, name: str | None) -> Player | None:
    """None for a name that has never played, with a note in case it is a slip."""
    from cardpit.store.players import DEFAULT_NAME

    player = house.players.find(name)
    if player is None and (others := house.players.names()):
        screen.console(stderr=True).print(
            f"Nobody called {quote(name or DEFAULT_NAME)} has played here. "
            f"--player takes {listed(others)}."
        )
    return player
