"""The cards that the kernels deal for a seed, to play again through the library's `Round`."""

from itertools import islice

from cardpit import ThreeCardPoker
from cardpit.core.cards import DECK
from cardpit.games.bets import read_bets
from cardpit.simulation.dealing import DealSource, numbered, open_stream

FACE_UP = ThreeCardPoker.load("face-up")
POST = {"post": {"stake": 2, "pays": {"three of a kind": "90 chips", "post": 5}}}


def deals_of(game, seed):
    """Each round of the first block: its hand, its later cards and its depth in the shoe."""
    hands, laters = numbered(game.layout.hand), numbered(game.layout.later)
    for chunk in DealSource.of(game).chunks(open_stream(seed, 0)):
        for hand, later, depth, _ in zip(*(part.tolist() for part in chunk), strict=True):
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
    for chunk in DealSource.of(game, seen=1).chunks(open_stream(seed, 0)):
        for hand, later, depth, sight in zip(*(part.tolist() for part in chunk), strict=True):
            cards = laters[later]
            seen = 0 if game.layout.cut else cards.index(DECK[sight])
            yield hands[hand], cards[seen:] + cards[:seen], depth


def settle(game, bets, hand, later, choice):
    later = later[: game.later_count(game.kind(hand))]
    return game.settle(bets, hand, later, choice and choice.name).net
