"""The commands, by subject. Each is a Typer function with the command's name.

`cardpit --help` imports them all, so heavy libraries are imported inside the functions.
"""

MODULES = {
    "analysis": ("odds", "advise", "risk", "design"),
    "backups": ("backup", "restore"),
    "games": ("rules", "settle", "rank"),
    "history": ("history", "stats"),
    "playing": ("play", "drill", "serve"),
    "report": ("report",),
    "simulation": ("simulate",),
    "verifying": ("verify",),
}
"""The commands in each module, so that one can be run without importing the rest."""
