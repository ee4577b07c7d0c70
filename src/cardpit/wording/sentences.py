"""The results of the analysis, in sentences."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from cardpit.analysis.strategy_card import group_name
from cardpit.answers.figures import Figure, enough_decimals, percent
from cardpit.core.cards import RANK_NAMES, Cards, plural
from cardpit.core.numbers import show_number
from cardpit.core.pay_table import show_rows
from cardpit.core.text import counted, listed
from cardpit.games.parts import CAP

if TYPE_CHECKING:
    from cardpit.analysis.advice import Advice
    from cardpit.analysis.design import Design
    from cardpit.analysis.glimpses import Glimpse
    from cardpit.analysis.odds import Odds
    from cardpit.analysis.returns import Returns
    from cardpit.analysis.risk import Risk
    from cardpit.games.bets import Bets
    from cardpit.games.game import Game

NO_EDGE = (
    "You have no clear edge here, so no bankroll lasts for ever. "
    "For a visit of so many rounds, ask `cardpit risk` with --accept."
)


def headline(table: Returns) -> str:
    """What a wager costs.

    >>> from cardpit import ThreeCardPoker, odds
    >>> headline(odds(ThreeCardPoker()).first)
    'You lose 3.37 chips for every 100 of Ante.'
    """
    if not table.house_edge:
        return f"{table.title} is a fair bet: on average you neither win nor lose."
    return f"You {_result(-100 * table.house_edge)} for every 100 of {table.title}."


def house_headline(table: Returns) -> str:
    """What a wager earns.

    >>> from cardpit import ThreeCardPoker, odds
    >>> house_headline(odds(ThreeCardPoker()).first)
    'The house wins 3.37 chips for every 100 of Ante.'
    """
    if not table.house_edge:
        return f"{table.title} is a fair bet: on average the house neither wins nor loses."
    return f"The house {house_result(100 * table.house_edge)} for every 100 of {table.title}."


def house_result(win: Fraction) -> str:
    return f"{'wins' if win > 0 else 'loses'} {_chips(abs(win))}" if win else "breaks even"


def net_name(net: Fraction) -> str:
    return f"{'Win' if net > 0 else 'Lose'} {show_number(abs(net))}" if net else "Break even"


def odds_details(odds: Odds) -> list[str]:
    """What follows the headline: the bets, unless they are one chip, the strategy and the rules."""
    staked = [together(odds)] if list(odds.bets.values()) != [1] else []
    said = [*staked, *progressives(odds), *strategy(odds), rules(odds.game), *conditions(odds)]
    if odds.players > 1 and not pays_envy(odds.game):
        said.append(
            "No bet here pays envy, so other players change none of your figures. "
            "A PAR sheet has those of the whole table."
        )
    return said


def pays_envy(game: Game) -> bool:
    return any(bet.envy for bet in game.own_bets.values())


def progressives(odds: Odds) -> list[str]:
    """For each progressive: its edge at its meter, where it breaks even, and its long run."""
    said = []
    for table in map(odds.wagers.__getitem__, odds.game.meters):
        if found := table.progressive:
            seats = f", with {odds.players} players," if table.envy else ""
            bound = "" if found.long_run_is_exact else "at most "
            said.append(
                f"At a meter of {found.meter}, {table.title} has a house edge of "
                f"{percent(table.house_edge)}. It breaks even{seats} at a meter of "
                f"{found.break_even}. In the long run, with its seed and share counted, "
                f"its edge is {bound}{percent(found.long_run_edge)}."
            )
    return said


def meters(game: Game) -> list[str]:
    return [f"The {game.title_of(name)} meter stands at {at}." for name, at in game.meters.items()]


def unusual_edge(title: str, edge: Fraction) -> str:
    if edge < 0:
        return f"{title} favours the player, by {percent(-edge)}."
    return f"{title} has a house edge of {percent(edge)}, far more than is usual."


def warnings(odds: Odds) -> list[str]:
    """The notes on the table, and any other wager that favours the player as it is played here."""
    notes = odds.notes
    favoured = [
        unusual_edge(w.title, w.house_edge) for w in odds.wagers.values() if w.house_edge < 0
    ]
    return [*notes, *(each for each in favoured if not any(each in note for note in notes))]


def has_strategy_table(odds: Odds) -> bool:
    """With a card face up, best play is printed as a table by that card, and not as a sentence."""
    return bool(odds.game.layout.face_up and odds.best.strategy_card.rows)


def strategy(odds: Odds, whose: str = "Your") -> list[str]:
    by_card = "by the dealer's face-up card, as in the table below."
    best = f"Best strategy: {by_card if has_strategy_table(odds) else odds.best.sentence}"
    if odds.best is odds:
        return [best]
    share = percent(odds.cost / next(iter(odds.bets.values())).exact)
    price = f"It gives up {_chips(odds.cost)} a round, or {share} of the {odds.first.title}."
    return [
        f"{whose} strategy: {odds.sentence} {price if odds.cost else 'It gives up nothing.'}",
        best,
    ]


def together(odds: Odds) -> str:
    mean = odds.together.mean
    return f"With {bets(odds.game, odds.bets)} you {_result(mean)} in an average round."


def conditions(odds: Odds, who: str = "you") -> list[str]:
    """What the figures assume, where that is not the usual. `who` takes a plural verb."""
    return [*glimpse(odds.glimpse, who), *break_even(odds, who), *shoe_and_stakes(odds)]


def break_even(odds: Odds, who: str = "you") -> list[str]:
    """A sentence on how often the glimpse is needed, or none if there is nothing to say."""
    if (needed := odds.break_even_how_often) is not None:
        return [
            f"{who.capitalize()} break even if {_pronoun(who)} have that glimpse in "
            f"{percent(needed, 2)} of rounds."
        ]
    always = replace(odds, how_often=Fraction(1))
    if odds.sees and all(each.together.mean < 0 for each in (odds, always)):
        return ["No share of rounds with that glimpse is enough to break even."]
    return []


def shoe_and_stakes(odds: Odds) -> list[str]:
    """The `conditions` that are not about a glimpse."""
    game, said = odds.game, []
    if gone := game.layout.size - sum(odds.shoe):
        said.append(f"With {counted(gone, 'card')} gone, the shoe holds {sum(odds.shoe):,}.")
    elif game.layout.penetration:
        said.append("These figures are for the first round after a shuffle.")
    if game.max_payout:
        said.append(
            f"A round pays at most {game.max_payout}, so the figures are for the amounts bet: "
            f"{bets(game, odds.bets)}. Each wager's own are for it alone, "
            "and for one chip if it is not bet."
        )
        main = game.main
        if main.name in odds.bets:
            alone = replace(odds, bets=odds.bets_with(main.name)).strategy_card
            if (alone.rows or alone.note) != (odds.strategy_card.rows or odds.strategy_card.note):
                how = "." if alone.rows else f": {alone}"
                said.append(f"The {main.title}'s own are for the best play of it alone{how}")
    said += [
        f"{bet.title} takes {bet.stake} chips, and its own figures are for each chip of them."
        for bet in game.own_bets.values()
        if bet.stake and bet.stake != 1
    ]
    return said


def _pronoun(who: str) -> str:
    return who if who == "you" else "they"


def glimpse(had: Glimpse, who: str = "you") -> list[str]:
    """A sentence on what is glimpsed, or none if nothing is."""
    often = f"in {float(100 * had.how_often):g}% of rounds " if had.how_often < 1 else ""
    cards = counted(had.cards, "card")
    said = f"{often}{who} glimpse {cards} before {_pronoun(who)} choose".capitalize()
    groups = "; ".join(map(group_name, sorted(had.tells)))
    return [said + (groups and f", and know only its group: {groups}") + "."] if had.cards else []


def cards_seen(game: Game, cards: Cards) -> str:
    """Cards that are out of the shoe, highest first, with their count.

    >>> from cardpit import RedDog
    >>> cards_seen(RedDog(), RedDog().read_cards("5 K K").groups[0])
    '3 cards seen: 2 kings and 1 five.'
    """
    ordered = sorted(cards, key=lambda card: -card.rank)
    if game.layout.suits_matter:
        names = [f"the {card.name}" for card in ordered]
    else:
        ranks = Counter(card.rank for card in ordered).items()
        names = [f"{n} {plural(rank) if n > 1 else RANK_NAMES[rank]}" for rank, n in ranks]
    return f"{counted(len(cards), 'card')} seen: {listed(names, 'and')}."


def rules(game: Game) -> str:
    """The game, and how its rules differ from the standard ones.

    >>> from cardpit import RedDog
    >>> rules(RedDog(decks=2))
    'Red Dog, with decks = 2.'
    """
    return f"{game.title}, {f'with {changes(game)}' if game.changes else 'standard rules'}."


def changes(game: Game) -> str:
    values = rule_values(game)
    return ", ".join(f"{key} = {values[key]}" for key in game.changes)


def pay_tables(game: Game) -> list[str]:
    """Each pay table that was given, by the names of its rows, to show how it was read.

    >>> from cardpit import ThreeCardPoker
    >>> pay_tables(ThreeCardPoker(prime="3/4"))
    ['Prime: six of one colour pays 4 to 1, three of one colour pays 3 to 1.']
    """
    return [
        f"{posted.title}: {show_rows(posted.rows)}."
        for posted in game.pay_tables()
        if game.model_fields_set.intersection(game.wagers[posted.wager].rules)
    ]


def rule_values(game: Game) -> dict[str, str]:
    """Each rule's value as it is typed, such as `true` for a switch. Side bets are only named."""
    values = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in game.rules.items()}
    if game.own_bets:
        values["side_bets"] = listed((bet.title for bet in game.own_bets.values()), "and")
    return values


