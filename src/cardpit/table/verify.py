"""Checking finished rounds: each shuffle against its commitment, each payment against the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import BinaryIO

from pydantic import ValidationError

from cardpit.core.cards import Cards, codes
from cardpit.core.errors import CardpitError
from cardpit.core.shuffle import commitment_to, shuffled
from cardpit.core.text import printable
from cardpit.games.parts import MOST_SEATS
from cardpit.games.registry import is_installed
from cardpit.table.meters import MeterCheck
from cardpit.table.records import OWN_KEYS, PlayedRound, RoundRecord, cards_counted
from cardpit.table.sequence import ShoeSequence, ShoeStep
from cardpit.table.soundness import check_record
from cardpit.table.state import Table

MOST_PROBLEMS_KEPT = 100


@dataclass
class Verdict:
    rounds: int = 0
    pending: int = 0
    """Rounds whose payments were checked, but whose shoe's secret is not yet revealed."""
    accounts: int | None = None
    """How many accounts were checked against the ledger. A file has none."""
    mismatches: int = 0
    problems: list[str] = field(default_factory=list)
    unchecked: dict[str, int] = field(default_factory=dict)
    """Each game that is stored but not installed, and its rounds. They are not among `rounds`."""

    @property
    def ok(self) -> bool:
        return not (self.mismatches or self.unchecked)

    def pass_over(self, game: str, rounds: int) -> None:
        self.unchecked[game] = self.unchecked.get(game, 0) + rounds

    def fault(self, problem: str) -> None:
        words = printable(problem[:400])
        if words in self.problems:  # two checks can find the same fault
            return
        self.mismatches += 1
        if len(self.problems) < MOST_PROBLEMS_KEPT:
            self.problems.append(words)


class Verifier:
    """Takes rounds oldest first, and then gives the verdict."""

    def __init__(self) -> None:
        self.verdict = Verdict()
        self._meters = MeterCheck()
        self._sequence = ShoeSequence()

    def check(self, record: RoundRecord, secret_in_play: str | None = None) -> None:
        """A store knows the secret of a shoe that is still being dealt. A file does not."""
        if not is_installed(record.game):
            self.verdict.pass_over(record.game, 1)
            return
        revealed = record.shoe.secret is not None
        self.verdict.rounds += 1
        self.verdict.pending += not revealed
        try:
            problems = [*_payments(record), *_shuffle(record, secret_in_play)]
            problems += self._meters.problems(record)
            self._sequence.add(ShoeStep.of(record, revealed=revealed))
        except CardpitError as error:
            problems = [f"it cannot be played as recorded. {error}"]
        for problem in problems:
            self.verdict.fault(f"Table {record.table}, round {record.round}: {problem}")

    def check_next(self, table: Table, number: int) -> None:
        """The shoe on a stored table must follow from that table's rounds."""
        if is_installed(table.game_name):
            self._sequence.add(ShoeStep.next_at(table, number))
        else:
            self.verdict.pass_over(table.game_name, 0)

    def finish(self) -> Verdict:
        for problem in self._sequence.problems():
            self.verdict.fault(problem)
        return self.verdict


def verify_file(file: BinaryIO) -> Verdict:
    """Check what `history --json` wrote, or a list of its rounds, or one of them."""
    # It needs ijson, which the standalone edition lacks. That edition checks only stores.
    from cardpit.table.export_reader import check_format, saved_rounds

    verifier = Verifier()
    for number, entry in enumerate(saved_rounds(file), 1):
        check_format(entry)
        try:
            verifier.check(PlayedRound.model_validate(entry))
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "the whole of it"
            verifier.verdict.rounds += 1
            verifier.verdict.fault(f"Entry {number} is no whole round: {where}: {problem['msg']}.")
    return verifier.finish()


def _payments(record: RoundRecord) -> Iterator[str]:
    settlements = check_record(record).settlements()
    for seat, paid in zip(record.seats, settlements, strict=True):
        # Reasons are left out, so that better wording in a later release fails no old record.
        lines = [(line.wager, line.stake, line.net) for line in seat.lines]
        if seat.net != paid.net:
            yield f"{seat.name} was paid {seat.net.signed}, but the rules give {paid.net.signed}."
        elif lines != [line[:3] for line in paid.lines]:
            yield f"{seat.name}'s wagers were not each paid as the rules say."
        if seat.staked != paid.staked:
            yield f"{seat.name}'s further stake does not fit the choice."
    if isinstance(record, PlayedRound):
        own = record.seats[record.seat] if record.seat in range(len(record.seats)) else None
        for key in OWN_KEYS:
            if own is None or getattr(record, key) != getattr(own, key):
                yield f"its `{key}` is not what the player's seat records."


def _shuffle(record: RoundRecord, secret_in_play: str | None) -> Iterator[str]:
    shoe, layout = record.shoe, record.the_game().layout
    gone, end = cards_counted(shoe.gone), shoe.position + len(record.cards)
    if not shoe.position and len(shoe.seeds) != len(record.seats):
        yield "it has not one seed for each seat."
    if shoe.secret is None and end >= layout.cut:
        yield "its secret is missing, though its shoe has ended."
    if (known := secret_in_play if shoe.secret is None else shoe.secret) is None:
        return
    try:
        secret = bytes.fromhex(known)
        dealt = _shoe(
            secret, tuple(shoe.seeds), layout.decks, layout.cut + layout.most_cards(MOST_SEATS)
        )
    except ValueError:
        yield "its secret is not hexadecimal, or a seed is not text."
        return
    if commitment_to(secret) != shoe.commitment:
        yield "its secret does not match the commitment."
    elif codes(dealt[shoe.position : end]) != record.cards:
        yield "its cards are not those that the secret and the seeds give."
    elif Counter(dealt[: shoe.position]) != Counter(gone):
        yield "the cards that it lists as gone are not those dealt before it."


@lru_cache(maxsize=256)  # a running shoe is shuffled once for all its rounds
def _shoe(secret: bytes, seeds: tuple[str, ...], decks: int, depth: int) -> Cards:
    return tuple(islice(shuffled(secret, seeds, decks), depth))
