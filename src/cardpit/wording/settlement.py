"""What one deal paid, in words and figures."""

from typing import cast

from cardpit.answers.blocks import Answer, assumptions, warnings
from cardpit.answers.figures import FigureTable, amount
from cardpit.answers.json_values import Json, json_object
from cardpit.core.cards import codes
from cardpit.games.game import Game
from cardpit.games.settlement import Settlement
from cardpit.wording import sentences
from cardpit.wording.notes import table_notes


def answer(paid: Settlement) -> Answer:
    game, hand, later, assumed = _game(paid), *paid.deal[1:]
    suits = game.layout.suits_matter or not assumed
    dealt = [f"Hand: {sentences.cards(hand, suits=suits)}, {game.describe(hand)}."]
    if later:
        shown = sentences.cards(later, suits=suits)
        dealt.append(f"{game.later_title}: {shown}, {game.describe_later(hand, later)}.")
    rows = [
        (game.title_of(line.wager), amount(line.stake), amount(line.net, signed=True), line.reason)
        for line in paid.lines
    ]
    return Answer(
        f"Net {paid.net.signed}",
        *dealt,
        FigureTable("", ("Wager", "Stake", "Net", "Why"), rows),
        *warnings(table_notes(game)),
        *assumptions(sentences.as_read(game)),
        *assumptions([sentences.SUITS_ASSUMED] if assumed and game.layout.suits_matter else []),
    )


def as_json(paid: Settlement) -> Json:
    return json_object(
        game=paid.deal.game.name,
        hand=codes(paid.deal.hand),
        dealer=codes(paid.deal.later),
        suits_assumed=paid.deal.suits_assumed,
        lines=[line._asdict() for line in paid.lines],
        net=paid.net,
        notes=table_notes(_game(paid)),
    )


def _game(paid: Settlement) -> Game:
    return cast(Game, paid.deal.game)
