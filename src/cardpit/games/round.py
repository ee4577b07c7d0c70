"""One round of any game, for one to seven seats. It is a value: a move gives a new round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from cardpit.core.cards import Cards, check_copies, possible_draws
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.core.notation import CardsLike, coded
from cardpit.core.text import counted, listed
from cardpit.games.bets import (
    BetsLike,
    check_limits,
    check_suits_named,
    open_choices,
    read_bets,
    read_choice,
)
from cardpit.games.parts import MOST_SEATS, Choice, Wager
from cardpit.games.rulebook import Rulebook
from cardpit.games.settlement import (
    DealtSeat,
    Settlement,
    meters_at_deal,
    pots_entered,
    settle_seats,
    wins_on_its_cards,
)


class View(NamedTuple):
    """The cards that one viewer may see. A hand that is face down has none."""

    hands: tuple[Cards, ...]
    dealer: Cards


class Round:
    """A dealt round. Seats are numbered from 0, in dealing order. Make one with `Game.deal`.

    >>> from cardpit import RedDog
    >>> round = RedDog().deal(10, 5, cards="5h Td 7c").choose("call", seat=1)
    >>> round.waiting, round.dealer, round.choose("raise").dealer
    ((0,), (), (7c,))
    """

    __slots__ = ("_later", "_meters_after", "_seats", "_settlements", "cards", "game")

    def __init__(
        self, game: Rulebook, cards: Cards, seats: Sequence[DealtSeat], later: Cards
    ) -> None:
        self.game = game
        self.cards = cards
        """Every card that the round uses, hidden or not, in the order that it left the shoe."""
        self._seats = seats
        self._later = later
        self._settlements: list[Settlement] = []
        self._meters_after: dict[str, Chips]  # set with the settlements

    @staticmethod
    def deal(game: Rulebook, bets: Sequence[BetsLike], shoe: CardsLike) -> Round:
        if not 1 <= len(bets) <= MOST_SEATS:
            raise IllegalError(f"A round has 1 to {MOST_SEATS} seats with bets, not {len(bets)}.")
        stakes = [read_bets(game, seat) for seat in bets]
        for seat in stakes:
            check_limits(game, seat)
        deal = _deal_shared if game.layout.shared else _deal_round_the_table
        cards, hands, later = deal(game, _top_cards(game, shoe, len(bets)), len(bets))
        check_copies(cards, game.layout.decks)
        seats = list(map(DealtSeat, stakes, hands, map(game.kind, hands)))
        return Round(game, cards, seats, later)

    def hand(self, seat: int = 0) -> Cards:
        return self._seat(seat).hand

    def choices(self, seat: int = 0) -> tuple[str, ...]:
        """What the seat may do now. It is empty if the seat has chosen or has no choice."""
        return tuple([choice.name for choice in self._open(self._seat(seat))])

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have still to choose."""
        return tuple([n for n, seat in enumerate(self._seats) if self._open(seat)])

    @property
    def over(self) -> bool:
        return not self.waiting

    def choose(self, choice: str, seat: int = 0) -> Round:
        """The round after a seat's choice: `play`, `fold`, `raise`, `raise=5`, `call`."""
        dealt, seats = self._seat(seat), list(self._seats)
        if chosen := dealt.choice:
            raise IllegalError(f"Seat {seat} has already chosen to {chosen.name}.", field="choice")
        chosen = read_choice(self.game, dealt.kind, dealt.bets, choice)
        seats[seat] = DealtSeat(dealt.bets, dealt.hand, dealt.kind, chosen)
        return Round(self.game, self.cards, seats, self._later)

    @property
    def dealer(self) -> Cards:
        """The cards shown after the choices. Until then, only any that are dealt face up."""
        return self._later if self.over else self._later[: self.game.layout.face_up]

    @property
    def meters(self) -> dict[str, Chips]:
        """Each progressive's meter: with this round's shares, and once it is over, less prizes."""
        if not self.over:
            return self.meters_at_deal
        self._settled()
        return dict(self._meters_after)

    @property
    def meters_at_deal(self) -> dict[str, Chips]:
        """Each meter with this round's shares, which is what its prizes are paid from."""
        return meters_at_deal(self.game, [seat.bets for seat in self._seats])

    def view(self, seat: int | None = None) -> View:
        """What a seat may see or, without one, what a watcher may."""
        if seat is not None:
            self._seat(seat)
        shown = self._shown()
        hands = [s.hand if n == seat or n in shown else () for n, s in enumerate(self._seats)]
        return View(tuple(hands), self.dealer)

    def settlements(self) -> tuple[Settlement, ...]:
        """Every seat's result, once all have chosen."""
        return tuple(self._settled())

    def settlement(self, seat: int = 0) -> Settlement:
        self._seat(seat)
        return self._settled()[seat]

    def places(self) -> dict[int, int]:
        """Each shown hand's place against the others, from 1. Equal hands share a place."""
        self._check_over()
        if self.game.layout.shared:
            return {}
        standings = {n: self.game.standing(self._seats[n].hand) for n in self._shown()}
        return {n: 1 + sum(s > own for s in standings.values()) for n, own in standings.items()}

    def __repr__(self) -> str:
        state = "over" if self.over else f"waiting for seat {listed(self.waiting, 'and')}"
        return f"<Round of {self.game.title}, {counted(len(self._seats), 'seat')}, {state}>"

    def _seat(self, seat: int) -> DealtSeat:
        if not 0 <= seat < len(self._seats):
            raise IllegalError(f"There is no seat {seat}: use 0 to {len(self._seats) - 1}.")
        return self._seats[seat]

    def _open(self, seat: DealtSeat) -> Sequence[Choice]:
        return () if seat.choice else open_choices(self.game, seat.kind, seat.bets)

    def _settled(self) -> list[Settlement]:
        if not self._settlements:
            self._check_over()
            meters = self.meters_at_deal
            settlements = settle_seats(self.game, self._seats, self._later, meters)
            self._meters_after, self._settlements = meters, settlements
        return self._settlements

    def _shown(self) -> Sequence[int]:
        """The seats whose hands everyone may see. A folded one is shown if it may win chips."""
        if self.game.layout.shared:
            return range(len(self._seats))
        if not self.over:
            return ()
        return [
            n
            for n, seat in enumerate(self._seats)
            if not (seat.choice and seat.choice.folds)
            or pots_entered(self.game, seat.bets)
            or wins_on_its_cards(self._settled()[n])
        ]

    def _check_over(self) -> None:
        if waiting := self.waiting:
            raise IllegalError(f"The round is not over: seat {waiting[0]} has still to choose.")


