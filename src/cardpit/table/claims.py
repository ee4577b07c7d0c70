"""Getting a games night's stack back on another phone.

A stack is its holder's, and moves at once only on their word. A silent holder may have lost their
phone, or only locked it, and the table cannot tell which. So their stack moves only if somebody
else says yes. It then takes neither cards nor the opener's powers along, and can be taken back.
"""

from cardpit.core.errors import ForbiddenError, IllegalError, MalformedError, StaleError
from cardpit.table import moves
from cardpit.table.nights import CLAIM_SECONDS, Entrant, PendingClaim
from cardpit.table.state import MIDDLE_FIRST, Seat, Table


def ask(table: Table, player: int, move: moves.Claim) -> None:
    """Claim a stack, or take one back. Asking again does not start the holder's seconds afresh.

    >>> from cardpit.table.nights import Night
    >>> east = Entrant(player=2, account=7, name="East", bought=100)
    >>> table = Table(game_name="red-dog", rules={}, shared=True, opener=1, clock=30,
    ...               night=Night(stack=100, rebuys=True, rounds=None, entrants=[east]))
    >>> ask(table, 3, moves.Claim(stack=7)); carry_on(table, now=0)
    >>> carry_on(table, now=30); east.player
    2
    >>> answer(table, 1, moves.HandBack(stack=7)); carry_on(table, now=31); east.player
    3
    >>> ask(table, 2, moves.Claim(stack=7)); carry_on(table, now=32); east.player
    2
    """
    entrant = _named(table, move)
    if move.withdraw:
        withdraw(table, player)
        return
    if obstacle := _obstacle(table, entrant, player):
        raise IllegalError(obstacle)
    if entrant.claim and entrant.claim.player == player:
        return
    if entrant.claim:
        # Whoever held it first goes first, or its taker could block them from a third browser.
        in_line = [*entrant.taken_from, entrant.claim.player, player]
        if in_line.index(entrant.claim.player) < in_line.index(player):
            raise IllegalError("Somebody else has asked for that seat. The opener can refuse them.")
        _refuse(table, entrant, "The phone that first held it is taking it back.")
    withdraw(table, player)
    entrant.claim = PendingClaim(player=player)
    if entrant.returning:
        table.tell("claim", f"The phone that had the seat of {entrant.name} asks for it back.")
    else:
        table.tell("claim", f"Another phone asks for the seat of {entrant.name}.")


def withdraw(table: Table, player: int) -> None:
    """End whatever claim this player has made."""
    for entrant, claim in table.claims:
        if claim.player == player:
            entrant.claim = None
            table.tell("claim", f"The other phone no longer asks for the seat of {entrant.name}.")


def may_answer(table: Table, entrant: Entrant, player: int | None) -> bool:
    """Its holder may, and so may the opener or, for the opener's own stack, anyone else seated."""
    if player is None or entrant.claim is None or entrant.returning:
        return False
    if player in (entrant.player, table.opener):
        return True
    seated = any(seat.player == player for seat in table.humans)
    return entrant.player == table.opener and seated and player != entrant.claim.player


def answer(table: Table, player: int, move: moves.HandBack) -> None:
    entrant = _named(table, move)
    claim, seat = entrant.claim, table.seat_of(player)
    if claim is None:
        raise StaleError("Nobody is asking for that seat.")
    if entrant.returning:
        raise ForbiddenError("That seat moved without its holder's word, so it goes back.")
    if not may_answer(table, entrant, player):
        raise ForbiddenError("Only that seat's holder or the table's opener can do that.")
    who = seat.name if seat and player != table.opener else "The opener"
    if not move.agree:
        _refuse(table, entrant, f"{'Its holder' if player == entrant.player else who} refused.")
    elif player == entrant.player:
        _hand_over(table, entrant, claim.player)
    elif not claim.approved:
        claim.approved = True
        table.tell(
            "claim-approved",
            f"{who} said yes to moving the seat of {entrant.name} to another phone. "
            "Its holder can still refuse.",
        )


def refuse_by_playing(table: Table, player: int) -> None:
    """A holder who plays on has not been silent."""
    for entrant, _ in table.claims:
        if entrant.player == player and not entrant.returning:
            _refuse(table, entrant, "It is still being played on the phone that holds it.")


def pause(table: Table, now: float) -> None:
    """Phones are put away during a pause, so each holder keeps the seconds that they have left."""
    for _, claim in table.claims:
        claim.seconds = claim.seconds_left(now)


