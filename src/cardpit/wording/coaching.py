"""What the coach says: at a table, in a drill, and about a player's luck and skill."""

from collections.abc import Mapping
from fractions import Fraction

from cardpit.answers.figures import Figure, enough_decimals
from cardpit.core.chips import Chips
from cardpit.core.text import counted, listed, quote

FEW_ROUNDS = 100
_LUCK = {0.025: "Very unlucky", 0.16: "Unlucky", 0.84: "Ordinary luck", 0.975: "Lucky"}


def small(chips: Fraction) -> str:
    return str(Figure(chips, enough_decimals(chips)))


def verdict(choice: str, cost: Fraction) -> str:
    if not cost:
        return f"{choice} is right."
    return f"{choice} is a mistake. On average it costs {small(cost)} chips."


def marked(right: bool, best: str | None, streak: int) -> str:
    """How an answer in a drill went. Only a decision has a `best` choice.

    >>> marked(False, "Play", 0), marked(True, "Play", 3)
    ('Not quite: the best choice is Play.', 'Right. That is 3 in a row.')
    """
    if right:
        return f"Right. That is {streak:,} in a row." if streak > 1 else "Right."
    return f"Not quite: the best choice is {best}." if best else "Not quite."


def best_choice(title: str, unaffordable: list[str]) -> str:
    because = f", as you have too few chips to {listed(unaffordable)}" if unaffordable else ""
    return f"Best: {title}{because}."


def cost_of_bets(mean: Fraction) -> str:
    verb = "gain" if mean > 0 else "cost"
    return f"Played well, these bets {verb} {small(abs(mean))} chips on average."


def standing(net: Chips, rounds: int, night_rounds: int, left_out: Mapping[str, int]) -> str:
    missing = "".join(
        f" This leaves out {counted(count, 'round')} of {quote(game)}, which is not installed."
        for game, count in left_out.items()
    )
    if not rounds:
        return f"No rounds to grade.{missing}" if missing else "No rounds yet."
    chips = f"{abs(net)} chip{'' if abs(net) == 1 else 's'}"
    where = f"{chips} {'up' if net > 0 else 'down'}" if net else "level"
    nights = f", {night_rounds:,} of them at games nights" if night_rounds else ""
    return f"You are {where} after {counted(rounds, 'round')}{nights}.{missing}"


def how_unusual(luckier_than: float, rounds: int) -> str:
    """The far tails are never given a figure: a normal approximation is worthless there."""
    luck = next((words for most, words in _LUCK.items() if luckier_than <= most), "Very lucky")
    others = round(100 * min(luckier_than, 1 - luckier_than))
    many = f"about {others}" if others > 1 else "1 or fewer"
    rough = " Over so few rounds that is only a rough guide." if rounds < FEW_ROUNDS else ""
    return (
        f"{luck}: of 100 players who bet and chose as you did, "
        f"{many} would have done {'worse' if luckier_than < 0.5 else 'better'}.{rough}"
    )


def parts_of_result(mistakes: int, choices: int) -> dict[str, str]:
    slips = f"{counted(mistakes, 'mistake')} in {counted(choices, 'choice')}"
    return {
        "House edge": "What your bets come to on average, if you always choose well.",
        "Mistakes": f"What you gave up, on average, by making {slips}.",
        "Luck": "All the rest: how the cards fell.",
    }
