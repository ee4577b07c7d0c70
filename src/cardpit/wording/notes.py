"""Notes on house rules that are legal but unlikely, so that a slip in a table is seen."""

from decimal import Decimal
from fractions import Fraction

from cardpit.answers.figures import percent
from cardpit.core.odds import show_pays
from cardpit.core.pay_table import show_rows
from cardpit.core.small_print import Remarks
from cardpit.games.game import Game
from cardpit.games.house_rules import HouseRules, Note
from cardpit.games.parts import Wager
from cardpit.games.pay_rule import pay_rows, pay_rules
from cardpit.games.rule_fields import rule_schemas

MOST_LIKELY_EDGE = Fraction(1, 4)


def table_notes(game: Game, *, glimpsed: bool = False) -> list[Note]:
    """The game's own notes, and one for each edge that favours the player or passes 25%.

    Edges are for best play and a full shoe: they describe the table, and not one question. So each
    says what it holds for, where a cap or a question's glimpse would give another figure.

    >>> from cardpit import ThreeCardPoker
    >>> print(*table_notes(ThreeCardPoker(pair_plus="40-30-6-5-1")))
    Pair Plus favours the player, by 2.6425%. Check its rows: flush pays 5 to 1 (usually 4 to 1).
    """
    notes = [*printed_edge_notes(game), *game.notes]
    for wager in _changed_wagers(game):
        from cardpit.analysis.odds import odds  # standard rules must not wait for NumPy

        table = odds(game.at_meter(None)).returns(wager.name)
        # A progressive is meant to be a poor bet at its seed, and a good one now and then.
        edge = table.progressive.long_run_edge if table.progressive else table.house_edge
        if 0 <= edge <= MOST_LIKELY_EDGE:
            continue
        rule = next(rule for rule in (*wager.rules, *game.changes) if rule in game.changes)
        said = (
            "With no glimpse: " * glimpsed
            + "In the long run, " * bool(table.progressive)
            + "For a bet of 1, " * bool(game.max_payout and not wager.amount)
            + unusual_edge(wager.title, edge)
        )
        notes.append(Note.about(rule, said + _unusual_rows(game, wager)))
    return notes


def printed_edge_notes(game: Game) -> list[Note]:
    r"""A note for each pasted table whose own house edge is not the one that its rows give.

    >>> from cardpit import ThreeCardPoker
    >>> print(*printed_edge_notes(ThreeCardPoker(pair_plus="40-30-6-3-1\nHouse edge 2.3%")))
    ... # doctest: +ELLIPSIS
    Pair Plus was pasted with a house edge of 2.3%, but its rows give 7.2760%. Check...
    """
    notes = []
    for name in game.house_wagers if any(each.edges for each in game.remarks.values()) else ():
        for rule in pay_rules(game, name):
            if not (printed := game.remarks.get(rule.name, Remarks()).edges):
                continue
            from cardpit.analysis.odds import odds  # standard rules must not wait for NumPy

            table = odds(game).returns(name)
            # A progressive's sign may give either its edge at the meter or its long-run edge.
            ours = [table.house_edge, *[p.long_run_edge for p in [table.progressive] if p]]
            if not any(_rounds_to(100 * edge, each) for edge in ours for each in printed):
                said = (
                    f"{rule.title} was pasted with a house edge of {printed[0]:f}%, but its rows "
                    f"give {percent(ours[0])}. Check the rows and the other house rules."
                )
                notes.append(Note.about(rule.name.partition(".")[0], said, comes_first=True))
    return notes


def _rounds_to(exact: Fraction, printed: Decimal) -> bool:
    last_place = Fraction(10) ** int(printed.as_tuple().exponent)
    return abs(exact - Fraction(printed)) <= last_place / 2


def unusual_edge(title: str, edge: Fraction) -> str:
    if edge < 0:
        return f"{title} favours the player, by {percent(-edge)}."
    return f"{title} has a house edge of {percent(edge)}, far more than is usual."


def _changed_wagers(game: Game) -> list[Wager]:
    """The wagers whose edges may not be the standard ones. A rule that none claims may move any."""
    changed = game.changes.keys() - HouseRules.model_fields
    unclaimed = changed - {rule for wager in game.spots() for rule in wager.rules}
    return [wager for wager in game.house_wagers.values() if unclaimed or changed & {*wager.rules}]


def _unusual_rows(game: Game, wager: Wager) -> str:
    kind = type(game)
    schema, standard = rule_schemas(kind), kind()
    off = [rule for rule in wager.rules if getattr(standard, rule) is None]
    usual_game = kind(**{rule: each for rule in off for each in schema[rule].get("examples", ())})
    if wager.name not in usual_game.wagers:
        return ""
    usual, rows = pay_rows(usual_game, wager.name), pay_rows(game, wager.name)
    unusual = [
        show_rows({name: odds}) + (f" (usually {show_pays(usual[name])})" if name in usual else "")
        for name, odds in rows.items()
        if usual.get(name) != odds
    ]
    return f" Check its rows: {', '.join(unusual)}." if unusual else ""
