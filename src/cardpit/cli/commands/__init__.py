"""One file for each command, named after it, with a Typer function called `command`.

`cardpit --help` imports them all, so each imports heavy libraries inside its function.
"""
