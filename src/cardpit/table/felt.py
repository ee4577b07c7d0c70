"""What is printed on a table: its spots, pay tables and rules, in words that a page can show."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from pydantic import BaseModel

from cardpit.core.cards import possible_draws
from cardpit.core.chips import Chips
from cardpit.core.odds import show_pays
from cardpit.core.text import capital
from cardpit.games.game import Game
from cardpit.games.house_rules import Spelled
from cardpit.games.parts import Choice, Featured, Wager
from cardpit.games.registry import make_game
from cardpit.games.rules_file import presets
from cardpit.games.side_bet_rule import RULE
from cardpit.wording.sentences import rule_in_words, table_terms, value_in_words


class Spot(BaseModel):
    name: str
    title: str
    needs: list[str]
    amount: Chips | None
    cover: int
    min_bet: Chips
    max_bet: Chips


class PrintedTable(BaseModel):
    title: str
    wager: str
    rows: list[tuple[str, str]]
    notes: list[str]
    """Sentences for under it: which cards count, and what its words mean."""


class Stop(BaseModel):
    """A place for the marker, on a felt that has a track."""

    kind: int
    name: str
    pays: str | None
    """None where the hand is a push."""
    improves_to: tuple[str, str] | None = None
    """For a push that the later cards can turn into a win: that win's name, and what it pays."""


class Felt(BaseModel):
    game: str
    title: str
    rules: Spelled
    changes: Spelled
    min_bet: Chips
    max_bet: Chips
    spots: list[Spot]
    """The main wager is first."""
    choice_spots: list[str]
    """Where a choice's further stake goes."""
    hand_size: int
    later_size: int
    later_title: str
    pay_tables: list[PrintedTable]
    track: list[Stop]
    notice: str
    how_to_play: list[str]
    house_rules: list[str]
    """A sentence for each of `changes`, in order. A pay table is said row by row."""
    shared_hand: bool
    """All seats bet on one hand, which lies in the middle."""
    later_in_gap: bool
    emblem: str
    featured: str | None
    """The title of the lobby's tile that has just these rules, if one has."""

    def the_game(self) -> Game:
        return make_game(self.game, self.rules)


class RuleChange(BaseModel):
    rule: str
    title: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.title}: was {self.before}; now {self.after}."


@lru_cache(maxsize=256)
def felt(game: Game, *, alone: bool = False) -> Felt:
    """For a player who is `alone` it leaves out envy, which only another's hand can earn."""
    return Felt(
        game=game.name,
        title=game.title,
        rules=game.rules,
        changes=game.changes,
        min_bet=game.min_bet,
        max_bet=game.max_bet,
        spots=[_spot(game, wager) for wager in game.wagers.values()],
        choice_spots=[choice.name for choice in _usual_choices(game) if choice.extra],
        hand_size=game.layout.hand,
        later_size=game.layout.later,
        later_title=game.later_title,
        pay_tables=printed_tables(game, alone=alone),
        track=_track(game),
        notice=game.notice(),
        how_to_play=list(game.how_to_play()),
        house_rules=[rule_in_words(game, key) for key in game.changes],
        shared_hand=game.layout.shared,
        later_in_gap=game.later_in_gap,
        emblem=game.emblem,
        featured=next(
            (tile.title for tile, rules in featured_tables(type(game)) if rules == game.changes),
            None,
        ),
    )


@cache
def featured_tables(game_class: type[Game]) -> list[tuple[Featured, Spelled]]:
    """Each tile that the lobby has for a game's presets, with the rules that it changes."""
    known = presets(game_class)
    return [(tile, game_class(**known[tile.preset].rules).changes) for tile in game_class.featured]


def jackpots(game: Game, meters: Mapping[str, Chips]) -> dict[str, dict[str, Chips]]:
    """What each row that is a share of a meter pays from these `meters`, by wager and printed row.

    >>> from cardpit import ThreeCardPoker
    >>> jackpots(ThreeCardPoker.load("progressive"), {"progressive": Chips(2500)})
    {'progressive': {'Mini royal in spades': Chips('2500')}}
    """
    return {
        name: {
            capital(row): meter * prize.share
            for row, prize in game.wagers[name].pays.items()
            if prize.share
        }
        for name, meter in meters.items()
    }


