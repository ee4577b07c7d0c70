"""Charts: the PAR sheet's two, and the fan chart of simulated visits."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cardpit.analysis.returns import Returns
from cardpit.answers.figures import amount
from cardpit.reports.sheet import BAND_CONFIDENCE, BAND_ROUNDS
from cardpit.wording import sentences
from cardpit.wording.visits import how_visits_ended

if TYPE_CHECKING:
    from cardpit.simulation.results import Visits

WIN, PUSH, LOSS = "#1d6b4a", "#8a8f8c", "#a8322d"
MOST_LABELS = 14
FAN_BANDS = ((1, 99, 0.12), (5, 95, 0.22), (25, 75, 0.38))
"""Two percentiles, and how dark it is between them."""

_DRAWING = Lock()  # figures are separate, but Matplotlib's fonts and caches are shared


def chances(table: Returns) -> bytes:
    """The chance of each net, on a scale that shows the rare ones."""
    ways: Counter[Fraction] = Counter()
    for row in table.rows:
        ways[row.pays] += row.ways
    nets, svg = sorted(ways), io.BytesIO()
    with _chart(svg, "Net, in chips", "Chance (log scale)") as axes:
        colours = [WIN if net > 0 else LOSS if net < 0 else PUSH for net in nets]
        heights = [ways[net] / table.ways for net in nets]
        axes.bar(range(len(nets)), heights, color=colours, log=True)
        places = range(0, len(nets), ceil(len(nets) / MOST_LABELS))
        labels = [str(amount(nets[place], signed=True)) for place in places]
        axes.set_xticks(places, labels, rotation=60 if sum(map(len, labels)) > 30 else 0)
        axes.set_ylim(min(ways.values()) / table.ways / 10, 1)
        axes.yaxis.set_major_formatter(lambda share, _: _percent(share))
    return svg.getvalue()


def bands(table: Returns) -> bytes:
    """The observed edge closing in on the true one."""
    rounds, svg = np.geomspace(BAND_ROUNDS[0], BAND_ROUNDS[-1], 60), io.BytesIO()
    with _chart(svg, "Rounds", "House edge observed") as axes:
        low, high = zip(*(table.band(n, BAND_CONFIDENCE) for n in rounds), strict=True)
        axes.fill_between(rounds, low, high, color=WIN, alpha=0.2, linewidth=0)
        axes.axhline(float(table.house_edge), color=WIN)
        axes.axhline(0, color=PUSH, linewidth=0.8, linestyle="--")
        axes.set(xscale="log", xlim=(rounds[0], rounds[-1]))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return svg.getvalue()


@contextmanager
def _chart(svg: io.BytesIO, across: str, up: str) -> Iterator[Axes]:
    with _DRAWING:
        figure = Figure(figsize=(4.6, 2.7), layout="constrained")
        axes = figure.add_subplot(xlabel=across, ylabel=up)
        yield axes
        axes.minorticks_off()
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Type")))


def _percent(share: float) -> str:
    return f"{100 * share:.12f}".rstrip("0").rstrip(".") + "%"


def fan_chart(visits: Visits, kind: str = "png") -> bytes:
    """Where the visits' bankrolls stood, round by round, as `png`, `svg` or `pdf`."""
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.add_subplot(xlabel="Rounds", ylabel="Bankroll, in chips")
    rounds, start = visits.fan.rounds, float(visits.bankroll)
    paths = {share: list(map(float, path)) for share, path in visits.fan.percentiles.items()}
    for low, high, shade in FAN_BANDS:
        label = f"Middle {high - low}%"
        axes.fill_between(
            rounds, paths[low], paths[high], color=WIN, alpha=shade, lw=0, label=label
        )
    axes.plot(rounds, paths[50], color=WIN, linewidth=2, label="Median")
    axes.axhline(start, color=PUSH, linewidth=1, linestyle="--", label="Start")
    if visits.target is not None:
        axes.axhline(float(visits.target), color="black", linewidth=1, linestyle=":", label="Goal")
    if visits.stop_loss is not None:
        floor = start - float(visits.stop_loss)
        axes.axhline(floor, color=LOSS, linewidth=1, linestyle="-.", label="Stop-loss")

    figure.suptitle(how_visits_ended(visits))
    bets = sentences.bets(visits.game, visits.bets)
    about = f"{visits.system.title} at {visits.game.title}, starting with {bets}."
    axes.set_title(f"{about} Seed {visits.seed}.", fontsize=9, color="dimgray", wrap=True)
    # Once every visit has ended the lines are flat, so the chart stops a little after that.
    moving = [n for path in paths.values() for n, chips in enumerate(path) if chips != path[-1]]
    axes.set_xlim(0, min(1.25 * rounds[max(moving, default=0) + 1], rounds[-1]))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.12g}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=7, frameon=False, fontsize=8)
    picture = io.BytesIO()
    figure.savefig(picture, format=kind, dpi=150)
    return picture.getvalue()
