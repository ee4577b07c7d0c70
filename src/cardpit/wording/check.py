"""A check of one table, in words that a newcomer knows or is told the meaning of."""

from collections.abc import Iterator
from fractions import Fraction

from cardpit.analysis.check import DEAR, Check, WagerCost
from cardpit.answers.blocks import Answer, Block, Heading, assumptions, warnings
from cardpit.answers.figures import Figure, FigureTable, enough_decimals, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.pay_table import show_rows
from cardpit.core.text import counted, listed
from cardpit.games.game import Game
from cardpit.games.pay_rule import pay_rows
from cardpit.wording import question, sentences

Parts = Iterator[str | Block]


def answer(check: Check) -> Answer:
    """
    >>> from cardpit import Chips, RedDog
    >>> from cardpit.analysis.question import Question
    >>> answer(Check(Question.read(RedDog(), 10), Chips(200), rounds=180, pace=60)).headline
    'With a bet of 10, you lose 16.51 chips in an average hour.'
    """
    mean = check.pace * check.odds.together.mean
    bets = sentences.bets(check.game, check.bets)
    if len(check.costs) == 1:
        bets = f"a bet of {check.costs[0].stake}"
    return Answer(
        f"With {bets}, you {sentences.win_or_lose(mean)} in an average hour.",
        *warnings(check.notes),
        *before_sitting_down(check),
        *_evening(check),
        Heading("What was assumed"),
        *assumptions(_assumed(check)),
    )


def as_json(check: Check) -> Json:
    return json_object(
        **question.as_json(check.question),
        **attributes(check, "bankroll rounds pace"),
        strategy=check.odds.sentence,
        costs={cost.wager.name: cost.each_chip for cost in check.costs},
        avoid=[cost.wager.name for cost in check.to_avoid],
        evening=check.evening._asdict(),
    )


def before_sitting_down(check: Check) -> list[str | Block]:
    """Which bets to avoid, how to play, what each bet costs and how the table compares."""
    return [_what_to_avoid(check), *_how_to_play(check), *_costs(check), *_comparison(check)]


def _what_to_avoid(check: Check) -> str:
    dear, line = check.to_avoid, f"more than {100 * DEAR} chips for each 100 that you bet"
    if not dear:
        return f"There is no bet to avoid here: none costs {line}."
    if len(dear) == len(check.costs):
        return f"Avoid this table: every bet costs {line}."
    one = len(dear) == 1
    names = listed((cost.wager.title for cost in dear), "and")
    said = f"Avoid {names}: {'it' if one else 'each'} costs {line}."
    if rest := check.without_dear_bets:
        hourly = sentences.win_or_lose(check.pace * rest.together.mean)
        said += f" With only {sentences.bets(check.game, rest.bets)}, you {hourly} an hour."
    return said


def _how_to_play(check: Check) -> Parts:
    game, card = check.game, check.odds.strategy_card
    yield Heading("How to play")
    if game.main.name not in check.bets:
        yield f"With no {game.main.title}, you have nothing to choose."
        return
    yield "Look at the dealer's face-up card, and follow its row." if card.rows else card.note
    yield FigureTable("", ("Dealer shows", "Then"), card.rows, card.note)
    yield from assumptions(
        [" ".join([game.threshold_help, *game.explain(card.note * (not card.rows))]).strip()]
    )


def _costs(check: Check) -> Parts:
    yield Heading("Each bet, cheapest first")
    rows = [
        (
            _row_name(check, cost),
            _chips(100 * cost.each_chip),
            _chips(check.pace * cost.each_round),
            _verdict(check, cost),
        )
        for cost in check.costs
    ]
    note = "Costs are chips lost on average. The cost for each 100 bet is called the house edge."
    if any(cost.each_chip < 0 for cost in check.costs):
        note += " A cost below zero is a gain."
    yield FigureTable("", ("Bet", "Cost for each 100", "Cost an hour", "Verdict"), rows, note)
    for cost in check.costs:
        yield from _cautions(check, cost)
    if cap := check.game.max_payout:
        yield (
            f"A round pays at most {cap}, so these costs hold only for the amounts shown, and "
            "may not add up. A side bet's cost includes any winnings that it crowds out."
        )


def _row_name(check: Check, cost: WagerCost) -> str:
    if len(check.costs) == 1:
        return f"A bet of {cost.stake}"
    name = f"{cost.stake} on {cost.wager.title}"
    return name if cost.wager.name in check.bets else f"{name}, if bet"


def _verdict(check: Check, cost: WagerCost) -> str:
    if cost in check.to_avoid:
        return "Avoid"
    return (
        "Best" if check.costs[0].each_chip == cost.each_chip < check.costs[-1].each_chip else "OK"
    )


