"""Results as a notebook shows them: the commands' own sentences and tables, in HTML."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from cardpit.answers.figures import Figure, FigureTable, amount
from cardpit.wording import sentences, simulation, tables

if TYPE_CHECKING:
    from cardpit.analysis.advice import Advice
    from cardpit.analysis.design import Design
    from cardpit.analysis.odds import Odds
    from cardpit.analysis.returns import Returns
    from cardpit.analysis.risk import Risk
    from cardpit.games.settlement import Settlement
    from cardpit.simulation.results import Comparison, Result, Simulation, Visits


def as_html(lines: Sequence[str], laid_out: Iterable[FigureTable] = ()) -> str:
    """A headline, any further sentences, and tables. All that is given is shown as text.

    >>> as_html(["<b>Hearts</b> & Co"]).splitlines()[1]
    '<p><strong>&lt;b&gt;Hearts&lt;/b&gt; &amp; Co</strong></p>'
    """
    headline, *others = map(escape, lines)
    # Without these classes, Jupyter would set whatever lies between two dollar signs as a formula.
    parts = ['<div class="tex2jax_ignore mathjax_ignore">', f"<p><strong>{headline}</strong></p>"]
    parts += [f"<p>{line}</p>" for line in others]
    return "\n".join([*parts, *(_table(table) for table in laid_out if table.rows), "</div>"])


def _table(table: FigureTable) -> str:
    def row(tag: str, cells: Sequence[str | Figure]) -> str:
        sides = ("right" if table.is_figures(n) else "left" for n in range(len(cells)))
        written = (
            f'<{tag} style="text-align: {side}">{escape(str(cell))}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    caption = f"<caption>{escape(table.title)}</caption>" if table.title else ""
    head = f"<thead>{row('th', table.headings)}</thead>" if any(table.headings) else ""
    body = "".join(row("td", cells) for cells in table.rows)
    note = f"<p><small>{escape(table.note)}</small></p>" if table.note else ""
    return f"<table>{caption}{head}<tbody>{body}</tbody></table>{note}"


def odds(found: Odds) -> str:
    lines = [sentences.headline(found.first), *sentences.warnings(found)]
    return as_html([*lines, *sentences.odds_details(found)], tables.odds_tables(found))


def returns(table: Returns) -> str:
    figures = FigureTable("", tables.MEASURES, [tables.measures(table)])
    return as_html([sentences.headline(table)], [figures, tables.returns(table)])


def advice(found: Advice) -> str:
    verdict = f"{found.best.capitalize()}." if found.best else "There is no choice."
    lines = [verdict, found.reason, *found.notes, *sentences.meters(found.game)]
    if found.suits_assumed and found.game.layout.suits_matter:
        lines.append("Cards given without suits are taken as three different suits.")
    return as_html(lines, [tables.choices(found)])


def risk(found: Risk) -> str:
    lines = [sentences.visit(found), *sentences.visit_details(found), *found.notes]
    return as_html(lines, [tables.visit(found), tables.endings(found)])


def design(found: Design) -> str:
    lines = [sentences.closest_table(found), *sentences.candidate_strategies(found), *found.notes]
    if found.gave_up:
        lines.append("The search stopped at its limit, so tables further away may be missing.")
    return as_html(lines, [tables.candidates(found)])


def settlement(paid: Settlement) -> str:
    rows = [
        (line.wager, amount(line.stake), amount(line.net, signed=True), line.reason)
        for line in paid.lines
    ]
    table = FigureTable("", ("Wager", "Stake", "Net", "Why"), rows)
    return as_html([f"Net {paid.net.signed}"], [table])


def rounds(found: Simulation) -> str:
    return _run(found, simulation.flat_sentences(found), simulation.flat_tables(found))


def visits(found: Visits) -> str:
    return _run(found, simulation.visit_sentences(found), simulation.visit_tables(found))


def comparison(found: Comparison) -> str:
    names = [f"plan {number}" for number in range(2, len(found.results) + 1)]
    lines = simulation.comparison_sentences(found, names)
    return _run(found.results[0], lines, simulation.comparison_tables(found, names))


def _run(result: Result, lines: Sequence[str], laid_out: Iterable[FigureTable]) -> str:
    dealt = f"Seed {result.seed}, {result.rounds:,} rounds{', stopped early' * result.interrupted}."
    return as_html([*lines, sentences.rules(result.game), *result.notes, dealt], laid_out)
