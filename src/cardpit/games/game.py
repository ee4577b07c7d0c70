"""A game: its rulebook, and the two ways to play a round from it."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from cardpit.core.errors import MalformedError
from cardpit.core.notation import CardsLike
from cardpit.core.shuffle import shuffled
from cardpit.games.bets import BetsLike
from cardpit.games.round import Round, settle_deal
from cardpit.games.rulebook import Rulebook
from cardpit.games.rules_file import load_rules
from cardpit.games.settlement import Settlement
from cardpit.games.symmetry import check_symmetry


class Game(Rulebook):
    """A game under one set of house rules. It is frozen, hashable and cheap to make."""

    if TYPE_CHECKING:  # a rule is given in any spelling, not only as the type that it is kept in

        def __init__(self, /, **rules: object) -> None: ...

    symmetry_tested: ClassVar[bool] = False
    """Cardpit's tests run `check_symmetry` on this very class, so making one need not."""

    def _check_together(self) -> None:
        super()._check_together()
        if not vars(type(self)).get("symmetry_tested"):
            check_symmetry(self)

    @classmethod
    def load(cls, source: str | Path, *more: str | Path) -> Self:
        """The game under a preset, or under a TOML or JSON file of house rules, or several.

        >>> from cardpit import ThreeCardPoker
        >>> ThreeCardPoker.load("mini-royal")
        ThreeCardPoker(pair_plus='50-40-30-6-3-1')
        """
        return load_rules(cls, [source, *more])

    def deal(
        self, *bets: BetsLike, cards: CardsLike | None = None, seed: int | str | None = None
    ) -> Round:
        """Deal a round to one seat for each set of `bets`, from `cards` or from a `seed`.

        `cards` are in the order that they leave the shoe. Any left over are not used.

        >>> from cardpit import RedDog
        >>> round = RedDog().deal(10, cards="5h Td 7c")
        >>> round.hand(), round.choices()
        ((5h, Td), ('raise', 'call'))
        >>> round.choose("raise").settlement().net
        Chips('20')
        """
        if seed is not None and cards is None:
            return Round.deal(self, bets, shuffled(str(seed).encode(), (), self.layout.decks))
        if cards is None or seed is not None:
            raise MalformedError("Deal from either cards or a seed: give exactly one of them.")
        return Round.deal(self, bets, cards)

    def settle(
        self, bets: BetsLike, hand: CardsLike, dealer: CardsLike = "", choice: str | None = None
    ) -> Settlement:
        """What one given deal pays, and why. The table's limits do not apply.

        >>> from cardpit import ThreeCardPoker
        >>> print(ThreeCardPoker().settle(10, "Qh 6d 4c", dealer="Js 9d 2c", choice="play"))
        ante +10: Dealer does not qualify: Ante wins, Play is returned
        play 0: Dealer does not qualify: Ante wins, Play is returned
        """
        return settle_deal(self, bets, hand, dealer, choice)
