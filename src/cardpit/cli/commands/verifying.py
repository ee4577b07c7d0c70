"""The command that checks a store or an export: verify."""

import sys
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

import typer

from cardpit.cli import options, screen
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import counted, quote

MISMATCH = 1  # the exit status


def verify(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="Saved from `history --json`, or - for standard input. "
            "Without it, all that is stored and the ledger.",
        ),
    ] = None,
    as_json: options.Json = False,
    database: options.Database = None,
) -> None:
    """Replay shuffles and payments, and check the ledger. Exits with 1 on a mismatch."""
    from cardpit.store.audit import verify_store
    from cardpit.store.house import House
    from cardpit.store.restore import is_backup
    from cardpit.table.verify import Verdict, verify_file

    absent = _absent_store(database) if file is None else None
    if absent:
        verdict = Verdict(accounts=0)
    elif file is None:
        with House(database) as house:
            verdict = verify_store(house.store)
    else:
        path = options.typed_path(file)
        try:
            if file != "-" and is_backup(path):
                raise MalformedError(
                    f"{quote(file, 200)} is a database, not an export. Check a SQLite one with "
                    "--database sqlite:///FILE. `cardpit restore` checks any backup that it loads."
                )
            with nullcontext(sys.stdin.buffer) if file == "-" else path.open("rb") as saved:
                verdict = verify_file(saved)
        except OSError as error:
            raise CardpitError(f"Cannot read {quote(file, 200)}: {error.strerror}.") from None

    out, rounds = screen.console(), counted(verdict.rounds, "round")
    if as_json:
        screen.print_json({"ok": verdict.ok, **asdict(verdict)})
    elif absent:
        print(absent)
    elif verdict.mismatches:
        out.print(*verdict.problems, sep="\n")
        out.print(f"FAILED: {verdict.mismatches:,} wrong in {rounds}.", style="bold red")
    else:
        out.print(f"Verified {rounds}.", style="bold green")
        out.print(f"  Payments: {verdict.rounds:,} follow the rules.")
        out.print(f"  Shuffles: {verdict.rounds - verdict.pending:,} match their commitments.")
        if verdict.pending:
            out.print(f"  Shuffles pending: {verdict.pending:,}, until their running shoe ends.")
        if verdict.accounts is not None:
            accounts = counted(verdict.accounts, "account")
            out.print(f"  Ledger: every chip of {accounts} is explained.")
    for game, count in () if as_json else verdict.unchecked.items():
        what = counted(count, "round") if count else "a table"
        out.print(f"NOT CHECKED: {what} of {quote(game)}, which is not installed.", style="bold")
    if not verdict.ok:
        raise typer.Exit(MISMATCH)


def _absent_store(database: str | None) -> str | None:
    """A sentence if there is no store. Opening it would make one, and so hide a failed restore.

    That is normal in the data folder before the first visit, but an error for `--database`.
    """
    from cardpit.store.engines import engine_at, tables_in
    from cardpit.store.errors import name_of

    with engine_at(database) as engine:
        if tables_in(engine):
            return None
    words = f"There is nothing to verify: no Cardpit store is at {name_of(engine)}."
    if database:
        raise CardpitError(words)
    return words
