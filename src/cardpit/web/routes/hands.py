"""One hand in the odds lab: what to do with it and, once every card is known, what it pays."""

from collections.abc import Iterator

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardpit import wording
from cardpit.analysis.assumptions import OF_A_GLIMPSE, OF_ONE_HAND
from cardpit.answers.page import PageAnswer, for_page
from cardpit.core.cards import codes
from cardpit.core.errors import CardpitError, IllegalError
from cardpit.core.text import counted
from cardpit.games.bets import Bets, open_choices
from cardpit.games.game import Game
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, LabQuestion, Typed
from cardpit.wording.sentences import cards_seen

router = APIRouter(prefix="/api/lab", tags=["lab"])


class HandQuestion(LabQuestion):
    hand: Typed = ""
    dealer: Typed = Field(default="", description="Some cards glimpsed, or all of them shown.")
    among: Typed = Field(default="", description="The ranks that one more dealer's card may have.")
    extra: Typed = Field(default="", description="The amount of a partial raise.")


class Ruling(BaseModel):
    choice: str | None
    partial: bool
    answer: PageAnswer


class HandAnswer(BaseModel):
    """While the hand is not whole, there are only the cards read so far."""

    hand: list[str]
    dealer: list[str]
    face_up: int
    """How many of the dealer's cards lie face up. They come first, and advice waits for them."""
    seen: str
    """The other cards seen as they were read, and their count."""
    answer: PageAnswer = []
    """The advice, for what the player knew when choosing."""
    lacks_glimpse: bool = False
    """The question has a glimpse, but does not say what was seen in this round."""
    rulings: list[Ruling] = []
    """What each choice pays."""


@router.post("/{game}/hand")
async def lab_hand(calculate: Calculate, game: GameName, question: HandQuestion) -> HandAnswer:
    """Advise on a hand, and settle it if all the dealer's cards are given."""
    return await calculate(_hand, question.game(game), question)


def _hand(game: Game, question: HandQuestion) -> HandAnswer:
    from cardpit.analysis.advice import advise
    from cardpit.analysis.question import house_bets, read_known

    layout, bets, assumed = game.layout, house_bets(game, question.stakes), question.assumptions()
    gone = assumed.get("seen") or ""
    hand, later, seen = read_known(game, hand=question.hand, dealer=question.dealer, seen=gone)[0]
    for field, cards, most in (("hand", hand, layout.hand), ("dealer", later, layout.later)):
        if len(cards) > most:
            message = f"This takes {counted(most, 'card')}, not {len(cards)}."
            raise IllegalError(message, field=field)
    read = cards_seen(game, seen) if seen else ""
    found = HandAnswer(hand=codes(hand), dealer=codes(later), face_up=layout.face_up, seen=read)
    if len(hand) < layout.hand or len(later) < layout.face_up:
        return found

    # Once every card is out, the advice is for what the player knew before that.
    over = len(later) >= game.later_count(game.kind(hand))
    # The cards go as they were typed, so that suits which were assumed can be asked for.
    known = later[: layout.face_up] if over else question.dealer
    advice = advise(game, question.hand, bets, known, gone, among=question.among.strip() or None)
    glimpsed = bool(advice.among) or len(advice.dealer) > layout.face_up
    found.answer = question.answer(advice, OF_ONE_HAND + OF_A_GLIMPSE * glimpsed)
    found.lacks_glimpse = bool(assumed.get("sees")) and not glimpsed
    found.rulings = [*_rulings(game, bets, game.kind(hand), question)] if over else []
    return found


def _rulings(game: Game, bets: Bets, kind: int, question: HandQuestion) -> Iterator[Ruling]:
    for choice in open_choices(game, kind, bets) or (None,):
        name, partial = (choice.name, choice.partial) if choice else (None, False)
        chosen = f"{name}={question.extra}" if partial and question.extra.strip() else name
        try:
            paid = game.settle(bets, question.hand, question.dealer, chosen)
        except CardpitError as error:
            error.field = error.field if error.field in ("hand", "dealer") else "extra"
            raise
        yield Ruling(choice=name, partial=partial, answer=for_page(wording.answer(paid)))
