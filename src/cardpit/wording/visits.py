"""How many simulated visits ended, in words and figures."""

from collections.abc import Callable, Iterator

from cardpit.analysis.tally import tally
from cardpit.answers.blocks import Answer
from cardpit.answers.figures import Figure, FigureTable
from cardpit.core.text import counted, listed
from cardpit.simulation.results import Visits
from cardpit.wording import simulation
from cardpit.wording.simulation import (
    HEADINGS,
    Entry,
    bets_and_strategy,
    estimate_row,
    in_chips,
    short_percent,
)

as_json = simulation.as_json


def answer(found: Visits) -> Answer:
    return simulation.answer_of_run(found, _findings(found), _tables(found))


def how_visits_ended(found: Visits) -> str:
    """`Of 10,000 visits, 12.34% went broke and 40.10% ended ahead.`"""
    if not found.rounds:
        cause = "is already at the goal" if found.goal else "cannot cover a round"
        return f"A bankroll of {found.bankroll} {cause}."
    ruin, ahead = short_percent(found.ruin), short_percent(found.ahead)
    return f"Of {counted(found.visits, 'visit')}, {ruin} went broke and {ahead} ended ahead."


def _findings(found: Visits) -> list[str]:
    length = counted(found.rounds_per_visit, "round")
    least, most = found.units
    ramp = f"Your ramp stakes that {least:,} to {most:,} times over, as far as your chips allow."
    system, ramped, bet = found.system, not least == most == 1, next(iter(found.bets.values()))
    limit = found.game.limits_of(next(iter(found.bets)))[1]
    stakes = listed((str(min(bet * step, limit)) for step in system.steps), "and")
    return [
        how_visits_ended(found),
        f"You bring {found.bankroll}, and play at most {length}. {bets_and_strategy(found)}",
        f"Nine visits in ten end between {found.percentiles[5]} and {found.percentiles[95]}.",
        *([] if ramped and system.name == "flat" else [f"{system.title}: {system.words}."]),
        *([f"Its figures multiply your bet, so it stakes {stakes}."] if system.steps else []),
        *([ramp] if ramped else _why_dearer(found)),
    ]


def _why_dearer(found: Visits) -> list[str]:
    """The size of a bet cannot move the edge, except through a cap or an empty stack."""
    game = found.game
    if [*found.bets] != [game.main.name] or not found.edge.low > found.exact_house_edge:
        return []
    kinds = {cell.kind for cell in tally(found.question).cells}
    uncovered = {c.name for kind in kinds for c in game.choices(kind) if c.extra > game.main.cover}
    causes = [f"you cannot always afford to {name}" for name in sorted(uncovered) if found.ruin]
    causes += ["large bets meet the cap"] * bool(game.max_payout)
    lost, exact = short_percent(found.edge.value), short_percent(found.exact_house_edge)
    why = f"You lose {lost} of each chip, and not {exact}, because {listed(causes, 'and')}."
    return [why] if causes else []


def _tables(found: Visits) -> Iterator[FigureTable]:
    labels: dict[str, tuple[str, Callable[[float], Figure]]] = {
        "ruin": ("Going broke", short_percent),
        "ahead": ("Ending ahead", short_percent),
        "goal": (f"Reaching {found.target}", short_percent),
        "stopped": (f"Leaving {found.stop_loss} down", short_percent),
        "mean": ("Average final bankroll", in_chips),
        "expected_rounds": ("Average rounds played", lambda rounds: Figure(rounds, 1)),
    }
    rows = [
        estimate_row(labels[key][0], figure, labels[key][1])
        for key, figure in found.estimates.items()
    ]
    exact = short_percent(found.exact_house_edge)
    if len(found.bets) > 1:  # only the first bet is staked, so the others are set against it
        label = f"Lost for each chip of {simulation.first_wager(found)}"
        note = f"That counts the losses on all your bets. For flat bets it is exactly {exact}."
    else:
        label, note = "Lost for each chip bet", f"The exact house edge for flat bets is {exact}."
    rows.append(estimate_row(label, found.edge, short_percent))
    yield FigureTable("", HEADINGS, rows, note)
    names = {0: "The worst visit", 100: "The best visit"}
    ends: list[list[Entry]] = [
        [names.get(share, f"{share}% end on at most"), Figure(chips.exact, 2)]
        for share, chips in found.percentiles.items()
    ]
    sampled = found.sampled
    note = f"Percentiles are of the first {sampled:,} visits." if sampled < found.visits else ""
    yield FigureTable("Final bankroll", ("", ""), ends, note, detail=True)
