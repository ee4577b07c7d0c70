"""The commands, by subject. Each is a Typer function with the command's name.

`cardpit --help` imports them all, so heavy libraries are imported inside the functions.
"""

MODULES = {
    "analysis": ("odds", "advise", "risk", "design"),
    "games": ("rules", "settle", "rank"),
    "playing": ("play", "drill", "serve"),
    "records": ("history", "stats", "verify", "backup", "restore"),
    "report": ("report",),
    "simulation": ("simulate",),
}
"""The commands in each module, so that one can be run without importing the rest."""
