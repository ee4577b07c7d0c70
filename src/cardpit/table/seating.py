"""Who is at a table, and the one place where each kind of move is sent to its step."""

import unicodedata
from itertools import count
from typing import NamedTuple, assert_never

from cardpit.core.chips import NOTHING
from cardpit.core.errors import ForbiddenError, IllegalError, MalformedError, StaleError
from cardpit.core.text import has_control, listed, quote
from cardpit.games.game import Game
from cardpit.games.registry import make_game
from cardpit.table import claims, moves
from cardpit.table.books import STARTING_CHIPS
from cardpit.table.dealer import Dealer
from cardpit.table.nights import Standing
from cardpit.table.records import Decision
from cardpit.table.state import MIDDLE_FIRST, Seat, Table

MOST_REMOVED_SEATS = 20
ANSWER_SECONDS = 60
MOST_NAME = 60


class Player(NamedTuple):
    id: int
    name: str
    account: int


def read_name(typed: str) -> str:
    """Any visible text will do for a name, in any script.

    >>> read_name("  Table   Seven ")
    'Table Seven'
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MOST_NAME:
        raise MalformedError(f"A name is at most {MOST_NAME} characters.", field="name")
    if has_control(name):
        raise MalformedError(f"The name {quote(name)} has a control character.", field="name")
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise MalformedError("A name needs at least one visible character.", field="name")
    return name


def apply(dealer: Dealer, player: Player, move: moves.Move) -> None:
    """Make a move, or raise. The transaction is undone on a refusal, so nothing is half done."""
    table = dealer.table
    if table.phase == "closed":
        raise StaleError("This table has closed.")
    if isinstance(move, moves.OpenersMove) and player.id != table.opener:
        raise ForbiddenError("Only the table's opener can do that.")
    if player.id == table.opener and table.challenged is not None:
        table.challenged = None
        table.tell("opener-stays", "The opener is still here, and keeps the table.")
    if isinstance(move, moves.Bet | moves.Choose | moves.TopUp):
        claims.refuse_by_playing(table, player.id)
    match move:
        case moves.Bet():
            dealer.bet(_own_seat(table, player), move)
        case moves.Choose():
            dealer.choose(_own_seat(table, player), move)
        case moves.TopUp():
            dealer.top_up(_own_seat(table, player))
        case moves.Sit():
            _sit(dealer, player, move)
        case moves.SitOut():
            _sit_out(table, _own_seat(table, player), move.away)
        case moves.Leave():
            _leave(dealer, player)
        case moves.Acknowledge():
            _own_seat(table, player).known_rules = make_game(table.game_name, move.rules).rules
        case moves.TakeOver():
            _take_over(table, player, dealer.now)
        case moves.Claim():
            claims.ask(table, player.id, move)
        case moves.HandBack():
            claims.answer(table, player.id, move)
        case moves.SeatComputer():
            _seat_computer(dealer)
        case moves.Remove():
            _remove(dealer, table.seat_in(move.chair), move.name)
        case moves.LetBack():
            _let_back(dealer, move.guest)
        case moves.NewShoe():
            dealer.end_shoe()
        case moves.Configure():
            if move.clock and move.clock != table.clock:
                table.tell("clock", f"The clock was {table.clock} seconds; now {move.clock}.")
                table.clock = move.clock
            if move.rules is not None:
                game = type(table.game)(**move.rules)
                check_affordable(dealer, player, game)
                dealer.change_rules(game.rules)
        case moves.Pause():
            if table.shared and move.paused != table.paused:
                table.paused, table.deadline = move.paused, None
                claims.pause(table, dealer.now)
                table.tell("pause", f"The opener {'paused' if move.paused else 'resumed'} play.")
        case moves.Close():
            _close(dealer, move.after_round)
        case _:
            assert_never(move)


def check_affordable(dealer: Dealer, player: Player, game: Game) -> None:
    """Refuse limits under which neither a full stack nor their setter's own chips could play."""
    table, own = dealer.table, dealer.books.accounts[player.account]
    chips = table.full_stack if table.night else max(table.full_stack, own.balance + own.staked)
    if game.least_round > chips:
        least = game.limits_of(game.main.name)[0]
        have = "a stack holds" if table.night else "you can bring"
        raise IllegalError(
            f"With a least bet of {least}, a round needs {game.least_round} chips, "
            f"and {have} only {chips}. Choose lower limits.",
            field="min_bet" if least == game.min_bet else "limits",
        )


