"""A strategy that a user writes as a function, asked once about everything that it could meet."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from inspect import signature
from typing import NamedTuple, TypeAlias

import numpy as np

from cardpit.analysis.draws import Array, Draws, draws, faces_of, shoe_without
from cardpit.analysis.glimpses import Clues, Glimpse, clues_of, no_clues
from cardpit.analysis.progress import progress
from cardpit.core.cards import codes
from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, IllegalError
from cardpit.core.text import printable
from cardpit.games.bets import Bets, open_choices, read_choice
from cardpit.games.game import Game
from cardpit.games.parts import Choice

MOST_QUESTIONS = 2**23
MOST_ANSWERS = 2**15

StrategyFunction: TypeAlias = Callable[..., str]
"""From a hand to a choice: `raise`, `fold`, `raise=5`.

It is also given what it has arguments for: `dealer`, the cards that are face up or glimpsed;
`among`, the ranks of a card that is known only by its group; and `count`, the true count.
"""

HandChoice: TypeAlias = tuple[int, Choice | None]
"""A hand's kind, and what was chosen with it."""


class ChoiceTable(NamedTuple):
    """What a strategy chooses for every hand and clue.

    Hands that differ only by a swap of suits may share a row. Their clues are then swapped to
    match: Qs 6s 4h against the 9s has the entry of Qc 6c 4d against the 9c.
    """

    choices: list[HandChoice]
    made: Array  # (rows, clues): a place in `choices`, which means nothing if the deal cannot be
    hands: Draws
    row_of: Array  # (hands,)
    swap_of: Array  # (hands,)
    clues: Clues


class OwnStrategy:
    """A user's function, for one game and bets. With other bets, its raises keep in proportion."""

    def __init__(self, game: Game, bets: Bets, function: StrategyFunction) -> None:
        self._game, self._function = game, function
        self._bets = {game.main.name: bets.get(game.main.name, Chips(1))}
        self._tables: dict[tuple[Clues, int], ChoiceTable] = {}
        try:
            arguments = [*signature(function).parameters.values()][1:]
        except ValueError:  # some built-in functions keep their signatures to themselves
            arguments = []
        self._takes = {each.name for each in arguments} & {"dealer", "among", "count"}
        # A second argument that must be given is the count, under any name but the other two.
        self._count_is_second = any(
            each.kind <= each.POSITIONAL_OR_KEYWORD
            and (each.default is each.empty or each.name == "count")
            and each.name not in ("dealer", "among")
            for each in arguments[:1]
        )
        self.takes_count = self._count_is_second or "count" in self._takes

    def clues(self, glimpse: Glimpse) -> Clues:
        """The clues that the function can tell apart."""
        layout, looks = self._game.layout, self._takes & {"dealer", "among"}
        # A function that looks for the glimpse under the wrong name would never be shown it.
        needed = "among" if glimpse.tells else "dealer"
        for_face_up = layout.face_up and "dealer" in looks
        if glimpse.cards and looks and needed not in looks and not for_face_up:
            how = "known only by its group" if glimpse.tells else "known exactly"
            problem = f"A glimpsed card that is {how} comes in an argument named {needed}."
            raise IllegalError(f"{problem} Give the strategy one.", field="strategy")
        return clues_of(layout, glimpse) if looks else no_clues(layout)

    def table(self, clues: Clues, count: int = 0) -> ChoiceTable:
        """Its answers at one true count. Each hand has a row, since it may look at any suit."""
        if (clues, count) not in self._tables:
            self._tables[clues, count] = self._ask_about_every_hand(clues, count)
        return self._tables[clues, count]

    def _ask_about_every_hand(self, clues: Clues, count: int) -> ChoiceTable:
        game, layout = self._game, self._game.layout
        suited = replace(layout, suits_matter=True)
        hands, shoe = draws(suited, layout.hand), np.array(shoe_without(layout))
        if len(hands) * len(clues) > MOST_QUESTIONS:
            raise IllegalError(
                f"A function cannot be asked about so many dealer's cards: that is over "
                f"{MOST_QUESTIONS:,} questions. Glimpse fewer, or use the best strategy.",
                field="strategy",
            )
        places: dict[HandChoice, int] = {}
        is_open = cache(lambda kind: bool(open_choices(game, kind, self._bets)))

        @cache
        def place_of(kind: int, answer: str | None) -> int:
            choice = None if answer is None else read_choice(game, kind, self._bets, answer)
            if len(places) == MOST_ANSWERS:
                raise IllegalError("It stakes too many different amounts to tabulate. Round them.")
            return places.setdefault((kind, choice), len(places))

        first = (count,) if self._count_is_second else ()
        named = self._takes - {"count"} if first else self._takes
        given = [{"dealer": cards, "among": group, "count": count} for cards, group in clues.each]
        given = [{name: known[name] for name in named} for known in given]
        made, seeable = np.zeros((len(hands), len(clues)), np.int16), [0]
        dealt = hands.ways(np.array(shoe_without(suited))) > 0
        order = np.lexsort(hands.faces)
        for done, row in enumerate(order[dealt[order]].tolist()):
            hand = hands.cards[row]
            kind, answers = game.kind(hand), []
            chooses = is_open(kind)
            if not clues.blind:
                progress("Asking your strategy", done / len(hands))
                left = shoe - np.bincount(faces_of(layout, hand), minlength=len(shoe))
                seeable = np.flatnonzero(clues.possible(left)).tolist()
            try:
                for clue in seeable:
                    said = str(self._function(hand, *first, **given[clue])) if chooses else None
                    answers.append(place_of(kind, said))
            except Exception as error:
                cause = error if isinstance(error, CardpitError) else printable(repr(error))
                against = " ".join(codes(clues.each[clue][0]))
                cards = " ".join(codes(hand)) + (against and f" against {against}")
                message = f"The strategy failed on {cards}: {cause}"
                raise IllegalError(message, field="strategy") from error
            made[row, seeable] = answers
        rows = np.arange(len(hands))
        return ChoiceTable([*places], made, hands, rows, 0 * rows, clues)