def bets(game: Game, stakes: Bets) -> str:
    return listed((f"{stake} on {game.title_of(name)}" for name, stake in stakes.items()), "and")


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


def visit(risk: Risk) -> str:
    """The headline of a visit's exact chances."""
    if risk.target is not None and risk.bankroll >= risk.target:
        return f"A bankroll of {risk.bankroll} has already reached a goal of {risk.target}."
    if risk.bankroll < risk.round_needs:
        return f"A bankroll of {risk.bankroll} cannot play: a round needs {risk.round_needs}."
    return (
        f"You have {chance(risk.ruin)} chance of going broke within "
        f"{counted(risk.rounds, 'round')}, and {chance(risk.ahead)} chance of ending ahead."
    )


def visit_details(risk: Risk) -> list[str]:
    game, length = risk.game, counted(risk.rounds, "round")
    plan = f"You bring {risk.bankroll}, and bet {bets(game, risk.bets)} for at most {length}."
    fresh = ["Each round is taken as the first after a shuffle."] if game.layout.penetration else []
    return [plan, *glimpse(risk.glimpse), rules(game), *fresh]


def closest_table(design: Design) -> str:
    """The headline of a search for pay tables."""
    wanted = "a house edge of {:g}% to {:g}%".format(*(float(100 * end) for end in design.edge))
    start = design.start if design.in_figures else "the odds in force"
    if design.tables:
        return f"The closest to {start} with {wanted} is {design.tables[0].pays}."
    near = f" near {start}" if design.gave_up else ""
    return f"No whole-number table{near} has {wanted}."


def candidate_strategies(design: Design) -> list[str]:
    """Each best strategy once, with the pay tables that it is best for."""
    tables: dict[str, list[str]] = {}
    for table in design.tables:
        if table.strategy:
            tables.setdefault(table.strategy, []).append(table.pays)
    return [
        f"Best strategy for {', '.join(pays) if len(tables) > 1 else 'all'}: {best}"
        for best, pays in tables.items()
    ]


def chance(share: float) -> str:
    """A chance with its article, never rounded to a certainty.

    >>> chance(0.083), chance(0.9999)
    ('an 8.3%', 'more than a 99.9%')
    """
    if 0 < share < 0.0005:
        return "less than a 0.1%"
    if 0.9995 <= share < 1:
        return "more than a 99.9%"
    text = f"{share:.1%}"
    return f"{'an' if text.startswith(('8', '11.', '18.')) else 'a'} {text}"


def _result(net: Fraction) -> str:
    return f"{'win' if net > 0 else 'lose'} {_chips(abs(net))}"


def _chips(chips: Fraction) -> str:
    return f"{Figure(chips, enough_decimals(chips, 10))} chips"
