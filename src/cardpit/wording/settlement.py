"""What one deal paid, in words and figures."""

from typing import cast

from cardpit.answers.blocks import Answer, assumptions, warnings
from cardpit.answers.figures import FigureTable, amount
from cardpit.answers.json_values import Json, json_object
from cardpit.core.cards import codes, show_cards
from cardpit.games.explanations import explain_lines
from cardpit.games.game import Game
from cardpit.games.settlement import Settlement
from cardpit.wording import sentences
from cardpit.wording.notes import table_notes


def answer(paid: Settlement) -> Answer:
    game, hand, later, assumed = _game(paid), paid.hand, paid.later, paid.suits_assumed
    suits = game.layout.suits_matter or not assumed
    dealt = [f"Hand: {show_cards(hand, suits=suits)}, {game.describe_ended(hand, later)}."]
    if later:
        shown = show_cards(later, suits=suits)
        dealt.append(f"{game.later_title}: {shown}, {game.describe_later(hand, later)}.")
    rows = [
        (game.title_of(line.wager), amount(line.stake), amount(line.net, signed=True))
        for line in paid.lines
    ]
    return Answer(
        f"Net {paid.net.signed}",
        *dealt,
        FigureTable("", ("Wager", "Stake", "Net"), rows),
        *dict.fromkeys(each.why for each in explain_lines(paid)),
        *warnings(table_notes(game)),
        *assumptions(sentences.as_read(game, envy=False)),
        *assumptions([sentences.SUITS_ASSUMED] if assumed and game.layout.suits_matter else []),
    )


def as_json(paid: Settlement) -> Json:
    return json_object(
        game=paid.game.name,
        hand=codes(paid.hand),
        dealer=codes(paid.later),
        suits_assumed=paid.suits_assumed,
        lines=[{**each.line._asdict(), "detail": each.detail} for each in explain_lines(paid)],
        net=paid.net,
        notes=table_notes(_game(paid)),
    )


def _game(paid: Settlement) -> Game:
    return cast(Game, paid.game)
