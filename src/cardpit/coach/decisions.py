"""The drill of decisions: mostly hands near the line, wherever these rules and bets put it."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

from cardpit.analysis.advice import Advice, advise
from cardpit.analysis.glimpses import Ranks, letters
from cardpit.analysis.odds import odds
from cardpit.analysis.strategy_card import RankClue
from cardpit.analysis.tally import tally
from cardpit.coach.questions import Case, Mark, Step, in_any_suits
from cardpit.core.cards import Cards
from cardpit.core.errors import IllegalError
from cardpit.core.text import listed
from cardpit.games.bets import Bets, read_choice, usual_bet
from cardpit.games.game import Game
from cardpit.table.records import cards_counted, cards_of
from cardpit.wording import sentences
from cardpit.wording.advice import reason

NEAR, ANY, OWN = "Near the line", "Any hand", "Your own mistakes"
NEAR_SHARE = 0.85
FALL_OFF = 1.3  # the hand n steps from the line comes 1 / n ** FALL_OFF as often as the nearest


class RankedHands(NamedTuple):
    """Hands in levels, weakest first. Those of one level stand alike and are played alike."""

    levels: list[list[Cards]]
    weights: list[float]
    """How often each level is asked about."""
    lines: tuple[int, ...]
    """The levels at which the best choice changes."""


class Decisions:
    """Makes and marks the questions.

    The player `sees` that many of the dealer's cards or, with `tells`, only the group of one.
    """

    def __init__(
        self, game: Game, sees: int, tells: tuple[Ranks, ...] = (), bets: Bets | None = None
    ) -> None:
        self._game, self._sees, self._tells = game, sees, tells
        self._bets = bets or {game.main.name: usual_bet(game)}
        if game.main.name not in self._bets:
            problem = f"With no {game.main.title} there is nothing to decide. Bet on it too."
            raise IllegalError(problem, field="bets")
        self._odds = odds(game, self._bets, sees=sees, tells=tells)
        self.topics = [NEAR, ANY, OWN]

    def invent(self, random: Random) -> Case:
        glimpsed, group, ranked = random.choice(random.choice(self._by_glimpse))
        near = random.random() < NEAR_SHARE
        weights = ranked.weights if near else [*map(len, ranked.levels)]
        hand = random.choice(random.choices(ranked.levels, weights)[0])
        shown, dealer = in_any_suits(self._game.layout, random, hand, glimpsed)
        return Case(
            topic=NEAR if near else ANY,
            bets=self._bets,
            hand=shown,
            dealer=dealer,
            among=letters(group),
            meters={name: at for name, at in self._game.meters.items() if name in self._bets},
        )

    def name(self, case: Case) -> str:
        advice = self._advice(case)
        against = [card.rank for card in advice.dealer] + [*advice.among]
        return f"{self._game.threshold_name(advice.hand)} {against} {advice.best}"

    def situation(self, case: Case) -> str:
        glimpse = " You glimpse one of the dealer's cards." if case.dealer else ""
        if case.among:
            group = sentences.a_card_of(self._advice(case).among)
            glimpse = (
                f" You glimpse one of the dealer's cards, and can tell only that it is {group}."
            )
        elif self._game.layout.face_up:
            glimpse = " The dealer's first card is face up."
        meters = "".join(f" {each}" for each in sentences.meters(self._at(case)) if case.meters)
        gone = cards_counted(case.gone)
        shoe = (
            f" This is a running shoe, with {sentences.cards_seen(self._game, gone)}"
            if gone
            else ""
        )
        return f"You have bet {sentences.bets(self._game, case.bets)}.{meters}{glimpse}{shoe}"

    def steps(self, case: Case) -> list[Step]:
        choices = [name.capitalize() for name in self._advice(case).values]
        return [Step(prompt=f"{listed(choices)}?", options=choices)]

    def mark(self, case: Case, place: int, answer: str) -> Mark:
        advice, game = self._advice(case), self._game
        choice = read_choice(game, game.kind(advice.hand), advice.bets, answer)
        right = advice.values[choice.name] == advice.value  # of two equal choices, either is
        return Mark(
            prompt=self.steps(case)[place].prompt,
            given=choice.title,
            answer=choice.title if right else str(advice.best).capitalize(),
            right=right,
            reason=reason(advice),
        )

    def lesson(self, case: Case) -> str:
        return f"You held {self._game.threshold_name(cards_of(case.hand))}. {self.rule(case)}"

    def rule(self, case: Case) -> str:
        """The strategy for this question's own bets and shoe, since either can move the line."""
        gone = cards_counted(case.gone)
        sentence = odds(
            self._at(case), case.bets, sees=self._sees, tells=self._tells, seen=gone
        ).sentence
        return f"With these cards gone: {sentence}" if gone else sentence

    def _at(self, case: Case) -> Game:
        return self._game.at_meter(case.meters)

    def _advice(self, case: Case) -> Advice:
        advice = advise(
            self._at(case),
            case.hand,
            case.bets,
            case.dealer,
            cards_counted(case.gone),
            among=case.among or None,
        )
        if advice.best is None:
            raise IllegalError("That hand leaves nothing to choose.", field="hand")
        return advice

    @cached_property
    def _by_glimpse(self) -> list[list[tuple[Cards, Ranks, RankedHands]]]:
        """The hands against each card or group that could be seen, gathered by rank.

        Those that leave no line to learn are put together, so that they come up seldom. A hand on
        which best play departs from the table being taught is left out.
        """
        game = self._game
        played = tally(self._odds.question)
        assert played.picks is not None
        hands = played.count.hands
        standings = [game.standing(h) if game.choices(game.kind(h)) else None for h in hands]
        groups: dict[RankClue | None, list[tuple[Cards, Ranks, RankedHands]]] = defaultdict(list)
        for (glimpsed, group), picks in zip(
            played.clues.each, played.picks.T.tolist(), strict=True
        ):
            rank_clue = group, glimpsed[0].rank if glimpsed else 0
            levels, line = defaultdict(list), self._odds.strategy_card.least.get(rank_clue)
            for hand, standing, pick in zip(hands, standings, picks, strict=True):
                if standing is None or pick < 0:
                    continue
                if line is None or (standing >= line) == bool(pick):
                    levels[standing, pick].append(hand)
            ranked = _rank_hands(levels)
            groups[rank_clue if ranked.lines else None].append((glimpsed, group, ranked))
        return list(groups.values())


def _rank_hands(levels: dict[tuple[int, int], list[Cards]]) -> RankedHands:
    order = sorted(levels)
    lines = tuple(n for n, (low, high) in enumerate(pairwise(order), 1) if low[1] != high[1])
    # With no line, the doubt is over the weakest hands played, or the strongest that are not.
    edges = lines or (0 if order[0][1] else len(order),)
    steps = [min(abs(n + 0.5 - edge) for edge in edges) + 0.5 for n in range(len(order))]
    return RankedHands([levels[key] for key in order], [n**-FALL_OFF for n in steps], lines)
