"""What a player can ask of a table. These are also the bodies of the HTTP API."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from cardpit.core.chips import Chips
from cardpit.games.house_rules import Spelled
from cardpit.games.parts import MOST_SEATS

LEAST_CLOCK, STANDARD_CLOCK, MOST_CLOCK = 5, 30, 600

Chair = Annotated[int, Field(ge=0, lt=MOST_SEATS, description="Chairs are numbered from 0.")]
Clock = Annotated[
    int, Field(ge=LEAST_CLOCK, le=MOST_CLOCK, description="Seconds to bet or choose.")
]
RoundNumber = Annotated[int, Field(description="The table's `round`, as the player saw it.")]
StackNumber = Annotated[int, Field(description="A `stack` in the night's standings.")]
Rules = dict[str, str | bool | int | float | dict[str, Any] | None]
"""A rule with parts, such as `side_bets` or `limits`, may be an object or its text."""


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Bet(Request):
    """Place this round's bets. The cards come once every seat has bet or is sitting out."""

    type: Literal["bet"] = "bet"
    round: RoundNumber
    bets: dict[str, Chips] = Field(max_length=20, examples=[{"ante": "10"}])
    seed: str | None = Field(default=None, description="The seat's part in the next shuffle.")
    commitment: str | None = Field(
        default=None, description="If given, the bet is refused unless the shoe is still this one."
    )


class Choose(Request):
    """Make the seat's choice, such as `play`, `fold`, `raise`, `raise=5` or `call`."""

    type: Literal["choose"] = "choose"
    round: RoundNumber
    choice: str = Field(max_length=100)


class TopUp(Request):
    """Top up chips that have run out or, at a games night, buy in again."""

    type: Literal["top-up"] = "top-up"


class Sit(Request):
    """Take a chair: the one named, or the free one nearest the middle."""

    type: Literal["sit"] = "sit"
    name: str | None = None
    chair: Chair | None = None


class SitOut(Request):
    """Keep the seat but let rounds go by, or with `away` false come back."""

    type: Literal["sit-out"] = "sit-out"
    away: bool = True


class Leave(Request):
    """Give up the seat, and the opener's powers. The house finishes a hand that is in play."""

    type: Literal["leave"] = "leave"


class Acknowledge(Request):
    """Say that the player has read `you.rule_changes`. A bet says so too."""

    type: Literal["acknowledge"] = "acknowledge"
    rules: Spelled = Field(max_length=100, description="The `felt.rules` that they were shown.")


class TakeOver(Request):
    """Ask to become the opener. Send it again after a minute: if the opener has made no move
    meanwhile, it is granted. The opener answers with this same move, or later undoes it so."""

    type: Literal["take-over"] = "take-over"


class Claim(Request):
    """At a games night, ask for a stack that was begun on another phone, by `chair` or by `stack`.
    It waits for a `hand-back`, unless it left this player without their word."""

    type: Literal["claim"] = "claim"
    chair: Chair | None = None
    stack: StackNumber | None = None
    withdraw: bool = False


class HandBack(Request):
    """Answer a claim. The holder's yes moves the stack at once. The opener's yes (for the opener's
    own stack, another seat's) moves it between rounds, once the holder has had 30 seconds."""

    type: Literal["hand-back"] = "hand-back"
    chair: Chair | None = None
    agree: bool = True
    stack: StackNumber | None = None


class SeatComputer(Request):
    """The opener seats a computer player."""

    type: Literal["seat-computer"] = "seat-computer"


class Remove(Request):
    """The opener removes a computer player, or a guest, who cannot come back until let back."""

    type: Literal["remove"] = "remove"
    chair: Chair
    name: str | None = Field(
        default=None, description="If given, the move is refused unless that is who sits there."
    )


class LetBack(Request):
    """The opener undoes a removal. The guest has their stack again, and a seat if one is free."""

    type: Literal["let-back"] = "let-back"
    guest: int = Field(description="As in the table's `removed`.")


class NewShoe(Request):
    """The opener ends a running shoe and reveals its secret, once no bets are down."""

    type: Literal["new-shoe"] = "new-shoe"


class Configure(Request):
    """The opener changes the clock, or the house rules from the next round on."""

    type: Literal["configure"] = "configure"
    rules: Rules | None = Field(
        default=None, max_length=100, description="Any left out are standard."
    )
    clock: Clock | None = None


class Pause(Request):
    """The opener stops the clock and the betting, or with `paused` false starts them again."""

    type: Literal["pause"] = "pause"
    paused: bool = True


class Close(Request):
    """The opener closes the table, or ends the games night. Every stake is settled first."""

    type: Literal["close"] = "close"
    after_round: bool = Field(default=False, description="Let any bets be played out first.")


OpenersMove = SeatComputer | Remove | LetBack | NewShoe | Configure | Pause | Close
ClaimMove = Claim | HandBack
SeatsMove = Bet | Choose | TopUp | SitOut | Leave | Acknowledge | TakeOver
Move = Sit | SeatsMove | ClaimMove | OpenersMove


class NightPlan(Request):
    """A games night has chips of its own, and ends with standings."""

    stack: Chips = Chips(1000)
    rebuys: bool = True
    rounds: int | None = Field(
        default=None, ge=1, le=10_000, description="None: until the opener says."
    )
