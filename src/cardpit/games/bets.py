"""Reading a seat's bets and its choice, and refusing those that the rules do not allow."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations, product
from math import prod
from typing import TypeAlias

from cardpit.core.cards import Cards, card_of
from cardpit.core.chips import NOTHING, Amount, Chips
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.notation import CardsLike, name_cards
from cardpit.core.text import listed, plain, quote, slug, suggestion
from cardpit.games.parts import Choice, Facet, Wager
from cardpit.games.rule_fields import MOST_BET
from cardpit.games.rulebook import Rulebook
from cardpit.games.rules_file import find_preset

MOST_OUTCOMES = 2**16
_MOST_HUNDREDTHS = MOST_BET.hundredths

Bets: TypeAlias = dict[str, Chips]
BetsLike: TypeAlias = "Mapping[str, Amount] | Amount"
"""Amounts by wager, or one amount for the main wager."""


def find_wager(game: Rulebook, name: str) -> Wager:
    """The offered wager that `name` means, in any case and with any dashes."""
    if name in game.wagers:
        return game.wagers[name]
    for wager in game.spots():
        if wager.answers_to(name):
            if not wager.offered:
                raise IllegalError(
                    f"{wager.title} is not offered under these rules. "
                    f"The house rule {wager.rules[0]} adds it.",
                    field=wager.name,
                )
            return game.wagers[wager.name]
    if preset := find_preset(type(game), str(name)):
        offered = type(game).model_validate(preset.rules).spots()
        if any(wager.answers_to(name) for wager in offered):
            problem = f"These rules have no wager {quote(name)}. The preset of that name adds it."
            raise MalformedError(problem, field="bets")
    hint = suggestion(str(name), game.wagers)
    raise MalformedError(f"{game.title} has no wager {quote(name)}. {hint}", field="bets")


def read_bets(game: Rulebook, bets: BetsLike) -> Bets:
    """Read one seat's bets, in the order of the felt. The table's limits are checked apart."""
    return _checked(game, bets.items() if isinstance(bets, Mapping) else [(game.main.name, bets)])


def read_bet_words(game: Rulebook, words: Sequence[str], *, in_order: bool = False) -> Bets:
    """Read `10`, `pair-plus=5` or `pot`.

    A bare amount is the main wager or, with `in_order`, the next wager along the felt.
    """
    return _checked(game, amounts_by_wager(game, words, in_order=in_order))


def amounts_by_wager(
    game: Rulebook, words: Sequence[str], *, in_order: bool
) -> list[tuple[str, Amount]]:
    """Each word's wager and its amount, which is not yet read."""
    places = iter(game.wagers if in_order else [game.main.name] * len(words))
    pairs: list[tuple[str, Amount]] = []
    for word in words:
        name, equals, amount = word.partition("=")
        set_amounts = [w for w in game.wagers.values() if w.amount and slug(word) == slug(w.name)]
        if equals:
            pairs.append((name, amount))
        elif set_amounts:
            pairs += [(wager.name, wager.amount or NOTHING) for wager in set_amounts]
        elif place := next(places, None):
            pairs.append((place, word))
        else:
            Chips(word)  # a word that is no amount has a better complaint
            raise IllegalError(f"Too many amounts: the wagers are {listed(game.wagers, 'and')}.")
    return pairs


def _checked(game: Rulebook, pairs: Iterable[tuple[str, Amount]]) -> Bets:
    bets: Bets = {}
    for name, amount in pairs:
        wager = find_wager(game, name)
        try:  # not `blaming`, which would add a tenth to the time of a round
            stake = Chips(amount)
        except MalformedError as error:
            raise MalformedError(str(error), field=wager.name) from None
        if wager.name in bets:
            raise IllegalError(f"{wager.title} is bet twice. Name each wager once.", field=name)
        if not 0 < stake.hundredths <= _MOST_HUNDREDTHS:
            rule = (
                f"No bet can be above {MOST_BET}" if stake > 0 else "A bet must be more than zero"
            )
            raise IllegalError(f"{rule}, and {wager.title} is {stake}.", field=wager.name)
        if wager.amount is not None and stake != wager.amount:
            raise IllegalError(
                f"{wager.title} takes exactly {wager.amount}, not {stake}.", field=wager.name
            )
        bets[wager.name] = stake
    if not bets:
        raise IllegalError(f"There is no bet. Put chips on {game.main.title}.", field="bets")
    for name in bets:
        wager = game.wagers[name]
        if wager.needs and bets.keys().isdisjoint(wager.needs):
            beside = listed(map(game.title_of, wager.needs))
            raise IllegalError(f"{wager.title} needs a bet on {beside} beside it.", field=name)
    return bets if len(bets) == 1 else {name: bets[name] for name in game.wagers if name in bets}


def check_limits(game: Rulebook, bets: Bets) -> None:
    """Refuse bets outside the table's limits, or too many of them for its coach."""
    for name, stake in bets.items():
        least, most = game.limits_of(name)
        if not least.hundredths <= stake.hundredths <= most.hundredths:
            side = "below the minimum" if stake < least else "above the maximum"
            whose = "the table's" if (least, most) == (game.min_bet, game.max_bet) else "its"
            raise IllegalError(
                f"{game.title_of(name)} of {stake} is {side}: "
                f"{whose} limits are {least} to {most}.",
                field=name,
            )
    if len(bets) > 2:
        facets_of(game, bets)


