"""The exact odds of a table, in words and figures."""

from cardpit.analysis.odds import Odds
from cardpit.analysis.returns import Returns
from cardpit.answers.blocks import Answer, Sentence, warnings
from cardpit.answers.figures import Figure, FigureTable, Rows, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.wording import prospects, question, returns, sentences
from cardpit.wording.notes import unusual_edge


def answer(odds: Odds) -> Answer:
    """
    >>> from cardpit import RedDog, odds
    >>> answer(odds(RedDog())).said("headline", "finding")
    ['You lose 2.75 chips for every 100 of Bet.', 'Best strategy: Raise on a spread of 7 or more.']
    """
    no_edge = odds.accepted_risk is not None and not odds.prospects
    of_meters = progressives(odds)
    minor = _set_stakes(odds) + sentences.meters(odds.game) * bool(of_meters)
    return Answer(
        headline(odds),
        *warnings(cautions(odds)),
        together(odds) if len(odds.bets) == 1 and [*odds.bets.values()] != [1] else "",
        *of_meters,
        *strategy(odds),
        *break_even(odds),
        *question.usual_tables(odds.question, odds.wagers),
        *(Sentence(said, "assumption", said in minor) for said in assumed(odds)),
        prospects.NO_EDGE if no_edge else "",
        *strategy_table(odds),
        edges(odds),
        lambda: [summary(odds)],
        *(prospects.blocks(odds.prospects) if odds.prospects else []),
        lambda: [*map(returns.outcomes, all_returns(odds).values()), removal(odds)],
    )


def as_json(odds: Odds) -> Json:
    strategy = {"name": odds.question.strategy.name, "sentence": odds.sentence}
    card = [{"against": cards, "rule": rule} for cards, rule in odds.strategy_card.rows]
    return json_object(
        **question.as_json(odds.question),
        cards_left=sum(odds.question.shoe),
        headline=headline(odds),
        strategy={**strategy, "best": odds.best.sentence, "cost": odds.cost, "table": card},
        wagers={name: returns.as_json(table) for name, table in odds.wagers.items()},
        together=returns.as_json(odds.together),
        effects_of_removal=odds.removal,
        **attributes(odds, "break_even_how_often prospects notes"),
    )


def headline(odds: Odds) -> str:
    """What was asked about: the bets or, if none was given, the wagers whose rules were."""
    if len(odds.bets) > 1:
        return together(odds)
    game, asked = odds.game, [*odds.bets]
    if not odds.question.bets_given:
        # A figure that needs other play must not stand over the strategy that follows.
        sides = [
            wager
            for name, wager in game.house_wagers.items()
            if wager is not game.main and not odds.wagers[name].own_play
        ]
        of_sides = {rule for wager in sides for rule in wager.rules}
        # A standard table that was typed is asked about too, unless it came with all the rules.
        given = {*game.changes} or game.model_fields_set
        if given and given <= of_sides:
            asked = [wager.name for wager in sides if given & {*wager.rules}] or asked
        else:
            asked += [wager.name for wager in sides if game.changes.keys() & {*wager.rules}]
    return returns.headline(*map(odds.wagers.__getitem__, asked))


def edges(odds: Odds) -> FigureTable:
    tables = sorted(odds.wagers.values(), key=lambda table: table.house_edge)
    tables += [odds.together] * (len(odds.bets) > 1)
    rows = [
        (
            t.title + ", by its own play" * bool(t.own_play),
            percent(t.house_edge),
            percent(t.hit_frequency, 1),
        )
        for t in tables
    ]
    note = "The house edge is the average loss, as a share of the bet made before the deal."
    return FigureTable(
        "", ("Cheapest first" if len(tables) > 1 else "", "House edge", "Rounds won"), rows, note
    )


def cautions(odds: Odds) -> list[str]:
    """The notes on the table, and any other wager that favours the player as it is played here."""
    noted = odds.notes
    favoured = [
        unusual_edge(w.title, w.house_edge) for w in odds.wagers.values() if w.house_edge < 0
    ]
    return [*noted, *(each for each in favoured if not any(each in note for note in noted))]


def together(odds: Odds) -> str:
    result = sentences.win_or_lose(odds.together.mean)
    return f"With {sentences.bets(odds.game, odds.bets)} you {result} in an average round."


def progressives(odds: Odds) -> list[str]:
    return [said for name in odds.game.meters if (said := progressive(odds, odds.wagers[name]))]


