"""A tally's choices as a rule that a person can memorise: a threshold, and its exceptions.

Hands are sorted into levels by their standing, weakest first. If the levels are played as

    fold  fold  PLAY  fold  fold  PLAY  PLAY  PLAY

the line goes before the sixth, which leaves the third as its one exception: "Play the sixth or
better, and also the third". With a card glimpsed there is such a rule for each of its ranks,
or for each group of ranks that can be told apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate, groupby
from typing import NamedTuple, TypeAlias

from cardpit.analysis.tally import Tally
from cardpit.core.cards import Card, Cards
from cardpit.core.ranks import RANK_FACES, RANK_NAMES, group_name
from cardpit.core.text import listed
from cardpit.games.game import Game
from cardpit.games.parts import Choice

MOST_EXCEPTIONS = 12
_SOME_SUITS = "in some suits"

Verdicts: TypeAlias = dict[Cards, set[bool]]
"""For each hand, {True} if it makes the boldest choice and {False} if not.

It has both where the choice turns on the suit of the card glimpsed.
"""
RankClue: TypeAlias = tuple[tuple[int, ...], int]
"""What one rule is for: the group of a card that is glimpsed, and the rank of one that is known.

Either may be missing, as no ranks or as 0.
"""


class StrategyCard(NamedTuple):
    """A strategy as a pocket card prints it."""

    rows: list[tuple[str, str]]
    """The cards seen, such as `2 to J`, and the rule against them. Empty if none is seen."""
    note: str
    """With no rows, the whole strategy. Otherwise, anything that the rows leave out."""
    least: Mapping[RankClue, int] = {}
    """Where the rows are simpler than best play: the least standing that each plays boldly."""

    @property
    def rules(self) -> object:
        """What it says to do, for telling two strategies apart."""
        return self.rows or self.note

    def __str__(self) -> str:
        said = [f"Against {cards}: {rule}." for cards, rule in self.rows]
        return " ".join([*said, self.note]).strip()


def strategy_card(game: Game, played: Tally) -> StrategyCard:
    made = {cell.choice for cell in played.cells if cell.choice}
    kinds = [cell.kind for cell in played.cells if cell.choice]
    if not kinds:
        return StrategyCard([], "There is nothing to choose.")
    bold = game.choices(kinds[0])[0]
    if len(made) == 1:
        return StrategyCard([], f"Always {made.pop().name}.")
    card = _card_by_clue(game, bold, played, two_choices=len(made) == 2)
    if played.unglimpsed and card.rows:
        otherwise = f"With no glimpse: {strategy_card(game, played.unglimpsed)}"
        return card._replace(note=f"{card.note} {otherwise}".strip())
    return card


def _card_by_clue(game: Game, bold: Choice, played: Tally, *, two_choices: bool) -> StrategyCard:
    clues = played.clues
    # Seeing the very card that falls in the gap decides the round: no threshold describes that.
    if played.picks is None or (clues.known.size and game.later_in_gap):
        return StrategyCard([], _no_short_rule(played, bold))

    columns_of: dict[RankClue, list[int]] = defaultdict(list)
    for column, (cards, group) in enumerate(clues.each):
        columns_of[group, cards[0].rank if cards else 0].append(column)
    offered = [len(game.choices(game.kind(hand))) for hand in played.count.hands]
    rules: dict[RankClue, str] = {}
    least: dict[RankClue, int] = {}
    note, can_simplify = "", played.margins is not None and two_choices and not game.later_in_gap
    for rank_clue, columns in sorted(columns_of.items()):
        picks = played.picks[:, columns].tolist()
        verdicts = {
            hand: {pick == choices - 1 for pick in row if pick >= 0}  # the boldest is the last
            for hand, choices, row in zip(played.count.hands, offered, picks, strict=True)
            if choices and max(row) >= 0
        }
        if not verdicts:
            continue
        rule = _rule(game, bold, verdicts)
        if can_simplify and (rule is None or _SOME_SUITS in rule):
            rules, least, note = _nearest_rules(game, bold, played, columns_of)
            break
        if rule is None:
            return StrategyCard([], _no_short_rule(played, bold))
        rules[rank_clue] = rule
    if clues.blind:
        return StrategyCard([], f"{rules.popitem()[1]}.")
    rows = []
    for (group, rule), run in groupby(
        rules, key=lambda rank_clue: (rank_clue[0], rules[rank_clue])
    ):
        exact, vague = group_name([rank for _, rank in run if rank]), group_name(group)
        rows.append((f"{exact} face up, with {vague}" if exact and vague else exact or vague, rule))
    return StrategyCard(rows, note, least)


def _nearest_rules(
    game: Game, bold: Choice, played: Tally, columns_of: dict[RankClue, list[int]]
) -> tuple[dict[RankClue, str], dict[RankClue, int], str]:
    """For each rule, the plain threshold that gives up least, and what they all give up."""
    assert played.margins is not None
    hands = played.count.hands
    standings = [game.standing(hand) for hand in hands]
    order = sorted(range(len(hands)), key=standings.__getitem__, reverse=True)
    # A line can be drawn after the last hand of each standing.
    lines = [*{standings[row]: place for place, row in enumerate(order)}.values()]
    rules, least, lost = {}, {}, float(played.margins.clip(0).sum())
    for rank_clue, columns in sorted(columns_of.items()):
        gained = played.margins[:, columns].sum(axis=1)[order].cumsum()
        line = max(lines, key=gained.__getitem__)
        least[rank_clue], name = standings[order[line]], game.threshold_name(hands[order[line]])
        rule = game.threshold_words.format(choice=bold.title, standing=name)
        rules[rank_clue] = f"Always {bold.name}" if line == lines[-1] else rule
        lost -= gained[line]
    return (
        rules,
        least,
        (
            f"On hands near those lines, best play also looks at the exact cards and their suits. "
            f"The table alone gives up {lost:.3%} of the {game.main.title}."
        ),
    )


def _rule(game: Game, bold: Choice, verdicts: Verdicts) -> str | None:
    """The threshold with the fewest exceptions, or None if they are too many to memorise."""
    by_standing: dict[int, Verdicts] = defaultdict(dict)
    for hand, verdict in verdicts.items():
        by_standing[game.standing(hand)][hand] = verdict
    levels = [by_standing[standing] for standing in sorted(by_standing)]
    taken = [set().union(*level.values()) for level in levels]
    # faults[n] is how many more exceptions a line before level n has than one at the bottom. Each
    # bold level below the line adds one, and each meek level below it takes one away.
    faults = [0, *accumulate((True in t) - (False in t) for t in taken)]
    line = min(range(len(faults)), key=lambda place: (faults[place], -place))
    also = _exceptions(game, levels[:line], bold=True)
    bar = _exceptions(game, levels[line:], bold=False)
    if len(also) + len(bar) > MOST_EXCEPTIONS:
        return None
    if line == len(levels):
        return f"{bold.title} only with {listed(also)}" if also else f"Never {bold.name}"
    least = game.threshold_name(next(iter(levels[line])))
    rule = game.threshold_words.format(choice=bold.title, standing=least)
    return (
        (rule if line else f"Always {bold.name}")
        + (f", and also {listed(also)}" if also else "")
        + (f", but not {listed(bar)}" if bar else "")
    )


def _exceptions(game: Game, levels: list[Verdicts], *, bold: bool) -> list[str]:
    """Name the levels at which any hand chooses so. A long run of them is named by its ends."""
    said = []
    for which, run in groupby(levels, key=lambda level: _which(game, level, bold)):
        if which is not None:
            names = [game.threshold_name(next(iter(level))) for level in run]
            ends = [f"{names[0]} up to {names[-1]}"] if len(names) > 2 else names
            said += [f"{name} {which}".rstrip() for name in ends]
    return said


def _which(game: Game, level: Verdicts, bold: bool) -> str | None:
    """Which hands of one standing choose so. It is empty if all do, and None if none does."""
    these = [hand for hand, verdict in level.items() if bold in verdict]
    others = [hand for hand, verdict in level.items() if (not bold) in verdict]
    if not these or not others:
        return "" if these else None
    if not game.layout.suits_matter:
        return f"({listed(map(_ranks, these))})"
    patterns = dict.fromkeys(map(_suits, these))
    return listed(patterns) if patterns.keys().isdisjoint(map(_suits, others)) else _SOME_SUITS


def _suits(hand: Cards) -> str:
    """How a hand's suits lie, whichever they are: `in three suits`, `with the Q-6 suited`."""
    suits = [card.suit for card in hand]
    matched = [card for card in hand if suits.count(card.suit) > 1]
    if matched:
        return f"with the {_ranks(reversed(matched))} suited"
    return f"in {RANK_NAMES.get(len(hand), 'any')} suits"


def _ranks(cards: Iterable[Card]) -> str:
    return "-".join(RANK_FACES[card.rank] for card in cards)


def _no_short_rule(played: Tally, bold: Choice) -> str:
    share = played.ways_by(lambda cell: cell.choice and cell.choice.name)[bold.name] / played.total
    return (
        f"No short rule fits, for the choice turns on the very cards seen: {bold.name} in "
        f"{share:.1%} of rounds, and ask for advice on a given hand."
    )
