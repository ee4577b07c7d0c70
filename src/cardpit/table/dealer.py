"""The course of a round at a table: bets, the deal, choices, the showdown and the clock."""

from cardpit.core.cards import codes
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import IllegalError, MalformedError, StaleError
from cardpit.core.text import listed
from cardpit.games.bets import check_limits, cover, further_stake, read_bets, read_choice
from cardpit.games.house_rules import Spelled
from cardpit.games.parts import Pot
from cardpit.games.registry import make_game
from cardpit.games.round import Round
from cardpit.table import claims, computer
from cardpit.table.books import Books, greatest_win
from cardpit.table.felt import rule_changes
from cardpit.table.meters import jackpot_news, lasting_meters
from cardpit.table.moves import MOST_CLOCK, Bet, Choose
from cardpit.table.records import Decision, RoundRecord
from cardpit.table.state import Seat, Shoe, Table

MOST_SEED = 100


def read_seed(seed: str) -> str:
    if len(seed) > MOST_SEED or not seed.isprintable():
        raise MalformedError(
            f"A seed is one line of at most {MOST_SEED} printable characters.", field="seed"
        )
    return seed


class Dealer:
    """Changes one table and its books in memory. After each move, call `carry_on`.

    >>> from cardpit.table.books import Account
    >>> seat = Seat(player=1, account=1, name="North")
    >>> table = Table(game_name="three-card", rules={}, shared=False, opener=1, clock=30)
    >>> table.chairs[0] = seat
    >>> dealer = Dealer(table, 1, Books({1: Account(Chips(100))}, lambda player: 2), now=0)
    >>> dealer.bet(seat, Bet(round=1, bets={"ante": 10})); dealer.carry_on()
    >>> table.phase
    'choosing'
    >>> dealer.choose(seat, Choose(round=1, choice="fold")); dealer.carry_on()
    >>> table.phase, table.round, str(dealer.books.accounts[1].balance)
    ('betting', 2, '90')
    """

    def __init__(self, table: Table, table_id: int, books: Books, now: float) -> None:
        self.table, self.books = table, books
        self._id, self.now = table_id, now
        self.finished: list[tuple[RoundRecord, list[Seat]]] = []
        self.revealed: list[Shoe] = []

    def bet(self, seat: Seat, move: Bet) -> None:
        table = self.table
        if move.round != table.round or move.commitment not in (None, table.shoe.commitment):
            raise StaleError("The table has moved on since you looked. No chips were taken.")
        if seat.play.bets:
            raise StaleError("Your bets for this round are already down.")
        if table.phase != "betting":
            raise StaleError("The cards are out. You can bet in the next round.")
        if table.paused:
            raise IllegalError("The table is paused.")
        if move.seed is not None:
            seat.seed = read_seed(move.seed)
        self._take_bets(seat, read_bets(table.game, move.bets))
        seat.away, seat.known_rules = False, None

    def choose(self, seat: Seat, move: Choose) -> None:
        table = self.table
        if move.round != table.round or seat.play.choice:
            raise StaleError("That choice has already been made.")
        if table.phase != "choosing" or not seat.play.bets:
            raise IllegalError("You have no hand to decide on. Bet first.")
        self._take_choice(seat, table.dealt(), move.choice)

    def top_up(self, seat: Seat) -> None:
        account = self.books.accounts[seat.account]
        if refusal := self.table.top_up_refusal(account):
            raise IllegalError(refusal)
        amount = self.table.full_stack - account.balance
        self.books.grant(seat.account, "buy-in" if self.table.night else "top-up", amount)
        for entrant in self.table.night.entrants if self.table.night else ():
            if entrant.account == seat.account:
                entrant.bought += amount
                entrant.rebuys += 1
                self.table.tell("rebuy", f"{seat.name} bought in again, for {amount}.")

    def change_rules(self, rules: Spelled) -> None:
        """New rules wait until no bets are down, so that no bet's terms change under it."""
        table = self.table
        after = make_game(table.game_name, rules)
        changes = rule_changes(table.game, after)
        waiting = table.next_rules and make_game(table.game_name, table.next_rules).rules
        table.next_rules = None if after.rules == table.game.rules else rules
        if changes and table.bettors and after.rules != waiting:
            words = " ".join(f"{c.title}: is {c.before}; will be {c.after}." for c in changes)
            sentence = f"The house rules change after this round. {words}"
            table.tell("rules-pending", sentence, rules=after.changes)
        elif waiting and not changes:
            table.tell("rules-kept", "The change of house rules has been called off.")

    def end_shoe(self) -> None:
        """A hand in play is finished from the shoe that it was dealt from."""
        table = self.table
        if table.bettors and not table.shoe_ending:
            table.tell("shoe-pending", "This shoe ends after this round.")
        table.shoe_ending = True

    def renew_secret(self) -> None:
        """Stop using a secret that may have been shown.

        A round with a bet down keeps it, since the house must commit before it sees any seed.
        """
        table = self.table
        if not table.bettors:
            if table.shoe.gone:
                ended = "The house has started again, so the shoe has ended."
                table.tell("shoe", f"{ended} History has its secret.")
            self._replace_shoe()
        elif not table.shoe_ending:
            table.shoe_ending = True
            if table.game.layout.cut:
                ends = "The house has started again, so this shoe ends after this round."
                table.tell("shoe-pending", ends)

    def withdraw(self, seat: Seat, cause: str = "The hand could not wait") -> None:
        """Act for a seat that is going: refund undealt bets, or finish its hand."""
        if self.table.phase == "choosing":
            self._choose_for([seat], cause)
        elif seat.play.bets:
            self._refund(seat, holding=True)

    def void_round(self) -> None:
        """After a restore: return every stake, and change the shoe, whose secret may be known."""
        table = self.table
        waiting = table.dealt().waiting if table.phase == "choosing" else range(len(table.bettors))
        returned = " The round was called off, and every stake returned." if table.bettors else ""
        for place, seat in enumerate(table.bettors):
            self._refund(seat, holding=place in waiting)
        table.phase, table.cards, table.deadline = "betting", [], None
        table.chairs = [None if seat and seat.leaving else seat for seat in table.chairs]
        self._replace_shoe()
        table.tell("restored", f"The house went back to a backup, and shuffled afresh.{returned}")

    def clock_runs_out(self) -> None:
        table = self.table
        if table.phase == "choosing":
            late = self._choose_for(table.bettors, "Time ran out")
        else:
            late = table.awaited_bets(self.books.accounts)
            for seat in late:
                sentence = "Time ran out before {} bet, so the deal no longer waits for {}."
                to_all, to_them = sentence.format(seat.name, "them"), sentence.format("you", "you")
                table.tell("sat-out", to_all, seat.player, to_them)
        for seat in late:
            seat.away = True

    def restart_clocks(self) -> None:
        """Give everyone their whole time again, since no move could reach the table for a while."""
        table = self.table
        if table.deadline is not None:
            table.deadline = None
            if not (table.events and table.events[-1].event.kind == "restart"):
                table.tell("restart", "The server is back, and the clock has started again.")
        if table.challenged is not None:
            table.challenged = self.now
        claims.restart(table)

    def close(self) -> None:
        for seat in self.table.bettors:
            self.withdraw(seat, "The table closed")
        if self.table.phase == "choosing":
            self._show_down(self.table.dealt())
        self._replace_shoe()
        self.table.phase, self.table.deadline = "closed", None

    def carry_on(self) -> None:
        """Do whatever the last move has made possible, and set the clock for what is left."""
        table = self.table
        claims.carry_on(table, self.now)
        waiting = table.paused or table.awaited_bets(self.books.accounts)
        if table.phase == "betting" and table.bettors and not waiting:
            self._deal()
        if table.phase == "choosing" and (round := table.dealt()).over:
            self._show_down(round)
            if table.night and table.night.rounds and table.round > table.night.rounds:
                self.close()
            elif self._everyone_is_out():
                table.tell("night", "Everyone is out of chips, so the games night is over.")
                self.close()
        if not table.bettors and table.phase != "closed":
            self._between_rounds()
        self._set_clock()

    def _set_clock(self) -> None:
        """The clock runs while one person's stake could be kept waiting by another.

        Somebody who has left counts, since their seat is here only until their hand is settled.
        Away from a games night that hand holds their own chips, which no pause may keep for long.
        """
        table = self.table
        people = [seat for seat in table.seats if seat.player is not None]
        owed = not table.night and any(seat.leaving for seat in people)
        if len(people) < 2 or not table.bettors or (table.paused and not owed):
            table.deadline = None
        elif table.deadline is None:
            table.deadline = self.now + (MOST_CLOCK if table.paused else table.clock)
            if table.paused:
                table.tell(
                    "clock",
                    "Somebody who has left has chips in this round, "
                    f"so the pause holds it for only {MOST_CLOCK // 60} minutes.",
                )

    def _between_rounds(self) -> None:
        """Do what has been waiting until no bets were down."""
        table = self.table
        if table.closing:
            self.close()
        elif table.next_rules:
            self._start_rules(table.next_rules)
        elif table.shoe_ending:
            if table.shoe.gone:
                begun = "A new shoe, under the same rules."
                table.tell("shoe", f"{begun} History has the old one's secret.")
            self._replace_shoe()
        table.closing = table.shoe_ending = False

    def _start_rules(self, rules: Spelled) -> None:
        table, before = self.table, self.table.game
        table.rules, table.next_rules = rules, None
        for seat in [*table.humans, *table.removed_seats]:
            seat.known_rules = seat.known_rules or before.rules
        words = ["The house rules have changed.", *map(str, rule_changes(before, table.game))]
        lasting = lasting_meters(table.meters, before, table.game)
        for name, seed in table.game.meters.items():
            if name in table.meters.keys() - lasting:
                words.append(f"The {table.game.title_of(name)} meter starts again, at {seed}.")
        table.meters = lasting
        if table.shoe.gone:
            words.append("A new shoe starts.")
        table.tell("rules", " ".join(words), rules=table.game.changes)
        self._replace_shoe()

    def _everyone_is_out(self) -> bool:
        """Whoever played and left with chips may come back. Computers never play by themselves."""
        table = self.table
        people = [
            self.books.accounts[entrant.account]
            for entrant in (table.night.entrants if table.night else ())
            if entrant.player not in (None, *table.removed)
            and (entrant.played or table.seat_with(entrant.account))
        ]
        return bool(people) and all(map(table.is_out, people))

    def _take_bets(self, seat: Seat, bets: dict[str, Chips]) -> None:
        game = self.table.game
        check_limits(game, bets)
        self.books.stake(
            seat.account, self.table.round, sum(bets.values(), NOTHING), cover(game, bets)
        )
        seat.could_win = greatest_win(self.table.game_at_meters(), bets)
        self.books.expect(seat.account, seat.could_win)
        seat.play, seat.last_bets = Decision(bets=bets), bets

    def _clear_bets(self, seat: Seat) -> None:
        self.books.expect(seat.account, -seat.could_win)
        seat.play, seat.could_win = Decision(), NOTHING

    def _refund(self, seat: Seat, *, holding: bool) -> None:
        """A seat is `holding` chips for its choice until it has made one."""
        if holding:
            self.books.release(seat.account, cover(self.table.game, seat.play.bets))
        self.books.refund(seat.account, self.table.round, seat.play.staked)
        self._clear_bets(seat)

    def _deal(self) -> None:
        table, game = self.table, self.table.game_at_meters()
        for seat in table.seats:
            if seat.player is None:
                account = self.books.accounts[seat.account]
                if table.top_up_refusal(account) is None:
                    self.top_up(seat)
                bets = computer.bets(game, account.available)
                if bets and greatest_win(game, bets) <= account.headroom:
                    self._take_bets(seat, bets)
        seats = table.bettors
        if table.shoe.seeds is None:
            table.shoe.seeds = [seat.seed for seat in seats]
        shoe = table.shoe.remaining(game.layout.decks)
        round = game.deal(*(seat.play.bets for seat in seats), cards=shoe)
        table.cards, table.phase, table.deadline = codes(round.cards), "choosing", None
        for place, seat in enumerate(seats):
            if not round.choices(place):
                self.books.release(seat.account, cover(game, seat.play.bets))
            elif seat.player is None:
                spare = table.spare_chips(seat, self.books.accounts[seat.account])
                seen = round.hand(place), round.dealer
                choice = computer.choice(table.game, *seen, seat.play.bets, table.shoe.gone, spare)
                self._take_choice(seat, round, choice)

    def _take_choice(self, seat: Seat, round: Round, text: str) -> None:
        game, play = round.game, seat.play
        kind = game.kind(round.hand(self.table.bettors.index(seat)))
        choice = read_choice(game, kind, play.bets, text)
        extra = further_stake(game, play.bets, choice)
        spare = self.table.spare_chips(seat, self.books.accounts[seat.account])
        if extra > spare:
            less = f"{choice.name} up to {spare}, or " if choice.partial and spare else ""
            raise IllegalError(
                f"You cannot cover a {choice.name} of {extra}: you have {spare}. "
                f"You may {less or 'only '}{game.timeout_choice(kind).name}.",
                field="choice",
            )
        self.books.release(seat.account, cover(game, play.bets))
        self.books.stake(seat.account, self.table.round, extra)
        play.choice, play.extra = choice.name, extra
        if spare < play.bets[game.main.name] * max(each.extra for each in game.choices(kind)):
            play.spare = spare

    def _choose_for(self, seats: list[Seat], cause: str) -> list[Seat]:
        """Make the house's choice for those of `seats` that owe one, and say which they were."""
        round, bettors = self.table.dealt(), self.table.bettors
        late = [place for place in round.waiting if bettors[place] in seats]
        for place in late:
            choice = round.game.timeout_choice(round.game.kind(round.hand(place)))
            seat, chose = bettors[place], f"{cause}, so the house chose {choice.title} for"
            self._take_choice(seat, round, choice.name)
            seat.play.house_chose = True
            self.table.tell("house-chose", f"{chose} {seat.name}.", seat.player, f"{chose} you.")
        return [bettors[place] for place in late]

    def _show_down(self, round: Round) -> None:
        table, seats = self.table, self.table.bettors
        record = table.record(round, self._id, self.now)
        for seat, paid in zip(seats, record.seats, strict=True):
            self.books.pay(seat.account, table.round, seat.play.staked, paid.net)
            self._clear_bets(seat)
        self._tell_pots(record)
        if table.shared and (news := jackpot_news(table.game, record)):
            table.tell("jackpot", news)
        self.finished.append((record, seats))
        table.last, table.last_accounts = record, [seat.account for seat in seats]
        table.meters = record.meters
        for entrant in table.night.entrants if table.night else ():
            entrant.played |= entrant.account in table.last_accounts

        table.round, table.phase, table.cards, table.deadline = table.round + 1, "betting", [], None
        table.chairs = [None if seat and seat.leaving else seat for seat in table.chairs]

        table.shoe.discard(round.cards)
        if table.shoe.position >= (cut := round.game.layout.cut):
            if not record.shoe.position:
                table.shoe.gone = []  # no earlier round waits for this secret
            record.shoe.secret = table.shoe.secret
            self._replace_shoe()
            if cut:
                table.tell("cut-card", "The cut card came out, so the shoe has been shuffled.")
        claims.carry_on(table, self.now)

    def _tell_pots(self, record: RoundRecord) -> None:
        for pot in self.table.game.wagers.values():
            if not isinstance(pot, Pot):
                continue
            entries = [
                (s, line) for s in record.seats for line in s.lines if line.wager == pot.name
            ]
            if len(entries) > 1:
                winners = [seat.name for seat, line in entries if line.stake + line.net]
                total = sum((line.stake for _, line in entries), NOTHING)
                take = "share" if len(winners) > 1 else "takes"
                self.table.tell("pot", f"{listed(winners, 'and')} {take} the pot of {total}.")

    def _replace_shoe(self) -> None:
        table = self.table
        if table.shoe.gone:
            self.revealed.append(table.shoe)
        table.shoe = Shoe()
