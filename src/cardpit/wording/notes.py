"""Notes on house rules that are legal but unlikely, so that a slip in a table is seen."""

from fractions import Fraction

from cardpit.answers.figures import percent
from cardpit.core.odds import show_pays
from cardpit.core.pay_table import show_rows
from cardpit.games.game import Game
from cardpit.games.house_rules import HouseRules, Note
from cardpit.games.parts import Wager
from cardpit.games.pay_rule import pay_rows

MOST_LIKELY_EDGE = Fraction(1, 4)


def table_notes(game: Game) -> list[Note]:
    """The game's own notes, and one for each edge that favours the player or passes 25%.

    Edges are for best play and a full shoe: they describe the table, and not one question.

    >>> from cardpit import ThreeCardPoker
    >>> print(*table_notes(ThreeCardPoker(pair_plus="40-30-6-5-1")))
    Pair Plus favours the player, by 2.6425%. Check its rows: flush pays 5 to 1 (usually 4 to 1).
    """
    notes = game.notes
    for wager in _changed_wagers(game):
        from cardpit.analysis.odds import odds  # standard rules must not wait for NumPy

        table = odds(game.at_meter(None)).returns(wager.name)
        # A progressive is meant to be a poor bet at its seed, and a good one now and then.
        edge = table.progressive.long_run_edge if table.progressive else table.house_edge
        if 0 <= edge <= MOST_LIKELY_EDGE:
            continue
        rule = next(rule for rule in (*wager.rules, *game.changes) if rule in game.changes)
        said = "In the long run, " * bool(table.progressive) + unusual_edge(wager.title, edge)
        notes.append(Note.about(rule, said + _unusual_rows(game, wager)))
    return notes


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
    schema, standard = kind.model_json_schema()["properties"], kind()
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
