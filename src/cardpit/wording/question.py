"""What a question assumes, in the words that every answer uses."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from cardpit.analysis.check import DEAR
from cardpit.analysis.glimpses import Glimpse, letters
from cardpit.analysis.odds import Odds
from cardpit.analysis.question import Question
from cardpit.answers.blocks import Sentence, warnings
from cardpit.answers.figures import percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.cards import codes
from cardpit.core.ranks import group_name
from cardpit.core.text import counted, listed
from cardpit.games.pay_rule import pay_rules
from cardpit.wording import sentences


def assumed(question: Question, who: str = "you", wagers: Iterable[str] = ()) -> list[str]:
    """The rules as they were read, the pay tables, and every assumption that is not the usual one.

    `who` takes a plural verb. The answer is about the `wagers`, or else about the bets.
    """
    game, (rules, *as_read) = question.game, sentences.as_read(question.game)
    tables = sentences.standard_tables(game, wagers or question.bets)
    said = [rules, *tables, *as_read, *glimpse(question.glimpse, who)]
    if question.seen:
        left = f"That leaves {sum(question.shoe):,} in the shoe."
        said.append(f"{sentences.cards_seen(game, question.seen)} {left}")
    if question.suits_assumed and game.layout.suits_matter:
        said.append(sentences.SUITS_ASSUMED)
    if question.players > 1 and not sentences.pays_envy(game):
        said.append("No bet here pays envy, so no seat's figures depend on the other players.")
    return said


def usual_tables(
    question: Question, wagers: Iterable[str], pace: int | None = None
) -> Iterator[str]:
    """What some wagers would cost at the table that most casinos have, where another was assumed.

    With a `pace`, the cost is that of an hour of all the bets.
    """
    for rule in (rule for wager in wagers for rule in pay_rules(question.game, wager)):
        if sentences.is_given(rule) or (common := rule.at_most_casinos()).table == rule.table:
            continue
        usual = Odds(replace(question, game=common.game))
        said = f"Most casinos pay {rule.title} at {common.table}, where"
        edge = usual.returns(rule.wager).house_edge
        if pace:
            hourly = sentences.win_or_lose(pace * usual.together.mean)
            avoid = f" Avoid {rule.title} there." * (edge > DEAR)
            yield f"{said} you {hourly} an hour.{avoid} The other figures are for {rule.table}."
        else:
            yield f"{said} its house edge is {percent(edge, 2)}."


def without_envy(question: Question) -> list[str]:
    """A sentence on the envy that is missed by following only one seat's own hands."""
    if not sentences.pays_envy(question.game):
        return []
    each = Odds(replace(question, players=2)).together.envy
    seats = f"With {question.players} players" if question.players > 1 else "For each other player"
    worth = sentences.chips(100 * each * max(question.players - 1, 1))
    return [f"Envy is left out. {seats} it would add {worth} in 100 rounds."] if each else []


def left_out(typed: Mapping[str, str]) -> list[Sentence]:
    """A warning of assumptions that were given, but that a calculation cannot take."""
    named = listed((f"{name} = {value}" for name, value in typed.items()), "and")
    return warnings([f"This answer cannot take {named} into account."] if typed else [])


def as_json(question: Question) -> Json:
    """The keys that every result's JSON opens with. Each result words its own `strategy`."""
    sees, tells, how_often = question.glimpse
    return json_object(
        game=question.game.name,
        rules=question.game.rules,
        meters=question.game.meters,
        sees=sees,
        tells=[letters(group) for group in tells],
        how_often=how_often,
        seen=codes(question.seen),
        seen_count=len(question.seen),
        **attributes(question, "bets players suits_assumed"),
    )


def glimpse(had: Glimpse, who: str = "you") -> list[str]:
    """A sentence on what is glimpsed, or none if nothing is."""
    often = f"in {float(100 * had.how_often):g}% of rounds " if had.how_often < 1 else ""
    cards = counted(had.cards, "card")
    said = f"{often}{who} glimpse {cards} before {pronoun(who)} choose".capitalize()
    groups = "; ".join(map(group_name, sorted(had.tells)))
    return [said + (groups and f", and know only its group: {groups}") + "."] if had.cards else []


def pronoun(who: str) -> str:
    return who if who == "you" else "they"