def _own_seat(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player.id)
    if seat is None or seat.leaving:
        raise IllegalError("You have no seat at this table. Sit down first.")
    return seat


def _free_chair(table: Table, wanted: int | None = None) -> int:
    for chair in MIDDLE_FIRST if wanted is None else [wanted]:
        if table.chairs[chair] is None:
            return chair
    raise IllegalError("Every seat is taken." if wanted is None else "That chair is taken.")


def _names_taken(table: Table, player: int | None) -> set[str]:
    """A stack that waits at a games night keeps its name for its holder, or for a computer."""
    stacks = table.night.entrants if table.night else []
    others = [entrant.name for entrant in stacks if entrant.player != player]
    return {name.casefold() for name in others + [seat.name for seat in table.seats]}


def seat_again(dealer: Dealer, earlier: Table, standings: list[Standing]) -> None:
    """Put the last night's company back in their chairs, with new stacks."""
    table, night = dealer.table, dealer.table.night
    assert night is not None
    table.removed, table.removed_seats = earlier.removed, earlier.removed_seats
    table.opener, table.former_opener = earlier.opener or table.opener, earlier.former_opener
    for chair, seat in enumerate(earlier.chairs):
        if seat and not seat.leaving:
            table.chairs[chair] = Seat(
                player=seat.player,
                account=night.enter(dealer.books, seat.player, seat.name),
                name=seat.name,
                away=seat.away,
                known_rules=seat.known_rules or (earlier.rules if earlier.next_rules else None),
            )
    winners = [each.name for each in standings if each.place == 1]
    won = f" {listed(winners, 'and')} came first in the last." if winners else ""
    meters = " Meters start again." if earlier.meters and table.game.meters else ""
    table.tell("night", f"Another night has begun, with {night.stack} chips each.{won}{meters}")


def _sit(dealer: Dealer, player: Player, move: moves.Sit) -> None:
    table = dealer.table
    if seat := table.seat_of(player.id):
        seat.leaving = False
    else:
        chair = _free_chair(table, move.chair)
        name = player.name if move.name is None else read_name(move.name)
        if name.casefold() in _names_taken(table, player.id):
            mend = "If that is you, ask for the seat back." if table.night else "Use another name."
            raise IllegalError(f"{name} is already at this table. {mend}", field="name")
        claims.withdraw(table, player.id)
        night = table.night
        account = night.enter(dealer.books, player.id, name) if night else player.account
        table.chairs[chair] = Seat(player=player.id, account=account, name=name)
    if table.opener is None:
        _make_opener(table, _own_seat(table, player))


def _sit_out(table: Table, seat: Seat, away: bool) -> None:
    if away and not seat.away and seat.play.bets:
        to_them = "You sit out from the next round. This one is still yours to play."
        table.tell("sat-out", f"{seat.name} sits out from the next round.", seat.player, to_them)
    seat.away = away


def _seat_computer(dealer: Dealer) -> None:
    table = dealer.table
    chair = _free_chair(table)
    taken = _names_taken(table, None)
    name = next(name for n in count(1) if (name := f"Computer {n}").casefold() not in taken)
    if table.night:
        account = table.night.enter(dealer.books, None, name)
    else:
        account = dealer.books.open("welcome", STARTING_CHIPS)
    table.chairs[chair] = Seat(player=None, account=account, name=name)


