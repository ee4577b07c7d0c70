def deal(game, bets, *hands, choice=None):
    """Each seat, and last the dealer, gets the hand given. Any `choice` is made by every seat."""
    cards = [card for turn in zip(*map(str.split, hands), strict=True) for card in turn]
    round = game.deal(*bets, cards=cards)
    for seat in round.waiting if choice else ():
        round = round.choose(choice, seat)
    return round


def nets(settlement):
    return [(line.wager, line.net) for line in settlement.lines]