def _top_cards(game: Rulebook, shoe: CardsLike, seats: int) -> Cards:
    """As many cards as the round could need. An iterator is drawn from no further than that."""
    if not isinstance(shoe, str) and hasattr(shoe, "__iter__"):
        shoe = tuple(islice(shoe, game.layout.most_cards(seats)))
    return coded(shoe) or game.read_cards(shoe).groups[0]


def _deal_shared(game: Rulebook, shoe: Cards, seats: int) -> tuple[Cards, list[Cards], Cards]:
    hand = _take(shoe, game.layout.hand)
    cards = _take(shoe, len(hand) + game.later_count(game.kind(hand)))
    return cards, [hand] * seats, cards[len(hand) :]


def _deal_round_the_table(
    game: Rulebook, shoe: Cards, seats: int
) -> tuple[Cards, list[Cards], Cards]:
    """One card at a time to each seat and then the dealer, until each has enough."""
    layout = game.layout
    cards = _take(shoe, layout.most_cards(seats))
    # While both the seats and the dealer take cards, each pass uses one more than the seats.
    passes = min(layout.hand, layout.later)
    both, rest = cards[: passes * (seats + 1)], cards[passes * (seats + 1) :]
    for_seats, for_dealer = (rest, ()) if layout.hand > passes else ((), rest)
    hands = [both[n :: seats + 1] + for_seats[n::seats] for n in range(seats)]
    return cards, hands, both[seats :: seats + 1] + for_dealer


def _take(shoe: Cards, count: int) -> Cards:
    if len(shoe) < count:
        raise IllegalError(f"This round needs {count} cards, and only {len(shoe)} were given.")
    return shoe[:count]


def settle_deal(
    game: Rulebook, bets: BetsLike, hand: CardsLike, dealer: CardsLike, choice: str | None
) -> Settlement:
    """Settle a deal that somebody describes, perhaps without cards that made no difference."""
    stakes = read_bets(game, bets)
    typed = [list(group) if isinstance(group, Iterator) else group for group in (hand, dealer)]
    (cards, later), assumed = game.read_deal(*typed)
    seat = DealtSeat(stakes, cards, game.kind(cards))
    if choice is not None:
        seat = replace(seat, choice=read_choice(game, seat.kind, stakes, choice))
    elif choices := open_choices(game, seat.kind, stakes):
        names = listed(choice.name for choice in choices)
        raise IllegalError(f"A choice is open on this hand. Give it: {names}.", field="choice")
    if later and len(later) != game.layout.later:
        wanted = counted(game.layout.later, "card")
        raise IllegalError(f"The dealer shows {wanted}, not {len(later)}.", field="dealer")
    count = game.later_count(seat.kind)
    shown = later[:count] or _any_later_cards(game, seat, count)

    def net_of(wager: str, hand: Cards, later: Cards) -> Chips:
        alone = DealtSeat({wager: stakes[wager]}, hand, game.kind(hand), seat.choice)
        return _settle_alone(game, alone, later or shown).net

    check_suits_named(game, stakes, typed, (cards, later), net_of)
    paid = _settle_alone(game, seat, shown)
    return replace(paid, later=later[:count], suits_assumed=assumed)


def _settle_alone(game: Rulebook, seat: DealtSeat, later: Cards) -> Settlement:
    return settle_seats(game, [seat], later, game.meters)[0]


def _any_later_cards(game: Rulebook, seat: DealtSeat, count: int) -> Cards:
    """Stand-ins for later cards that were not given, provided that all would pay alike."""
    draws = possible_draws(count, game.layout.decks, seat.hand)
    first = next(draws)
    wagers = [game.wagers[name] for name in seat.bets]
    facets = [f for wager in wagers if _may_depend_on_cards(wager, seat) for f in wager.facets]
    net, tried = _settle_alone(game, seat, first).net, set()
    for draw in draws if facets else ():
        if (seen := tuple(facet.of_later(draw) for facet in facets)) in tried:
            continue
        tried.add(seen)
        if _settle_alone(game, seat, draw).net != net:
            wanted = counted(count, "card")
            raise IllegalError(
                f"The payment depends on what the dealer shows. Give the dealer's {wanted}.",
                field="dealer",
            )
    return first


def _may_depend_on_cards(wager: Wager, seat: DealtSeat) -> bool:
    chosen = seat.choice and seat.choice.name
    every = product(*(range(facet.outcomes) for facet in wager.facets))
    return len({tuple(wager.settle(seat.kind, chosen, *outcomes)) for outcomes in every}) > 1