def progressive(odds: Odds, table: Returns) -> str:
    """A progressive's edge at its meter, where it breaks even, and its long run."""
    if not (found := table.progressive):
        return ""
    seats = f", with {odds.question.players} players," if table.envy else ""
    bound = "" if found.long_run_is_exact else "at most "
    return (
        f"At a meter of {found.meter}, {table.title} has a house edge of "
        f"{percent(table.house_edge)}. It breaks even{seats} at a meter of "
        f"{found.break_even}. In the long run, with its seed and share counted, "
        f"its edge is {bound}{percent(found.long_run_edge)}."
    )


def strategy(odds: Odds, whose: str = "Your") -> list[str]:
    """How to play, and then any other play that some wager's figures rest on."""
    by_card = "by the dealer's face-up card, as in the table below."
    said = [f"Best strategy: {by_card if strategy_table(odds) else odds.best.sentence}"]
    if odds.best is not odds:
        share = percent(odds.cost / next(iter(odds.bets.values())).exact)
        cost = f"{sentences.chips(odds.cost)} a round, or {share} of the {odds.first.title}"
        price = f"It gives up {cost if odds.cost else 'nothing'}."
        said.insert(0, f"{whose} strategy: {odds.sentence} {price}")
    return [*said, *own_plays(odds)]


def own_plays(odds: Odds) -> list[str]:
    return [_own_play(odds, table) for table in odds.wagers.values() if table.own_play]


def _own_play(odds: Odds, table: Returns) -> str:
    assert table.own_play is not None
    (card, main_edge, as_stated), main = table.own_play, odds.game.main.title
    how = "." if card.rows else f": {card}"
    if table.title == main:
        return f"The {main}'s own figures are for the best play of it alone{how}"
    stated = (
        "" if as_stated is None else f" By the strategy above, its edge is {percent(as_stated)}."
    )
    return (
        f"{table.title} has a house edge of {percent(table.house_edge)} only with the best play of "
        f"it beside an equal {main}{how} That takes the {main} to {percent(main_edge)}.{stated}"
    )


def strategy_table(odds: Odds) -> list[FigureTable]:
    """With a card face up, best play is a table by that card, and not a sentence."""
    if not (odds.game.layout.face_up and (card := odds.best.strategy_card).rows):
        return []
    return [FigureTable("Best strategy", ("Dealer shows", "Choice"), card.rows, card.note)]


def break_even(odds: Odds, who: str = "you") -> list[str]:
    """A sentence on how often the glimpse is needed, or none if there is nothing to say."""
    if (needed := odds.break_even_how_often) is not None:
        return [
            f"With {sentences.bets(odds.game, odds.bets)}, {who} break even if "
            f"{question.pronoun(who)} have that glimpse in {percent(needed, 2)} of rounds."
        ]
    always = Odds(odds.question.glimpsing(1))
    if odds.question.glimpse.cards and all(each.together.mean < 0 for each in (odds, always)):
        return ["No share of rounds with that glimpse is enough to break even."]
    return []


def assumed(odds: Odds, who: str = "you") -> list[str]:
    """All that the figures assume. `who` takes a plural verb."""
    game, said = odds.game, question.assumed(odds.question, who, odds.game.house_wagers)
    if game.layout.penetration and not odds.question.seen:
        said.append("These figures are for the first round after a shuffle.")
    if game.max_payout:
        said.append(
            f"A round pays at most {game.max_payout}, so each wager's figures are for it alone: "
            f"{sentences.bets(game, odds.bets)}. A wager that is not bet is priced for 1 chip."
        )
    return said + _set_stakes(odds)


def _set_stakes(odds: Odds) -> list[str]:
    return [
        f"{wager.title} takes {wager.amount} chips, and its own figures are for each chip of them."
        for wager in odds.game.house_wagers.values()
        if wager.amount and wager.amount != 1
    ]


def all_returns(odds: Odds) -> dict[str, Returns]:
    """Every wager's table and, under no name, that of several bets together."""
    return dict(odds.wagers) | ({"": odds.together} if len(odds.bets) > 1 else {})


def summary(odds: Odds) -> FigureTable:
    rows: Rows = [(table.title, *returns.measures(table)) for table in all_returns(odds).values()]
    note = "Each wager's standard deviation is for one chip, and that of all bets for all of them."
    return FigureTable(
        "Summary", ("Wager", *returns.MEASURES), rows, note if len(odds.bets) > 1 else ""
    )


def removal(odds: Odds) -> FigureTable:
    rows = [(rank, Figure(gain, 4, True, signed=True)) for rank, gain in odds.removal.items()]
    note = "The gain is how far the house edge falls when one such card leaves the shoe."
    return FigureTable("Effects of removal", ("Card", "Gain"), rows, note)
