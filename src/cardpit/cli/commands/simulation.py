"""The simulate command."""

from __future__ import annotations

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import cardpit
from cardpit.analysis.assumptions import OF_MANY_ROUNDS
from cardpit.analysis.progress import COMPILING, watched_by
from cardpit.cli import options, screen
from cardpit.cli.options import Typed, flag, option
from cardpit.cli.versus import read_plans
from cardpit.core.errors import CardpitError, IllegalError, MalformedError
from cardpit.core.text import listed, printable, quote

if TYPE_CHECKING:
    from cardpit.simulation.results import Visits

INTERRUPTED = 130  # the exit status after Ctrl-C
LOG_EVERY = 5  # seconds
CHART_FORMATS = (".png", ".svg", ".pdf")


@options.asking(OF_MANY_ROUNDS)
def simulate(
    asked: options.Asked,
    rounds: Annotated[
        Typed,
        option("N", "Rounds to deal: 1e9, 10M (the default). With --bankroll, in each visit."),
    ] = None,
    precision: Annotated[
        Typed, option("P", "Deal until the 95% interval is within this either way, such as 0.01%.")
    ] = None,
    versus: Annotated[
        list[str] | None,
        option(
            "CHANGE", "Compare on the same deals: a strategy, a preset or KEY=VALUE. Repeatable."
        ),
    ] = None,
    tags: Annotated[
        Typed, option("TAGS", "Count a running shoe: 13 figures from the two up, or 2=2,8=-1,A=2.")
    ] = None,
    perfect: Annotated[bool, flag("--perfect", "Know every card left in a running shoe.")] = False,
    ramp: Annotated[
        Typed, option("STEPS", "Units to bet from each true count, or percent of edge: 2:5,4:10.")
    ] = None,
    accept: options.Accept = None,
    bankroll: Annotated[Typed, option("AMOUNT", "Play many visits, each with these chips.")] = None,
    visits: Annotated[Typed, option("N", "How many visits.  [default: 10,000]")] = None,
    staking: Annotated[
        Typed,
        option(
            "SYSTEM",
            "flat, martingale, paroli, dalembert, fibonacci, proportional, or your own: 1-3-2-6 "
            "moves on after a win, and '1-2-4 on losses' after a loss.",
        ),
    ] = None,
    goal: Annotated[Typed, option("AMOUNT", "Leave when the bankroll reaches this.")] = None,
    stop_loss: Annotated[Typed, option("AMOUNT", "Leave once this much is lost.")] = None,
    plot: Annotated[
        Typed, option("FILE", "Draw the visits' fan chart: .png, .svg or .pdf.")
    ] = None,
    seed: Annotated[Typed, option("S", "A whole number that fixes the result.")] = None,
    workers: Annotated[Typed, option("K", "Cores to use.  [default: all]")] = None,
    scheduler: Annotated[Typed, option("ADDRESS", "Deal on this Dask cluster.")] = None,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    """Deal many rounds: check an edge, try a staking system, count a shoe or compare strategies."""
    from cardpit.simulation.blocks import Interrupted

    game, bets, assumptions, settings = asked
    run: dict[str, Any] = {"rounds": rounds, "precision": precision, "seed": seed}
    run |= {"workers": workers, "scheduler": scheduler}
    visit: dict[str, Any] = {"visits": visits, "staking": staking, "goal": goal}
    visit = _given(visit | {"stop_loss": stop_loss})
    counting = {"tags": tags, "ramp": ramp, "perfect": perfect}

    result: Any
    with options.naming_flags(plans="versus"):
        if bankroll is None:
            _refuse(visit | _given({"plot": plot}), "This is for visits: give --bankroll too.")
        else:
            others_only = _given({"plans": versus, "accept": accept})
            _refuse(others_only, "This does not go with --bankroll.")
            if rounds is None:
                raise IllegalError("Give the most rounds in a visit.", field="rounds")
        chart = None if plot is None else _chart_file(plot)
        play: dict[str, Any] = _given({**assumptions, **counting, "accept": accept})
        try:
            with _showing_progress(quietly=as_json):
                if bankroll is not None:
                    result = cardpit.simulate_visits(
                        game, bets, bankroll=bankroll, **play, **visit, **run
                    )
                elif versus:
                    first = {"game": game, "bets": bets, **play}
                    result = cardpit.compare(read_plans(first, versus, settings), **run)
                else:
                    result = cardpit.simulate(game, bets=bets, **play, **run)
        except Interrupted as stop:
            result = stop.result

        screen.show(result, as_json=as_json, full=full)
        if chart:
            _save_chart(result, chart, quietly=as_json)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _refuse(given: dict[str, Any], why: str) -> None:
    for name in given:
        raise IllegalError(why, field=name)


def _chart_file(name: str) -> Path:
    """Checked before the dealing, so that a slip does not waste a long run."""
    path = options.typed_path(name)
    if path.suffix.lower() not in CHART_FORMATS:
        problem = f"must end in {listed(CHART_FORMATS)}"
    elif not os.access(path.parent, os.W_OK) or os.path.isdir(path):  # noqa: PTH112
        problem = "cannot be written. Check its folder"
    else:
        return path
    raise MalformedError(f"{quote(name, 200)} {problem}.", field="plot")


def _save_chart(visits: Visits, path: Path, *, quietly: bool) -> None:
    from cardpit.reports.charts import fan_chart

    try:
        path.write_bytes(fan_chart(visits, path.suffix[1:].lower()))
    except OSError as error:
        message = f"Cannot write {quote(path, 200)}: {error.strerror}."
        raise CardpitError(message, field="plot") from None
    if not quietly:
        screen.console().print(f"The fan chart is in {printable(str(path))}", soft_wrap=True)


@contextmanager
def _showing_progress(*, quietly: bool) -> Iterator[None]:
    """A bar on a terminal. Into a log, a line now and then, unless asked to work `quietly`."""
    since, has_compiled = time.monotonic(), False

    def log(task: str, share: float) -> None:
        nonlocal since, has_compiled
        if task == COMPILING and not (has_compiled or quietly):
            has_compiled = True
            print(task, file=sys.stderr, flush=True)
        if share == 0:
            since = time.monotonic()  # compiling does not make a short run a long one
        elif time.monotonic() > since + LOG_EVERY and not quietly:
            since = time.monotonic()
            print(f"{task} ({share:.0%})", file=sys.stderr, flush=True)

    # If a cluster goes away, the refusal says so in one line, and Dask would add tracebacks.
    logging.getLogger("distributed.client").disabled = True
    with watched_by(log), screen.showing_progress():
        yield
