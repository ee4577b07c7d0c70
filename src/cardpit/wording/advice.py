"""The advice on one hand, in words and figures."""

from fractions import Fraction

from cardpit.analysis.advice import Advice
from cardpit.analysis.glimpses import letters
from cardpit.answers.blocks import Answer, assumptions, warnings
from cardpit.answers.figures import Figure, FigureTable, Rows, enough_decimals
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.cards import codes, show_cards
from cardpit.core.text import listed
from cardpit.games.parts import CAP
from cardpit.wording import question, sentences


def answer(advice: Advice) -> Answer:
    return Answer(
        headline(advice),
        reason(advice),
        *warnings(advice.notes),
        *assumptions(question.assumed(advice.question)),
        choices(advice),
    )


def as_json(advice: Advice) -> Json:
    return json_object(
        **question.as_json(advice.question),
        hand=codes(advice.hand),
        dealer=codes(advice.dealer),
        among=letters(advice.among),
        reason=reason(advice),
        **attributes(advice, "best value values by_wager win_chance notes"),
    )


def headline(advice: Advice) -> str:
    suits = advice.game.layout.suits_matter or not advice.question.suits_assumed
    known = [show_cards(advice.dealer, suits=suits)] if advice.dealer else []
    known += [sentences.a_card_of(advice.among)] if advice.among else []
    verdict = advice.best.capitalize() if advice.best else "No choice"
    against = f" against {' and '.join(known)}" if known else ""
    return f"{verdict} with {show_cards(advice.hand, suits=suits)}{against}"


def reason(advice: Advice) -> str:
    """Why the best choice is best.

    >>> from cardpit import RedDog, advise
    >>> print(*reason(advise(RedDog(), "5 9")).split(", "), sep="\\n")
    Spread 3 wins the Bet 23.2% of the time
    so on average Call loses 0.30 chips and Raise loses 0.61 chips.
    """
    game, values = advice.game, advice.values
    held = game.describe(advice.hand).capitalize()
    if advice.best is None:
        return f"{held} leaves nothing to choose, and on average {_worth(advice.value, 2)}."
    others = [name for name in values if name != advice.best]
    gap = min((advice.value - values[name] for name in others), default=0)
    places = enough_decimals(gap, 2)  # so that the best choice does not print the same as another
    worths = (
        f"{name.capitalize()} {_worth(values[name], places)}{_forfeits(advice, name)}"
        for name in (advice.best, *others)
    )
    often = f"{float(advice.win_chance):.1%}".replace(".0%", "%")
    condition = f" if you {next(iter(values))}" if advice.choice_changes_chance else ""
    return (
        f"{held} wins the {game.main.title} {often} of the time{condition}, "
        f"so on average {listed(worths, 'and')}."
    )


def _worth(value: Fraction, places: int) -> str:
    if not value:
        return "breaks even"
    amount = f"{abs(float(value)):,.{0 if value.denominator == 1 else places}f}"
    return f"{'gains' if value > 0 else 'loses'} {amount} chip{'' if amount == '1' else 's'}"


def _forfeits(advice: Advice, choice: str) -> str:
    """Name the side bets that are worth less after `choice` than after some other."""
    game, by_choice = advice.game, advice.by_wager
    lost = [
        game.title_of(wager)
        for wager, value in by_choice[choice].items()
        if wager not in (game.main.name, CAP)
        and any(value < other[wager] for other in by_choice.values())
    ]
    return f" as it forfeits {listed(lost, 'and')}" if lost else ""


def choices(advice: Advice) -> FigureTable:
    """Each choice's value: for each wager if there are several, and for them all."""
    capped = any(parts.get(CAP) for parts in advice.by_wager.values())
    split = [*advice.bets, *[CAP] * capped] if len(advice.bets) > 1 or capped else []
    rows: Rows = [
        (
            name.capitalize(),
            *(Figure(advice.by_wager[name][wager], 6, signed=True) for wager in split),
            Figure(value, 6, signed=True),
            str(value),
        )
        for name, value in advice.values.items()
    ]
    headings = ("Choice", *map(advice.game.title_of, split), "Value", "Exactly")
    note = f"Values are average nets in chips, for {sentences.bets(advice.game, advice.bets)}."
    return FigureTable("", headings, rows, note)
