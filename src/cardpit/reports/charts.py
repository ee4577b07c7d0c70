"""The fan chart of simulated visits, as a picture to keep."""

import io

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardpit.answers.drawing import GREEN, GREY, RED
from cardpit.simulation.results import Visits
from cardpit.wording import sentences
from cardpit.wording.visits import how_visits_ended

FAN_BANDS = ((1, 99, 0.12), (5, 95, 0.22), (25, 75, 0.38))
"""Two percentiles, and how dark it is between them."""


def fan_chart(visits: Visits, format: str = "png") -> bytes:
    """Where the visits' bankrolls stood, round by round, as `png`, `svg` or `pdf`."""
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.add_subplot(xlabel="Rounds", ylabel="Bankroll, in chips")
    rounds, start = visits.fan.rounds, float(visits.bankroll)
    paths = {share: list(map(float, path)) for share, path in visits.fan.percentiles.items()}
    for low, high, shade in FAN_BANDS:
        label = f"Middle {high - low}%"
        axes.fill_between(
            rounds, paths[low], paths[high], color=GREEN, alpha=shade, lw=0, label=label
        )
    axes.plot(rounds, paths[50], color=GREEN, linewidth=2, label="Median")
    axes.axhline(start, color=GREY, linewidth=1, linestyle="--", label="Start")
    if visits.target is not None:
        axes.axhline(float(visits.target), color="black", linewidth=1, linestyle=":", label="Goal")
    if visits.stop_loss is not None:
        floor = start - float(visits.stop_loss)
        axes.axhline(floor, color=RED, linewidth=1, linestyle="-.", label="Stop-loss")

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
    figure.savefig(picture, format=format, dpi=150)
    return picture.getvalue()
