"""The tables and charts that a PAR sheet has for each wager, and for several bets together."""

from collections import Counter
from fractions import Fraction
from itertools import zip_longest

from cardpit.analysis.returns import Returns
from cardpit.answers.blocks import Chart
from cardpit.answers.figures import Figure, FigureTable, amount, percent
from cardpit.wording import returns

BAND_CONFIDENCE = 0.95
BAND_POWERS = range(3, 8)
"""The bands are for 1,000 rounds, and each power of ten up to 10,000,000."""
BAND_NOTE = (
    f"The house edge that is observed falls in this band {BAND_CONFIDENCE:.0%} of the time. It is "
    "a normal approximation, and is rough until the rarest large payment has come several times."
)
_CURVE_STEPS = 8  # points drawn from one power of ten to the next


def measures(table: Returns) -> dict[str, Figure]:
    """A wager's line of the summary."""
    players_own = dict(zip(returns.MEASURES, returns.measures(table), strict=True))
    return players_own | {"Return to player": percent(table.return_to_player)}


def return_table(table: Returns) -> FigureTable:
    """The player's return table, with each chance as 1 in so many too."""
    outcomes = returns.outcomes(table)
    rarities = [Figure(1 / row.chance, 2) for row in table.rows]
    rows = [(*row, rarity) for row, rarity in zip_longest(outcomes.rows, rarities, fillvalue="")]
    return outcomes._replace(title="", headings=(*outcomes.headings, "1 in"), rows=rows)


def chances_chart(table: Returns) -> Chart:
    """The chance of each net, on a scale that shows the rare ones."""
    ways: Counter[Fraction] = Counter()
    for row in table.rows:
        ways[row.pays] += row.ways
    bars = [(amount(net, signed=True), percent(ways[net] / table.ways)) for net in sorted(ways)]
    title = f"The chance of each net for {table.title}"
    return Chart(title, "bars", "Net, in chips", "Chance (log scale)", bars, logarithmic=True)


def bands(table: Returns) -> FigureTable:
    rows = [(Figure(10**power), *_band(table, 10**power)) for power in BAND_POWERS]
    title = f"Confidence bands: {table.title}"
    return FigureTable(title, ("Rounds", "From", "To"), rows, BAND_NOTE)


def bands_chart(table: Returns) -> Chart:
    """The observed edge closing in on the true one."""
    rows = []
    for step in range(BAND_POWERS[0] * _CURVE_STEPS, BAND_POWERS[-1] * _CURVE_STEPS + 1):
        rounds = 10 ** (step / _CURVE_STEPS)
        label, (low, high) = "" if step % _CURVE_STEPS else f"{rounds:,.0f}", _band(table, rounds)
        rows.append((label, low, percent(table.house_edge), high))
    title = f"The confidence band for {table.title}, which narrows as rounds are played"
    return Chart(title, "band", "Rounds", "House edge observed", rows)


def _band(table: Returns, rounds: float) -> list[Figure]:
    return [percent(end, 2) for end in table.band(rounds, BAND_CONFIDENCE)]