def _leave(dealer: Dealer, player: Player) -> None:
    table = dealer.table
    if not table.shared:
        dealer.close()
        return
    if seat := table.seat_of(player.id):
        if not seat.leaving:
            table.tell("left", f"{seat.name} left the table.", player.id, "You left the table.")
        _vacate(dealer, seat)
    if table.former_opener == player.id:
        table.former_opener = None
    if table.opener == player.id:
        table.opener = table.challenged = None
        if table.humans:
            _make_opener(table, min(table.humans, key=lambda seat: seat.away))


def _make_opener(table: Table, seat: Seat) -> None:
    table.opener, table.challenged = seat.player, None
    if table.former_opener == seat.player:
        table.former_opener = None
    to_them = "You are now the opener. Your controls are in the Menu."
    table.tell("opener", f"{seat.name} is now the opener.", seat.player, to_them)


def _close(dealer: Dealer, after_round: bool) -> None:
    table = dealer.table
    what = "games night" if table.night else "table"
    if not (after_round and table.bettors):
        table.tell("closed", f"The opener ended the {what}.")
        dealer.close()
    elif not table.closing:
        table.closing = True
        table.tell("closing", f"This is the last round: the opener is ending the {what}.")


def _take_over(table: Table, player: Player, now: float) -> None:
    """An opener can vanish without leaving, even from a paused table that no clock will move."""
    if player.id == table.opener:
        return
    if player.id == table.former_opener:  # whose phone may only have been locked
        table.opener, table.former_opener, table.challenged = player.id, None, None
        table.tell("opener", "The first opener is back, and has the table again.")
        return
    seat = _own_seat(table, player)
    if table.challenged is None:
        table.challenged = now
        table.tell("take-over", f"{seat.name} has asked to take over as the opener.")
    elif now >= table.challenged + ANSWER_SECONDS:
        table.former_opener = table.former_opener or table.opener
        _make_opener(table, seat)


def _remove(dealer: Dealer, seat: Seat, name: str | None) -> None:
    table = dealer.table
    if name not in (None, seat.name):
        raise StaleError("Somebody else has that chair now. Nobody was removed.")
    if seat.player is not None and seat.player == table.opener:
        raise IllegalError("That is your own seat. Leave the table instead.")
    if seat.player in table.removed:  # and is only waiting for their last round to be settled
        return
    # A former opener loses only the chair, or whoever took over could keep the table by this.
    if seat.player is not None and seat.player != table.former_opener:
        table.removed.append(seat.player)
        no_bets = {"play": Decision(), "could_win": NOTHING}
        kept = seat.model_copy(update={**no_bets, "away": True, "leaving": False})
        table.removed_seats = [*table.removed_seats, kept][-MOST_REMOVED_SEATS:]
    table.tell("removed", f"The opener removed {seat.name}.", seat.player, "You were removed.")
    _vacate(dealer, seat)


def _let_back(dealer: Dealer, guest: int) -> None:
    """They come back sitting out, so that the deal does not wait for a phone in a pocket."""
    table = dealer.table
    seat = next((seat for seat in table.removed_seats if seat.player == guest), None)
    if seat is None:
        raise StaleError("That guest has been let back already.")
    table.removed = [player for player in table.removed if player != guest]
    table.removed_seats.remove(seat)
    if still_here := table.seat_of(guest):
        still_here.leaving = False
    elif None in table.chairs and seat.name.casefold() not in _names_taken(table, guest):
        if table.night:  # they may have been removed from the night before, and need a stack
            seat.account = table.night.enter(dealer.books, guest, seat.name)
        table.chairs[_free_chair(table)] = seat
    to_them = "The opener has let you back in."
    if not table.seat_of(guest):
        to_them += " Sit down to play."
    table.tell("let-back", f"The opener let {seat.name} back in.", guest, to_them)


def _vacate(dealer: Dealer, seat: Seat) -> None:
    dealer.withdraw(seat)
    seat.leaving = True
    if not seat.play.bets:
        dealer.table.chairs[dealer.table.chairs.index(seat)] = None
