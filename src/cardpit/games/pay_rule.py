"""The house rules that hold a wager's odds: their rows, and the same game with other odds.

Pair Plus, the Ante Bonus, Red Dog's spreads and a user's side bet all look alike from here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.odds import Prize
from cardpit.core.pay_table import PayTable
from cardpit.core.text import quote, slug, suggestion
from cardpit.games.game import Game
from cardpit.games.parts import Pot
from cardpit.games.rule_fields import rule_schemas


@dataclass(frozen=True)
class PayRule:
    """Some rows of a wager that `game` offers, and the house rule that they come from.

    >>> from cardpit import ThreeCardPoker
    >>> (rule,) = pay_rules(ThreeCardPoker(), "pair-plus")
    >>> str(rule.rows["flush"]), rule.table, rule.paying([40, 30, 6, 3, 1])
    ('4 to 1', PayTable('40-30-6-4-1'), ThreeCardPoker(pair_plus='40-30-6-3-1'))
    """

    game: Game
    wager: str
    name: str
    """As `--set` takes it: `pair_plus`, or `side_bets.hearts.pays`."""

    @property
    def in_figures(self) -> bool:
        """Whether it is written as bare figures, best hand first. Otherwise rows go by name."""
        return self.name in type(self.game).model_fields

    @property
    def title(self) -> str:
        field = type(self.game).model_fields.get(self.name)
        return (field.title or self.name) if field else self.game.title_of(self.wager)

    @cached_property
    def rows(self) -> dict[str, Prize]:
        """Each row and what it pays. A rule of one figure has one row, named by its title."""
        if not self.in_figures:
            return dict(self.game.wagers[self.wager].pays)
        value = getattr(self.game, self.name)
        if isinstance(value, Fraction):
            return {self.title.lower().removesuffix(" pays"): Prize(value)}
        return {row: Prize(odds) for row, odds in value.items()}

    @cached_property
    def table(self) -> PayTable:
        """The figures that `paying` replaces, best row first.

        Among named rows the best is the one that pays most. Those that lose, or that pay a sum or
        a meter, are no figures.
        """
        odds = {row: prize.odds for row, prize in self.rows.items()}
        names = [*odds]
        if not self.in_figures:
            names = sorted((row for row in odds if odds[row] >= 0), key=lambda row: -odds[row])
        return PayTable(tuple(names), tuple(odds[row] for row in names))

    def at_most_casinos(self) -> "PayRule":
        """This rule with the table that most casinos print, if that is known.

        >>> from cardpit import ThreeCardPoker
        >>> find_pay_rule(ThreeCardPoker(), "pair-plus").at_most_casinos().game
        ThreeCardPoker(pair_plus='40-30-6-3-1')
        """
        tables = self.game.common_tables.get(self.name)
        if not tables:
            return self
        return replace(self, game=self.game.with_rules(**{self.name: tables[0]}))

    def paying(self, figures: Sequence[int]) -> Game:
        """The same game with other figures in the `table`. They must not rise down it."""
        return self.game.with_rules(**{self.name: self.spelled(figures)})

    def spelled(self, figures: Sequence[int]) -> str:
        """The rule's value with those figures."""
        if self.in_figures:
            return "-".join(str(figure or "push") for figure in figures)  # a 0 could be a loss
        changed = {row: Prize(Fraction(n)) for row, n in zip(self.table, figures, strict=True)}
        return ", ".join(f"{row}={prize.spelled}" for row, prize in (self.rows | changed).items())


def pay_rules(game: Game, wager: str) -> list[PayRule]:
    """The rules in force that hold a wager's odds."""
    found = []
    for rule in game.wagers[wager].rules:
        if rule in game.nested_rules():
            found.append(PayRule(game, wager, f"{rule}.{wager}.pays"))
        elif isinstance(getattr(game, rule), PayTable | Fraction):
            found.append(PayRule(game, wager, rule))
    return found


def pay_rows(game: Game, wager: str) -> dict[str, Prize]:
    """Every row of any wager, and what it pays. Its envy is `game.wagers[wager].envy`.

    >>> from cardpit import RedDog
    >>> str(pay_rows(RedDog(), "bet")["three of a kind"])
    '11 to 1'
    """
    return {row: prize for rule in pay_rules(game, wager) for row, prize in rule.rows.items()}


def find_pay_rule(game: Game, name: str) -> PayRule:
    """The pay table that a wager or a house rule names. If it is `none`, its usual one."""
    wagers = [wager for wager in game.spots() if wager.rules and not isinstance(wager, Pot)]
    for wager in wagers:
        named = [rule for rule in wager.rules if slug(rule) == slug(str(name))]
        if not (named or wager.answers_to(name)):
            continue
        rule = (named or wager.rules)[0]
        if getattr(game, rule) is None:
            usual = rule_schemas(type(game))[rule]["examples"][0]
            game = game.with_rules(**{rule: usual})
        for found in pay_rules(game, wager.name):
            if found.table and named in ([], [found.name.partition(".")[0]]):
                return found
        raise IllegalError(f"No row of {wager.title} pays odds.", field="wager")
    hint = suggestion(str(name), (wager.name for wager in wagers))
    raise MalformedError(f"{quote(name)} is not a wager with a pay table. {hint}", field="wager")
