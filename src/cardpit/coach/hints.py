"""The coach at a table. It reads the seat's own view, and so knows only what that seat may see.

A decision is graded by what the seat could know and afford, and never by how it turned out.
"""

from fractions import Fraction

from pydantic import BaseModel

from cardpit.analysis.advice import advise, weigh_choices
from cardpit.analysis.expectation import expectation
from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets, BetsLike, further_stake, read_bets, read_choice
from cardpit.games.game import Game
from cardpit.games.settlement import meters_at_deal
from cardpit.table.records import RoundRecord, cards_counted, cards_of
from cardpit.table.views import TableView
from cardpit.wording import coaching
from cardpit.wording.advice import reason


class Grade(BaseModel):
    mistake: bool
    cost: str
    """The expected chips given up, as an exact ratio."""
    verdict: str


class Hint(BaseModel):
    round: int
    best: str
    values: dict[str, str]
    """Each affordable choice's expected net in chips, as an exact ratio."""
    advice: str
    reason: str
    grade: Grade | None


class Cost(BaseModel):
    mean: str
    """The expected net in chips with best play, as an exact ratio."""
    sentence: str


def hint(view: TableView, choice: str | None = None) -> Hint:
    """Advice on the viewer's open choice and, if they name one, its grade."""
    own = next((seat for seat in view.seats if seat.yours), None)
    if own is None or not view.you.choices:
        raise IllegalError("You have no choice to make just now.")
    hand, face_up, gone = cards_of(own.cards), cards_of(view.dealer), cards_counted(view.shoe.gone)
    spare = max(each.extra for each in view.you.choices if each.affordable)
    return _hint(view.the_game(), view.round, hand, face_up, own.bets, gone, spare, choice)


def review(record: RoundRecord, place: int) -> Hint | None:
    """The grade of a seat's choice in a finished round. None if its player made none."""
    seat, game = record.seats[place], record.game_at_deal()
    if seat.choice is None or seat.house_chose:
        return None
    hand, gone = cards_of(seat.hand), cards_counted(record.shoe.gone)
    made = seat.spelled_choice
    return _hint(game, record.round, hand, record.face_up(), seat.bets, gone, seat.spare, made)


def _hint(
    game: Game,
    round: int,
    hand: Cards,
    face_up: Cards,
    bets: Bets,
    gone: Cards,
    spare: Chips | None,
    choice: str | None,
) -> Hint:
    """`spare` is what the seat has for its choice, or None for enough."""
    weighed, grade = weigh_choices(game, hand, bets, gone, spare, face_up), None
    assert weighed.best is not None
    if choice is not None:
        chosen = read_choice(game, weighed.kind, bets, choice)
        extra = further_stake(game, bets, chosen)
        # A choice that the seat cannot afford is the house's to refuse, and no mistake.
        cost = weighed.cost(chosen) if spare is None or extra <= spare else Fraction(0)
        too_little = cost and chosen.name == weighed.best.name
        named = f"{chosen.title} for only {extra}" if too_little else chosen.title
        grade = Grade(mistake=cost > 0, cost=str(cost), verdict=coaching.verdict(named, cost))
    main = bets[game.main.name]
    unaffordable = [
        each.name
        for each in game.choices(weighed.kind)
        if spare is not None and each.afforded(main, spare) is None
    ]
    return Hint(
        round=round,
        best=weighed.best.name,
        values={each.name: str(weighed.value(each)) for each in reversed(weighed.options) if each},
        advice=coaching.best_choice(weighed.best.title, unaffordable),
        reason=reason(advise(game, hand, bets, face_up, gone)),
        grade=grade,
    )


def cost_of_bets(view: TableView, bets: BetsLike) -> Cost:
    """What `bets` can expect from the shoe as it stands. A pot has no edge, and is left out.

    The bets that other seats have down add to the meters, and may pay envy.
    """
    game = view.the_game()
    stakes = read_bets(game, bets)
    others = [seat.bets for seat in view.seats if view.phase == "betting" and not seat.yours]
    game = game.at_meter(meters_at_deal(game, [stakes, *others]))
    mean = expectation(game, stakes, cards_counted(view.shoe.gone), others).mean
    return Cost(mean=str(mean), sentence=coaching.cost_of_bets(mean))
