"""The commands that save the store and go back to it: backup and restore."""

import os
from contextlib import nullcontext
from typing import Annotated

import typer

from cardpit.cli import options, screen
from cardpit.cli.options import option
from cardpit.core.text import counted, printable

UNSOUND = 1  # the exit status, as from `verify`


def backup(
    file: Annotated[
        str,
        typer.Argument(
            metavar="[FILE]",
            help="A new file, or a folder to put one in. Without it, this folder.",
            show_default=False,
        ),
    ] = ".",
    as_json: options.Json = False,
    database: options.Database = None,
) -> None:
    """Save a copy of every player, table and round, and check it. Play can go on meanwhile."""
    from cardpit.store.backup import back_up, stamped
    from cardpit.store.engines import engine_at
    from cardpit.store.restore import obstacle_to_restoring

    with engine_at(database) as engine:
        sqlite, target = engine.name == "sqlite", options.typed_path(file)
        if target.is_dir() or file.endswith(("/", os.sep)):
            target /= stamped("cardpit", ".db" if sqlite else ".dump")
        back_up(engine, target)
        problem = obstacle_to_restoring(engine)

    if as_json:
        screen.print_json({"file": str(target), "problem": problem})
    elif problem:
        print(f"FAILED: `cardpit restore` will refuse this copy. {printable(problem)}")
        print(f"It is kept as {printable(str(target))}. Keep your earlier backups too.")
    else:
        print(f"Saved {printable(str(target))}")
        where = "" if sqlite else ", with a new, empty --database"
        print(f"To go back to it, stop Cardpit and give it to `cardpit restore`{where}.")
    if problem:
        raise typer.Exit(UNSOUND)


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Saved by `cardpit backup`.")],
    replacing: Annotated[
        options.Typed,
        option("URL", "The database that was in use, if not this one. Its sign-outs carry over."),
    ] = None,
    as_json: options.Json = False,
    database: options.Database = None,
) -> None:
    """Check a backup and go back to it, with new shuffles. The present store is set aside."""
    from cardpit.store import restore as restoring
    from cardpit.store.engines import engine_at

    with engine_at(database) as engine, engine_at(replacing) if replacing else nullcontext() as old:
        restored = restoring.restore(engine, options.typed_path(file), old)

    if as_json:
        screen.print_json(restored._asdict())
        return
    print(f"Verified {counted(restored.rounds, 'round')}, and restored {restored.store}")
    if restored.tables:
        tables = counted(restored.tables, "open table")
        print(f"{tables} shuffled afresh, and any stakes in play went back.")
    if restored.set_aside:
        print(f"The store that was there is now {printable(restored.set_aside)}")
    if not restored.sign_ins_carried:
        print(
            "Sign-ins are as the backup has them, since no later store could be read. "
            "If one is elsewhere, restore again with --replacing URL."
        )
