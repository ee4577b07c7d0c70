"""Phrases about a game, its bets and its cards, which many answers share. It needs no NumPy."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction

from cardpit.answers.figures import Figure, enough_decimals
from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.odds import ForOne, Prize, show_pays
from cardpit.core.pay_table import PayTable, show_rows
from cardpit.core.ranks import RANK_NAMES, group_name, plural
from cardpit.core.text import counted, listed
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.games.parts import Posted
from cardpit.games.pay_rule import PayRule, pay_rules
from cardpit.games.rule_fields import InWords
from cardpit.games.side_bet_rule import RULE

SUITS_ASSUMED = "Cards given without suits are taken as of different suits."


def as_read(game: Game, *, envy: bool = True) -> list[str]:
    """The rules, the pay tables that were given and the meters, so that a misreading is seen."""
    return [
        rules(game, but={*game.tables, "side_bets"}),
        *pay_tables(game, envy=envy),
        *meters(game),
    ]


def rules(game: Game, but: Container[str] = ()) -> str:
    """The game, and how its rules differ from the standard ones, `but` for some said elsewhere.

    >>> from cardpit import RedDog
    >>> rules(RedDog(decks=2))
    'Red Dog, with decks = 2.'
    """
    if not game.changes:
        return f"{game.title}, standard rules."
    return f"{game.title}, with {changes(game, but) or 'the pay tables below'}."


def changes(game: Game, but: Container[str] = ()) -> str:
    values = rule_values(game)
    return ", ".join(f"{key} = {values[key]}" for key in game.changes if key not in but)


def pay_tables(game: Game, *, envy: bool = True) -> list[str]:
    """Each pay table that was given, by the names of its rows, to show how it was read.

    >>> from cardpit import ThreeCardPoker
    >>> pay_tables(ThreeCardPoker(prime="3/4"))
    ['Prime: six of one colour pays 4 to 1, three of one colour pays 3 to 1.']
    """
    return [
        f"{posted.title}: {show_rows(posted.rows)}."
        for posted in game.pay_tables()
        if game.model_fields_set.intersection(game.wagers[posted.wager].rules)
        and (envy or not game.is_envy(posted))
    ]


def table_terms(game: Game, tables: Sequence[Posted]) -> list[str]:
    """What a newcomer must be told before they can read the rows of these pay tables."""
    said = game.explain(*(row for table in tables for row in table.rows))
    prizes = [pays for table in tables if not game.is_envy(table) for pays in table.rows.values()]
    if any(isinstance(pays, Prize) and (pays.chips or pays.share) for pays in prizes):
        said.append("A prize in chips is paid in place of the stake.")
    if any(isinstance(pays, ForOne) for pays in prizes):
        said.append('Odds "for 1" include the stake.')
    if any(map(game.is_envy, tables)):
        said.append("Envy is paid to you when another player who made this bet holds that hand.")
    return said


def standard_tables(game: Game, wagers: Iterable[str]) -> list[str]:
    """The pay tables of these wagers that nobody gave. A real table's may well differ.

    >>> from cardpit import ThreeCardPoker
    >>> standard_tables(ThreeCardPoker(), ["ante", "pair-plus"])
    ['Pay tables assumed: Ante Bonus 5-4-1 and Pair Plus 40-30-6-4-1.']
    """
    rules = (rule for wager in wagers for rule in pay_rules(game, wager) if not is_given(rule))
    named = listed((f"{rule.title} {rule.table}" for rule in rules), "and")
    return [f"Pay tables assumed: {named}."] if named else []


def is_given(rule: PayRule) -> bool:
    return rule.name.partition(".")[0] in rule.game.model_fields_set


def rule_values(game: Game) -> dict[str, str]:
    """Each rule's value as it is typed, such as `true` for a switch. Side bets are only named."""
    values = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in game.rules.items()}
    if written := getattr(game, "side_bets", None):
        values["side_bets"] = listed((bet.title for bet in written), "and")
    return values


def rule_in_words(game: Game, key: str) -> str:
    """One house rule as a player is told it, and not as it is typed.

    >>> from cardpit import ThreeCardPoker
    >>> rule_in_words(ThreeCardPoker(), "unqualified")
    'If the dealer does not qualify: the Ante wins.'
    """
    return f"{type(game).model_fields[key].title}: {value_in_words(game, key)}."


def value_in_words(game: Game, key: str) -> str:
    value = getattr(game, key)
    for declared in type(game).model_fields[key].metadata:
        if isinstance(declared, InWords):
            return declared.say(value)
    if isinstance(value, PayTable):
        return show_rows(value)
    if key == RULE and value:
        return "; ".join(map(str, value))
    if key == "limits" and value:
        return ", ".join(f"{game.title_of(name)} {least} to {most}" for name, least, most in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction) and any(key in wager.rules for wager in game.wagers.values()):
        return show_pays(value)
    return str(value if isinstance(value, Chips) else game.rules[key])


def meters(game: Game) -> list[str]:
    return [f"The {game.title_of(name)} meter stands at {at}." for name, at in game.meters.items()]


def pays_envy(game: Game) -> bool:
    return any(wager.envy for wager in game.wagers.values())


def bets(game: Game, stakes: Bets) -> str:
    return listed((f"{stake} on {game.title_of(name)}" for name, stake in stakes.items()), "and")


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


def a_card_of(ranks: Sequence[int]) -> str:
    """One card that is known only by its group.

    >>> a_card_of([14]), a_card_of([11, 12, 13])
    ('an ace', 'a card from J to K')
    """
    if len(ranks) > 1:
        return f"a card from {group_name(ranks)}"
    name = RANK_NAMES[ranks[0]]
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def win_or_lose(net: Fraction) -> str:
    return f"{'win' if net > 0 else 'lose'} {chips(abs(net))}"


def chips(amount: Fraction) -> str:
    return f"{Figure(amount, enough_decimals(amount, 10))} chips"
