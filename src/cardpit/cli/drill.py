"""A drill in the terminal: show the cards, take the answers, say why."""

import time
from itertools import groupby

from rich.text import Text

from cardpit.analysis.odds import odds
from cardpit.answers.blocks import Answer, warnings
from cardpit.answers.terminal import print_answer
from cardpit.cli import drawing, screen
from cardpit.cli.keyboard import Keyboard
from cardpit.cli.visit import HELP, LEAVE
from cardpit.coach.drills import Drill
from cardpit.coach.questions import Case, DrillQuestion, Marking, Mode, Score, Step
from cardpit.core.cards import Card
from cardpit.core.errors import CardpitError
from cardpit.core.text import counted, listed, plain
from cardpit.games.bets import Bets, usual_bet
from cardpit.games.game import Game
from cardpit.table.records import cards_of
from cardpit.wording import sentences
from cardpit.wording.notes import table_notes
from cardpit.wording.odds import strategy_table

_AIMS: dict[Mode, str] = {
    "decisions": "Make the best choice with each hand.",
    "glimpse": "Make the best choice, with one of the dealer's cards seen.",
    "dealing": "You are the dealer. Say who wins, and what each bet is paid on top of its stake.",
}


class TerminalDrill:
    """Asks questions until the player leaves."""

    def __init__(self, drill: Drill, game: Game, mode: Mode, bets: Bets | None) -> None:
        self._drill, self._game, self._mode, self._bets = drill, game, mode, bets
        self._out, self._keyboard = screen.console(), Keyboard()
        self._markings: list[Marking] = []

    def run(self, first: Case | None = None) -> None:
        out = self._out
        game = self._game
        by_card = self._mode == "decisions" and game.layout.face_up
        opening = Answer(
            f"Drill: {game.title}",
            " ".join(drawing.house_rules(game)),
            *warnings(table_notes(game)),
            *sentences.pay_tables(game, envy=self._mode == "dealing"),
            *game.explain(*(row for table in game.pay_tables() for row in table.rows)),
            *sentences.meters(game),
            f"{_AIMS[self._mode]} No chips are at stake. Type ? for help, or q to leave.",
            *(strategy_table(odds(game, self._bets or usual_bet(game))) if by_card else []),
        )
        print_answer(out, opening)
        try:
            while True:
                self._ask_and_mark(self._drill.ask(first))
                first = None
        except (EOFError, KeyboardInterrupt):
            out.print()
        if self._markings:
            right = sum(marking.right for marking in self._markings)
            out.print(
                f"You got {right:,} of {len(self._markings):,} right this time.", style="bold"
            )
            out.print(_score_so_far(self._markings[-1].score))

    def _ask_and_mark(self, question: DrillQuestion) -> None:
        self._show(question)
        start = time.monotonic()
        answers = [self._ask(question.case, n, step) for n, step in enumerate(question.steps)]
        seconds = time.monotonic() - start
        marking = self._drill.answer(question.number, question.case, answers, seconds, question.id)
        self._markings.append(marking)
        self._show_marking(marking)

    def _show(self, question: DrillQuestion) -> None:
        out, case, game = self._out, question.case, self._game
        again = " (missed before)" if question.again else ""
        out.print(f"\nQuestion {question.number}{again}", style="bold")
        if case.dealer:
            later: list[Card | None] = [*cards_of(case.dealer)]
            out.print(game.later_title, style="dim")
            out.print(drawing.cards(later + [None] * (game.layout.later - len(later))))
            out.print("Player" if self._mode == "dealing" else "You", style="dim")
        out.print(drawing.cards(cards_of(case.hand)))
        out.print(Text.assemble(screen.card_list(cards_of(case.hand)), f". {question.situation}"))

    def _ask(self, case: Case, place: int, step: Step) -> str:
        keys = [f"[{option[0].lower()}]{option[1:]}" for option in step.options]
        keys += ["an amount"] * step.takes_amount
        if self._mode == "dealing":
            self._out.print(step.prompt)
        while True:
            answer = plain(self._keyboard.ask(f"{listed(keys)}> ", one_key=not step.takes_amount))
            if answer in LEAVE:
                raise EOFError
            if answer in HELP:
                self._out.print(drawing.how_to_play(self._game), drawing.pay_tables(self._game))
                self._out.print(self._drill.rule(case), style="bold")
                continue
            try:
                return self._drill.mark(case, place, answer).given
            except CardpitError as error:
                if answer:  # an Enter that follows a key out of habit needs no telling off
                    self._out.print(str(error))

    def _show_marking(self, marking: Marking) -> None:
        out, one_step = self._out, len(marking.marks) == 1
        out.print(marking.verdict, style="bold green" if marking.right else "bold red")
        told = [mark for mark in marking.marks if not mark.right or one_step]
        for reason, marks in groupby(told, key=lambda mark: mark.reason):
            for mark in () if one_step else marks:
                colon = "" if mark.prompt.endswith("?") else ":"
                out.print(f"{mark.prompt}{colon} {mark.answer}. You said {mark.given}.")
            out.print(reason, style="dim")
        if not marking.right:
            out.print(marking.lesson)


def _score_so_far(score: Score) -> str:
    missed = counted(score.learning, "missed question")
    waiting = f" {missed} will come back." if score.learning else ""
    return (
        f"In all, you have got {score.right:,} of {score.asked:,} right "
        f"({score.right / score.asked:.0%}). Your best run is {score.best_streak:,}. "
        f"Lately an answer has taken you about {score.pace:.1f} seconds.{waiting}"
    )
