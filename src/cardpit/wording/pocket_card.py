"""The pocket card: how to play some bets at one table, what they pay and what they cost."""

from collections.abc import Iterator

from cardpit.analysis.odds import Odds
from cardpit.answers.blocks import Answer, Block, Heading, assumptions, warnings
from cardpit.answers.figures import Entry, FigureTable, percent
from cardpit.core.odds import show_pays
from cardpit.core.text import capital
from cardpit.games.game import Game
from cardpit.wording import odds as said
from cardpit.wording import sentences


def answer(odds: Odds) -> Answer:
    """
    >>> from cardpit import ThreeCardPoker, odds
    >>> card = answer(odds(ThreeCardPoker()))
    >>> card.title, card.headline
    ('Three Card Poker', 'Play Q-6-4 or better.')
    """
    game, card = odds.game, odds.strategy_card
    as_printed = [
        *sentences.as_read(game)[:1],
        *sentences.pay_tables(game),
        *sentences.standard_tables(game, odds.wagers),
    ]
    return Answer(
        Heading(game.title),
        "Choose by the dealer's card." if card.rows else card.note,
        FigureTable("", ("Dealer shows", "Then"), card.rows, card.note),
        game.notice() and f"{game.notice()}.",
        _ranking(odds),
        *pay_tables(game),
        FigureTable("", ("Wager", "House edge"), [*_edges(odds)]),
        said.together(odds) if list(odds.bets.values()) != [1] else "",
        *warnings(said.cautions(odds)),
        *assumptions(said.own_plays(odds)),
        *assumptions(_terms(odds)),
        *assumptions(said.break_even(odds)),
        *assumptions([sentences.rules(game)]),
        *assumptions(line for line in said.assumed(odds) if line not in as_printed),
    )


def pay_tables(game: Game, only: str | None = None) -> Iterator[Block]:
    """The tables as the felt prints them, with their terms: all, or `only` those of one wager."""
    tables = [posted for posted in game.pay_tables() if only in (None, posted.wager)]
    for title, _, rows in tables:
        shown = [(capital(row), show_pays(pays)) for row, pays in rows.items()]
        yield FigureTable("", (title, "Pays"), shown)
    if terms := sentences.table_terms(game, tables):
        yield from assumptions([" ".join(terms)])


def _ranking(odds: Odds) -> str:
    """The kinds of hand, in a game where they are ranked against the dealer's."""
    game = odds.game
    kinds = {cell.kind for cell in odds.played(game.main.name).cells if not game.track()}
    names = dict.fromkeys(map(game.kind_name, sorted(kinds, reverse=True)))
    return f"Best first: {', '.join(names)}." if len(names) > 1 else ""


def _edges(odds: Odds) -> Iterator[tuple[Entry, Entry]]:
    """An edge that needs other play than the card's says so, beside the one that the card gets."""
    for table in odds.wagers.values():
        own = table.own_play
        if own and own.edge_as_stated is not None:
            yield f"{table.title}, by this card", percent(own.edge_as_stated, 2)
        yield table.title + ", by its own play" * bool(own), percent(table.house_edge, 2)


def _terms(odds: Odds) -> Iterator[str]:
    """What a side bet's pay table does not say."""
    for bet in getattr(odds.game, "side_bets", None) or ():
        fold = ", and a fold loses it" * bet.forfeited
        yield f"{bet.title} pays on {bet.cards.words}{fold}."
    for table in odds.wagers.values():
        if meter := table.progressive:
            seats = f", with {odds.question.players} players," if table.envy else ""
            yield f"{table.title} breaks even{seats} at a meter of {meter.break_even}."
