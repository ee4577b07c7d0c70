"""A library round against `random.shuffle`, and `cardpit settle` against importing NumPy."""

import random
import sys

from benchmarks.timing import IMPORT_NUMPY, cardpit, process, report, side_by_side
from cardpit import Game, RedDog, ThreeCardPoker
from cardpit.core.cards import DECK

ROUNDS = 1000


def library_round(game: Game, bets: dict[str, int], read: str = "net", most: float = 2.8) -> bool:
    decks = [random.sample(DECK, len(DECK)) for _ in range(ROUNDS)]
    spare = list(range(52))

    def play() -> None:
        for cards in decks:
            round = game.deal(bets, cards=cards)
            if choices := round.choices():
                round = round.choose(choices[0])
            getattr(round.settlement(), read)

    def shuffle() -> None:
        for _ in decks:
            random.shuffle(spare)

    played, shuffled = side_by_side(play, shuffle, runs=31)
    name = f"{game.title}, {' and '.join(bets)}: {read}"
    return report(name, played / ROUNDS, shuffled / ROUNDS, most)


def main() -> None:
    deal = ("--bet", "10", "--hand", "4s5h6d", "--dealer", "9c9d9h", "--choice", "play")
    settle = process(cardpit("settle", "three-card", *deal))
    met = [
        library_round(RedDog(), {"bet": 10}),
        library_round(ThreeCardPoker(), {"ante": 10}),
        library_round(ThreeCardPoker(), {"ante": 10, "pair-plus": 5}),
        library_round(ThreeCardPoker(), {"ante": 10, "pair-plus": 5}, "lines", 3.4),
        report("cardpit settle", *side_by_side(settle, process(IMPORT_NUMPY), runs=21), 3.5),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