def _cautions(check: Check, cost: WagerCost) -> Iterator[str]:
    """What a wager's row in the table does not say."""
    game, wager = check.game, cost.wager
    dear = {each.wager.name for each in check.to_avoid}
    if wager.name not in dear and wager.needs and dear.issuperset(wager.needs):
        yield f"{wager.title} can be bet only beside {listed(map(game.title_of, wager.needs))}."
    if wager.forfeited and game.main.name in cost.beside:
        beside = check.odds.but(bets=cost.beside)
        both = beside.but(bets=cost.beside | {wager.name: cost.stake})
        if both.strategy_card.rules != beside.strategy_card.rules:
            yield (
                f"A fold loses {wager.title}, so it changes how to play. Its cost includes what "
                f"that does to your {game.main.title}."
            )
    if wager.meter:
        said = f"{wager.title} is priced with its meter, or jackpot, at {game.meters[wager.name]}."
        # Where a fold loses the bet, its own edge is not the cost that is shown here.
        if not wager.forfeited and (found := check.odds.returns(wager.name).progressive):
            said += f" It becomes a fair bet once that reaches {found.break_even}."
        yield said


def _comparison(check: Check) -> Parts:
    game, best = check.game, check.best_common
    compared = [c for c in check.costs if game.common_tables.keys() & set(c.wager.rules)]
    if not compared:
        return
    yield Heading("Is there a better table?")
    level = []
    for cost in compared:
        name, title = cost.wager.name, cost.wager.title if len(check.costs) > 1 else "Your bet"
        edge = best.returns(name).house_edge
        if cost.each_chip == edge:
            level.append(title)
            continue
        here, there = pay_rows(game, name), pay_rows(best.game, name)
        other_rows = {row: prize for row, prize in there.items() if here.get(row) != prize}
        yield (
            f"{title} is {'dearer' if cost.each_chip > edge else 'cheaper'} here: "
            f"{_chips(100 * cost.each_chip)} for each 100, against {_chips(100 * edge)} at the "
            f"best common table{f', where {show_rows(other_rows)}' if other_rows else ''}."
        )
    if level:
        verb = "costs" if len(level) == 1 else "cost"
        yield f"{listed(level, 'and')} {verb} the same here as at the best common table."
    if best.together.mean != check.odds.together.mean:
        hourly = sentences.win_or_lose(check.pace * best.together.mean)
        yield f"At that table, with the same bets, you would {hourly} an hour."
    if len(level) < len(compared) and (others := _other_rules(game, best.game)):
        differences = (
            f"{type(game).model_fields[rule].title}: {sentences.value_in_words(game, rule)} here, "
            f"and {sentences.value_in_words(best.game, rule)} at that table."
            for rule in others
        )
        yield from assumptions([" ".join(differences)])


def _evening(check: Check) -> Parts:
    evening, start = check.evening, check.bankroll
    yield Heading("Your evening")
    if start < evening.round_needs:
        yield f"You cannot sit down with {start}: one round needs {evening.round_needs} chips."
        return
    yield f"You bring {start} chips, and stay for up to {counted(check.rounds, 'round')}."
    rows = [
        ("Likely to leave with", f"{evening.low} to {evening.high}"),
        ("Chance of going broke", _chance(evening.ruin)),
        ("Chance of ending ahead", _chance(evening.ahead)),
    ]
    note = (
        f"At least 9 evenings in 10 end in that range, and half on {evening.middle} or less. "
        f"Going broke is having less than the {evening.round_needs} chips that a round needs."
    )
    yield FigureTable("", ("", ""), rows, note)


def _assumed(check: Check) -> Iterator[str]:
    game = check.game
    posted_tables = [posted for posted in game.pay_tables() if not game.is_envy(posted)]
    tables = [f"{posted.title}: {show_rows(posted.rows)}." for posted in posted_tables]
    yield from tables
    others = " ".join(sentences.rule_in_words(game, r) for r in _other_rules(game, type(game)()))
    yield f"{others} The other rules of {game.title} are standard.".strip()
    yield (
        f"You make the same bets for {counted(check.pace, 'round')} an hour, and play as above. "
        f"Each round is dealt from {counted(game.layout.decks, 'deck')}, freshly shuffled. "
        "A bet's cost includes what you win or lose on any chips that you add to it."
    )
    if sentences.pays_envy(game):
        yield "You bet alone, so there is no envy: a small prize for another player's great hand."
    terms = game.explain(*tables, *(cost.wager.title for cost in check.costs))
    yield " ".join(dict.fromkeys([*terms, *sentences.table_terms(game, posted_tables)]))


def _other_rules(game: Game, other: Game) -> list[str]:
    """The rules, besides pay tables, in which `game` differs from another."""
    pay_tables = {rule for wager in game.spots() for rule in wager.rules}
    return [
        rule
        for rule, value in game.rules.items()
        if rule not in pay_tables and value != other.rules[rule]
    ]


def _chips(amount: Fraction) -> Figure:
    return Figure(amount, enough_decimals(amount))


def _chance(share: float) -> str:
    """In whole percents, and never rounded to a certainty.

    >>> _chance(0.477), _chance(0.001), _chance(0.999), _chance(0)
    ('48%', 'Under 1%', 'Over 99%', 'Under 1%')
    """
    return "Under 1%" if share < 0.01 else "Over 99%" if share > 0.99 else str(percent(share, 0))
