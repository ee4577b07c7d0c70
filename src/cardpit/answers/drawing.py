"""A chart as an SVG drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from math import ceil, floor, log10

from cardpit.answers.blocks import Chart
from cardpit.answers.figures import Figure

GREEN, GREY, RED = "#1d6b4a", "#8a8f8c", "#a8322d"
WIDTH, HEIGHT = 420, 240
LEFT, RIGHT, TOP, BOTTOM = 76, 390, 10, 198  # the edges of the plot, inside its labels
MOST_TICKS = 6
LETTER_WIDTH = 7.5


def as_svg(chart: Chart) -> str:
    labels = [row[0] for row in chart.rows]
    figures = [[entry for entry in row[1:] if isinstance(entry, Figure)] for row in chart.rows]
    values = [[float(figure.value) for figure in row] for row in figures]
    ticks = (_powers_of_ten if chart.logarithmic else _round_steps)([n for r in values for n in r])
    scaled = log10 if chart.logarithmic else float
    low, high = scaled(ticks[0]), scaled(ticks[-1])
    room = (RIGHT - LEFT) / len(labels)
    xs = [LEFT + room * (place + 0.5) for place in range(len(labels))]

    def y_of(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (scaled(value) - low) / (high - low)

    def points(column: int) -> list[str]:
        return [f"{x:.1f},{y_of(row[column]):.1f}" for x, row in zip(xs, values, strict=True)]

    def shapes() -> Iterator[str]:
        for tick in ticks:
            line = f"M{LEFT},{y_of(tick):.1f}H{RIGHT}"
            yield f'<path d="{line}" stroke="{GREY}" opacity="{0.25 if tick else 1}"/>'
            yield _text(_tick_label(tick, figures[0][0]), LEFT - 5, y_of(tick) + 4, "end")
        if chart.shape == "band":
            outline = " ".join(points(0) + points(2)[::-1])
            yield f'<polygon points="{outline}" fill="{GREEN}" opacity="0.2"/>'
            yield f'<polyline points="{" ".join(points(1))}" fill="none" stroke="{GREEN}"/>'
        else:
            base = BOTTOM if chart.logarithmic else y_of(0)
            for label, row, top in zip(labels, values, points(0), strict=True):
                # The chance of a loss is no gain, so a label that has a sign decides the colour.
                sign = label.value if isinstance(label, Figure) and label.signed else row[0]
                colour = GREEN if sign > 0 else RED if sign < 0 else GREY
                stroke = f'stroke="{colour}" stroke-width="{room * 0.8:.2f}"'
                yield f'<path d="M{top}V{base:.1f}" {stroke}/>'
        free = 0.0  # a label that would touch the one before it is left out
        for x, text in zip(xs, map(str, labels), strict=True):
            if text and x - (half := len(text) * LETTER_WIDTH / 2) > free:
                free = x + half + 4
                yield _text(text, x, BOTTOM + 15)
        yield _text(chart.across, (LEFT + RIGHT) / 2, HEIGHT - 6)
        yield f'<g transform="rotate(-90)">{_text(chart.up, -(TOP + BOTTOM) / 2, 11)}</g>'

    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img" font-size="11" '
        f'fill="currentColor"><title>{escape(chart.title)}</title>{"".join(shapes())}</svg>'
    )


def _text(words: str, x: float, y: float, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _tick_label(tick: float, like: Figure) -> str:
    digits = str(replace(like, value=tick, places=12)).removesuffix("%")
    return digits.rstrip("0").rstrip(".") + "%" * like.percent


def _round_steps(values: Sequence[float]) -> list[float]:
    """Ticks that take in the values and zero.

    >>> _round_steps([-3, 14])
    [-5, 0, 5, 10, 15]
    """
    low, high = min(0, *values), max(0, *values)
    least = (high - low or 1) / MOST_TICKS
    step = next(size for n in (1, 2, 5, 10) if (size := n * 10 ** floor(log10(least))) >= least)
    return [
        n * step for n in range(floor(low / step), ceil((high if low else high or 1) / step) + 1)
    ]


def _powers_of_ten(values: Sequence[float]) -> list[float]:
    """Ticks that start well below the least value, so that its bar shows.

    >>> _powers_of_ten([0.02, 0.6])
    [0.001, 0.01, 0.1, 1.0]
    """
    low, high = floor(log10(min(values) / 3)), ceil(log10(max(values)))
    step = ceil((high - low) / MOST_TICKS)
    return [10.0**power for power in range(high, low - step, -step)][::-1]