def rule_changes(before: Game, after: Game) -> list[RuleChange]:
    """Each house rule that differs between two tables of one game, or each row of a pay table.

    >>> from cardpit import RedDog
    >>> print(*rule_changes(RedDog(), RedDog(min_bet=5, spread_pays="5-3-2-1")), sep="\\n")
    Minimum bet: was 1; now 5.
    Spread pays, spread 2: was 4 to 1; now 3 to 1.
    """
    changes: list[RuleChange] = []
    for key, field in type(after).model_fields.items():
        old, new = before.tables.get(key), after.tables.get(key)
        if key == RULE:
            changes += _side_bet_changes(before, after)
            continue
        if old and new and list(old) == list(new):
            parts = [(f", {row}", show_pays(old[row]), show_pays(new[row])) for row in new]
        else:
            parts = [("", value_in_words(before, key), value_in_words(after, key))]
        changes += [
            RuleChange(rule=key, title=f"{field.title}{row}", before=was, after=now)
            for row, was, now in parts
            if was != now
        ]
    return changes


def _side_bet_changes(before: Game, after: Game) -> Iterator[RuleChange]:
    """Each side bet that came or went, and each term that differs in one that stayed."""
    had, has = ({bet.name: bet for bet in getattr(g, RULE) or ()} for g in (before, after))
    for name, bet in (had | has).items():
        old, new = had.get(name), has.get(name)
        if not (old and new):
            was, now = str(old or "none"), str(new or "none")
            yield RuleChange(rule=RULE, title="Side bet", before=was, after=now)
            continue
        olds, news = old.parts_in_words(), new.parts_in_words()
        for part in olds | news:
            was, now = olds.get(part, "none"), news.get(part, "none")
            if was != now:
                title = f"{bet.title}, {part}"
                yield RuleChange(rule=RULE, title=title, before=was, after=now)


def _spot(game: Game, wager: Wager) -> Spot:
    least, most = game.limits_of(wager.name)
    return Spot(
        name=wager.name,
        title=wager.title,
        needs=list(wager.needs),
        amount=wager.amount,
        cover=wager.cover,
        min_bet=least,
        max_bet=most,
    )


def printed_tables(game: Game, *, alone: bool = False) -> list[PrintedTable]:
    """A side bet's second table is its envy, which the felt prints as further rows of the first."""
    printed: list[PrintedTable] = []
    for posted in game.pay_tables():
        title, name, rows = posted
        if not game.is_envy(posted):
            shown = [(capital(row), show_pays(pays)) for row, pays in rows.items()]
            notes = [game.wagers[name].note, *table_terms(game, [posted])]
            printed.append(
                PrintedTable(title=title, wager=name, rows=shown, notes=[*filter(None, notes)])
            )
        elif not alone:
            table = printed[-1]
            table.rows += [(f"Envy: {row}", show_pays(pays)) for row, pays in rows.items()]
            table.notes = [*dict.fromkeys([*table.notes, *table_terms(game, [posted])])]
    return printed


def _kinds(game: Game) -> Iterator[int]:
    return map(game.kind, possible_draws(game.layout.hand, game.layout.decks, ()))


def _usual_choices(game: Game) -> Sequence[Choice]:
    return next(filter(None, map(game.choices, _kinds(game))), ())


def _track(game: Game) -> list[Stop]:
    """Each kind of hand on the track, with the best that the settlement itself says it can pay."""
    main, stops = game.main, []
    every = list(product(*(range(facet.outcomes) for facet in main.facets)))
    for kind in game.track():
        choice = game.timeout_choice(kind).name if game.choices(kind) else None
        payments = [main.settle(kind, choice, *outcomes)[0] for outcomes in every]
        best = max(payments, key=lambda payment: payment.odds)
        stop = Stop(kind=kind, name=game.kind_name(kind), pays=None)
        if best.odds > 0 and min(payment.odds for payment in payments) == 0:
            stop.improves_to = best.label.lower(), show_pays(best.odds)
        elif best.odds > 0:
            stop.pays = show_pays(best.odds)
        stops.append(stop)
    return stops