def restart(table: Table) -> None:
    """Nobody can answer while there is no server, so that time is not silence."""
    for _, claim in table.claims:
        if claim.deadline is not None:
            claim.seconds, claim.deadline = CLAIM_SECONDS, None


def carry_on(table: Table, now: float) -> None:
    """Count the holders' seconds, and move each stack that has nothing more to wait for."""
    for entrant, claim in table.claims:
        if entrant.claim is None:
            continue  # its holder has just given it up for another
        _count_seconds(table, claim, now)
        seats = table.seat_with(entrant.account), table.seat_of(claim.player)
        in_round = table.phase == "choosing" or any(seat and seat.play.bets for seat in seats)
        if obstacle := _obstacle(table, entrant, claim.player):
            _refuse(table, entrant, obstacle)
        elif entrant.returning and not in_round:
            _give_back(table, entrant, claim.player)
        elif claim.approved and not (claim.seconds or in_round):
            _move_from_silent_holder(table, entrant, claim.player)


def _count_seconds(table: Table, claim: PendingClaim, now: float) -> None:
    if table.paused:
        claim.deadline = None
    elif not claim.seconds_left(now):
        claim.seconds, claim.deadline = 0, None
    elif claim.deadline is None:
        claim.deadline = now + claim.seconds


def _named(table: Table, move: moves.Claim | moves.HandBack) -> Entrant:
    if (move.chair is None) == (move.stack is None):
        raise MalformedError("Give either a chair or a stack's number.", field="chair")
    account = move.stack if move.chair is None else table.seat_in(move.chair).account
    for entrant in table.night.entrants if table.night else ():
        if entrant.account == account and entrant.player is not None:
            return entrant
    raise IllegalError("Only a person's seat or stack at a games night can be handed back.")


def _obstacle(table: Table, entrant: Entrant, claimant: int) -> str | None:
    """Why this player cannot have this stack, if they cannot."""
    assert table.night is not None
    own, seat = table.night.entrant_of(claimant), table.seat_of(claimant)
    if entrant.player == claimant:
        return "That stack is already yours."
    if claimant in entrant.taken_from and claimant not in table.removed:
        return None
    if own and (own.played or (seat and seat.play.bets)):
        return "That phone already has a stack of its own at this games night."
    if entrant.player in table.removed or claimant in table.removed:
        return "The opener has removed that player, and must let them back first."
    return None


def _refuse(table: Table, entrant: Entrant, reason: str) -> None:
    claim, entrant.claim = entrant.claim, None
    assert claim is not None
    table.tell(
        "claim-refused",
        f"Another phone asked for the seat of {entrant.name}, and did not get it. {reason}",
        claim.player,
        f"You did not get the seat of {entrant.name}. {reason}",
    )


def _hand_over(table: Table, entrant: Entrant, claimant: int) -> None:
    holder = entrant.player
    _move(table, entrant, claimant)
    if table.opener in (holder, None):
        table.opener = claimant
    to_them = f"Your seat as {entrant.name} has moved to another phone."
    table.tell("seat-moved", f"{entrant.name} has moved to another phone.", holder, to_them)


def _move_from_silent_holder(table: Table, entrant: Entrant, claimant: int) -> None:
    holder = entrant.player
    assert holder is not None
    _move(table, entrant, claimant)
    entrant.taken_from.append(holder)
    table.tell(
        "seat-moved",
        f"{entrant.name} has moved to another phone. The old one can take the seat back.",
        holder,
        f"Your seat as {entrant.name} has moved to another phone. You can take it back.",
    )


def _give_back(table: Table, entrant: Entrant, claimant: int) -> None:
    holder = entrant.player
    _move(table, entrant, claimant)
    # Whoever had it after them had it only through that move, and has no right to it now.
    del entrant.taken_from[entrant.taken_from.index(claimant) :]
    news = f"The seat of {entrant.name} has gone back to the phone that had it before."
    table.tell("seat-moved", news, holder, news)


def _move(table: Table, entrant: Entrant, claimant: int) -> None:
    """The seat and the night's chips move. The old player's own chips and history do not."""
    assert table.night is not None
    table.chairs = [None if s and s.player == claimant else s for s in table.chairs]
    table.night.give(entrant, claimant)
    if seat := table.seat_with(entrant.account):
        seat.player, seat.away, seat.leaving = claimant, False, False
    elif free := [chair for chair in MIDDLE_FIRST if table.chairs[chair] is None]:
        table.chairs[free[0]] = Seat(player=claimant, account=entrant.account, name=entrant.name)
    table.deadline = None  # so that the clock starts again, and the new phone has its whole time