def facets_of(game: Rulebook, wagers: Collection[str]) -> tuple[Facet, ...]:
    """Every facet that some wagers look at, provided that their outcomes can all be counted."""
    facets = tuple(dict.fromkeys(facet for name in wagers for facet in game.wagers[name].facets))
    if (outcomes := prod(facet.outcomes for facet in facets)) > MOST_OUTCOMES:
        raise IllegalError(
            f"Together, {listed(map(game.title_of, wagers), 'and')} could end in "
            f"{outcomes:,} ways, and at most {MOST_OUTCOMES:,} can be analysed. "
            "Leave out a side bet.",
            field="bets",
        )
    return facets


def check_suits_named(
    game: Rulebook,
    bets: Bets,
    typed: Sequence[CardsLike],
    read: Sequence[Cards],
    result: Callable[..., object],
) -> None:
    """Ask for the suits, if those that were assumed change the `result` of a side bet.

    `result` takes that bet's name, and the groups of cards as `read` or with the assumed suits
    renamed. `A-K-Q suited` is enough for Pair Plus, but not for a row that wants spades.
    """
    # A wager with no facet sees only the hand's kind, which favours no suit.
    side_bets = [name for name in bets if name != game.main.name and game.wagers[name].facets]
    if not side_bets or not game.layout.suits_matter:
        return
    renamings = [
        {
            tuple(
                card if named.suit is not None else card_of(card.rank, suits[card.suit])
                for named, card in zip(names, cards, strict=True)
            )
            for suits in permutations(range(4))
        }
        for names, cards in zip(map(name_cards, typed), read, strict=True)
    ]
    possible = [way for way in product(*renamings) if len(set(sum(way, ()))) == len(sum(way, ()))]
    for name in side_bets if len(possible) > 1 else ():
        if len({result(name, *way) for way in possible}) > 1:
            raise IllegalError(
                f"What {game.title_of(name)} pays depends on the suits. Name them, like As Ks Qs.",
                field="hand",
            )


def usual_bet(game: Rulebook) -> Chips:
    """What a computer player or a drill stakes: 10, or the nearest that the limits allow."""
    least, most = game.limits_of(game.main.name)
    return max(least, min(Chips(10), most))


def cover(game: Rulebook, bets: Mapping[str, Chips]) -> Chips:
    """The chips held back, besides the bets, until the seat has chosen."""
    return sum((stake * game.wagers[name].cover for name, stake in bets.items()), NOTHING)


def most_bet(game: Rulebook, wager: Wager, bets: Mapping[str, Chips], chips: Chips) -> Chips:
    """The most that the limits allow on a wager, and that `chips` cover beside the other `bets`.

    >>> from cardpit import ThreeCardPoker
    >>> game = ThreeCardPoker()
    >>> most_bet(game, game.main, {"pair-plus": Chips(20)}, Chips(100))
    Chips('40')
    """
    others = {name: stake for name, stake in bets.items() if name != wager.name}
    free = chips - sum(others.values(), NOTHING) - cover(game, others)
    least, most = game.limits_of(wager.name)
    return max(least, min(free * Fraction(1, 1 + wager.cover), most))


def open_choices(game: Rulebook, kind: int, bets: Mapping[str, Chips]) -> Sequence[Choice]:
    """A seat without the main wager has nothing to choose."""
    return game.choices(kind) if game.main.name in bets else ()


def options(
    game: Rulebook, kind: int, bets: Mapping[str, Chips], spare: Chips | None = None
) -> Sequence[Choice | None]:
    """The choices that a seat with `spare` chips can afford, each for as much as it can stake.

    The smallest stake is first, so that it wins a tie in value. Where no choice is open, the one
    option is None.

    >>> from cardpit import RedDog
    >>> game, bets = RedDog(raise_size="up-to-bet"), {"bet": Chips(10)}
    >>> [(choice.name, str(choice.extra)) for choice in options(game, 7, bets, Chips(5))]
    [('call', '0'), ('raise', '1/2')]
    """
    choices = reversed(open_choices(game, kind, bets))
    afforded = filter(None, (choice.afforded(bets[game.main.name], spare) for choice in choices))
    return sorted(afforded, key=lambda choice: choice.extra) or [None]


def read_choice(game: Rulebook, kind: int, bets: Mapping[str, Chips], text: str) -> Choice:
    """Read `play`, `p`, `raise=5` or `r 5`."""
    choices = open_choices(game, kind, bets)
    if not choices:
        main = game.main
        cause = game.kind_name(kind) if main.name in bets else f"no {main.title}"
        raise IllegalError(
            f"No choice is open on this hand ({cause}), so {quote(text)} is not allowed.",
            field="choice",
        )
    for choice in choices:
        if text == choice.name:
            return choice
    word, *amount = re.split(r" ?= ?| |(?<=[a-z])(?=[0-9$])", plain(str(text)), maxsplit=1)
    for choice in choices:
        if word in (choice.name, choice.name[0], *choice.aliases):
            bet = bets[game.main.name]
            full = bet * choice.extra
            stake = _extra_stake(choice, full, Chips(amount[0])) if amount else full
            return choice.staking(stake, bet)
    names = listed(choice.name for choice in choices)
    raise IllegalError(f"{quote(text)} is not an open choice. Choose {names}.", field="choice")


def further_stake(game: Rulebook, bets: Mapping[str, Chips], choice: Choice | None) -> Chips:
    """What a choice adds to a seat's bets."""
    return bets[game.main.name] * choice.extra if choice else NOTHING


def _extra_stake(choice: Choice, full: Chips, stake: Chips) -> Chips:
    if not choice.extra:
        problem = "takes no amount"
    elif choice.partial and not 0 < stake <= full:
        problem = f"must be more than zero and at most {full}, not {stake}"
    elif not choice.partial and stake != full:
        problem = f"is exactly {full} under these rules, not {stake}"
    else:
        return stake
    raise IllegalError(f"{choice.title} {problem}.", field="choice")
