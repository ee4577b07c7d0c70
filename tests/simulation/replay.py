"""The cards that the kernels deal for a seed, to play again through the library's `Round`."""

from itertools import islice
from types import SimpleNamespace

from cardpit import ThreeCardPoker
from cardpit.games.bets import read_bets
from cardpit.simulation.clues import chunks_with_luck
from cardpit.simulation.dealing import DealSource, numbered, open_stream

FACE_UP = ThreeCardPoker.load("face-up")
POST = {"post": {"stake": 2, "pays": {"three of a kind": "90 chips", "post": 5}}}


def deals_of(game, seed):
    """Each round of the first block: its hand, its later cards and its depth in the shoe."""
    hands, laters = numbered(game.layout.hand), numbered(game.layout.later)
    for chunk in DealSource.of(game).chunks(open_stream(seed, 0)):
        for hand, later, depth in zip(*(part.tolist() for part in chunk), strict=True):
            yield hands[hand], laters[later], depth


def rounds_of(game, seed, count):
    return [(hand, later) for hand, later, _ in islice(deals_of(game, seed), count)]


def play(game, bets, cards, choose):
    hand, later = cards
    in_turn = [card for pair in zip(hand, later, strict=False) for card in pair]
    dealt = game.deal(bets, cards=hand + later if game.layout.shared else in_turn)
    assert dealt.hand() == hand
    if dealt.choices():
        choice = choose(hand)
        stake = read_bets(game, bets)[game.main.name] * choice.extra
        dealt = dealt.choose(f"{choice.name}={stake.decimal}" if stake else choice.name)
    return dealt.settlement()


def ordered_deals_of(game, seed):
    """Like `deals_of`, with the later card that is seen put first."""
    hands, laters = numbered(game.layout.hand), numbered(game.layout.later)
    clue_tables = [SimpleNamespace(how_often=1)]
    for chunk, luck in chunks_with_luck(DealSource.of(game), open_stream(seed, 0), clue_tables):
        for hand, later, depth, order in zip(
            *(p.tolist() for p in (*chunk, luck.orders)), strict=True
        ):
            cards, seen = laters[later], order % game.layout.later
            yield hands[hand], cards[seen:] + cards[:seen], depth


def settle(game, bets, hand, later, choice):
    later = later[: game.later_count(game.kind(hand))]
    return game.settle(bets, hand, later, choice and choice.name).net
