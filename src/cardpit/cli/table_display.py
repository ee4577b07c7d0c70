"""What a visit to the terminal's table looks like."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from cardpit.cli import drawing, screen
from cardpit.core.cards import Card
from cardpit.core.chips import NOTHING
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import counted, listed
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.table.felt import RuleChange, felt
from cardpit.table.records import cards_of
from cardpit.table.views import HandView, ResultView, Showdown, TableView
from cardpit.wording.notes import table_notes


class TableDisplay:
    """Prints each step of a visit, and words its prompts."""

    def __init__(self, out: Console) -> None:
        self._out = out
        self._announced = ""
        self._last_event = 0

    def welcome(self, game: Game, name: str) -> None:
        out = self._out
        out.print(f"{game.title}, for play money", style="bold")
        out.print(f"{game.notice()}. Limits {game.min_bet} to {game.max_bet}.".lstrip(". "))
        for sentence in drawing.house_rules(game):
            out.print(sentence)
        out.print(drawing.pay_tables(game, alone=True))
        screen.print_notes(out, table_notes(game))
        out.print(f"\nWelcome, {name}. {_bet_hint(game)}")

    def resumed(self, game: Game, view: TableView) -> None:
        rules = ", under the rules that it was dealt with" if view.rules_pending else ""
        self._out.print(f"\nBack to your unfinished round{rules}.")
        self.hand(game, view)

    def _rules_changed(self, game: Game, changes: list[RuleChange]) -> None:
        from cardpit.wording.wager import news  # here, so that most visits never load NumPy

        self._out.print("\nThe house rules have changed since you last bet here.", style="bold")
        for change in changes:
            self._out.print(str(change))
        self._out.print(news(game))

    def _news(self, view: TableView) -> None:
        """What has happened since the last round, such as a reshuffle, other than new rules."""
        for event in view.events:
            unread = event.number > self._last_event and event.round == view.round
            if unread and not event.kind.startswith("rules"):
                self._out.print(event.text, style="yellow")
        self._last_event = view.events[-1].number if view.events else 0

    def bet_prompt(self, view: TableView, usual: Bets) -> str:
        """Give the prompt. The round and the balance are printed first, unless they just were."""
        you = view.you
        if self._announced != (state := f"{view.round} {view.version}"):
            self._announced = state
            self._news(view)
            if you.rule_changes:
                self._rules_changed(view.the_game(), you.rule_changes)
            self._out.print(f"\nRound {view.round}. You have {you.balance} chips.", style="bold")
            for wager, meter in view.meters.items():
                title = next(spot.title for spot in view.felt.spots if spot.name == wager)
                self._out.print(f"{title} meter: {meter}", style="bold yellow")
            dealt = sum(view.shoe.gone)
            shoe = f"Shoe {dealt}/{view.shoe.size}" if dealt else "New shuffle"
            self._out.print(f"{shoe}, sealed {view.shoe.commitment[:16]}", style="dim")
        if you.may_top_up:
            self._out.print(
                f"That is too few for a round. Enter or t tops you up to {view.full_stack}."
            )
            return "Top up? "
        spots = [spot.name for spot in view.felt.spots]
        in_order = list(usual) == spots[: len(usual)]
        words = [str(stake) if in_order else f"{name}={stake}" for name, stake in usual.items()]
        return f"Bet [{' '.join(words)}]: " if words else "Bet: "

    def choice_prompt(self, view: TableView, *, hints: bool) -> str:
        words = [
            f"[{c.name[0]}]{c.name[1:]}" + (f" {'up to ' * c.partial}{c.extra}" if c.extra else "")
            for c in view.you.choices
            if c.affordable
        ]
        short = [c.name for c in view.you.choices if not c.affordable]
        if short:
            self._out.print(f"You have too few chips to {listed(short)}.")
        return f"{listed([*words, '[h]int'] if hints else words)}? "

    def hand(self, game: Game, view: TableView) -> None:
        self._own_hand(game, next(seat for seat in view.seats if seat.yours), [None])
        if face_up := cards_of(view.dealer):
            shown = f"{game.later_title} shows the {listed((c.name for c in face_up), 'and')}"
            hidden = [None] * (game.layout.later - len(face_up))
            self._out.print(shown, drawing.cards([*face_up, *hidden]), sep="\n")

    def showdown(self, game: Game, last: Showdown, *, hand_seen: bool) -> None:
        own = next(seat for seat in last.seats if seat.yours)
        later = cards_of(last.dealer)
        if not game.later_in_gap:
            if not hand_seen:
                self._own_hand(game, own, later)
            self._out.print(
                f"{game.later_title}: {last.description}", drawing.cards(later), sep="\n"
            )
        elif hand_seen:
            self._out.print(drawing.cards(_between(own, later)))
        else:
            self._own_hand(game, own, later)
        self._out.print(drawing.settlement(own.lines))

    def _own_hand(self, game: Game, own: HandView, later: Sequence[Card | None]) -> None:
        bets = ", ".join(f"{game.title_of(wager)} {stake}" for wager, stake in own.bets.items())
        self._out.print(bets, style="dim")
        if game.later_in_gap:
            self._out.print(drawing.cards(_between(own, later)), _track(game, own), sep="\n")
        else:
            self._out.print(
                f"Your hand: {own.description}", drawing.cards(cards_of(own.cards)), sep="\n"
            )

    def refusal(self, game: Game, view: TableView, error: CardpitError) -> None:
        self._out.print(str(error), style="yellow")
        if isinstance(error, MalformedError) and not view.you.choices:
            self._out.print(_bet_hint(game), style="dim")

    def help(self, game: Game, view: TableView) -> None:
        out = self._out
        out.print("", drawing.how_to_play(game), "", drawing.pay_tables(game, alone=True), "")
        wagers = list(game.wagers.values())
        keys = screen.columns("", "")
        keys.add_row("10", "bet that amount")
        if len(wagers) > 1:
            keys.add_row("10 5", f"{game.main.title} 10 and {wagers[1].title} 5")
            keys.add_row(f"{wagers[1].name}=5", f"name a wager: {listed(game.wagers)}")
        keys.add_row("all, max", "bet the most that your chips and the limits allow")
        keys.add_row("half", "bet half your chips")
        keys.add_row("x2", "double the last bets")
        for wager in wagers:
            if wager.amount:
                keys.add_row(f"10 {wager.name}", f"add {wager.title}, which takes {wager.amount}")
        keys.add_row("Enter", "repeat the bets in brackets")
        keys.add_row("a letter", "make the choice that starts with it")
        if any(choice.partial for choice in view.you.choices):
            keys.add_row(f"{view.you.choices[0].name[0]} 5", f"{view.you.choices[0].name} by 5")
        keys.add_row("t", f"top up to {view.full_stack} when your chips run out")
        keys.add_row("q", "leave; an unfinished round waits for you")
        out.print(keys)
        out.print(
            "\nThis seal stops the house from changing the shuffle. `cardpit verify` checks it:"
        )
        out.print(view.shoe.commitment, style="dim")
        if view.you.choices:
            self.hand(game, view)

    def summary(self, results: list[ResultView], view: TableView) -> None:
        out, nets = self._out, [result.net for result in results]
        out.print()
        if results:
            won, lost = sum(net > 0 for net in nets), sum(net < 0 for net in nets)
            staked = sum((line.stake for result in results for line in result.lines), NOTHING)
            table = screen.columns("", "", right=[1])
            table.add_row("Won, lost, level", f"{won}, {lost}, {len(nets) - won - lost}")
            table.add_row("Staked", str(staked))
            table.add_row("Best round", screen.result(max(nets)))
            table.add_row("Net", screen.result(sum(nets, NOTHING)))
            out.print(f"Your visit: {counted(len(nets), 'round')}", style="bold")
            out.print(table)
        out.print(f"You leave with {view.you.balance} chips.")
        if view.you.choices:
            out.print("Your unfinished round waits for you, with the same cards.")


def _bet_hint(game: Game) -> str:
    titles = [wager.title for wager in game.wagers.values()]
    both = f" (10 5 is {titles[0]} and {titles[1]})" if len(titles) > 1 else ""
    typed = [w.name if w.amount else f"{w.name}=5" for w in game.wagers.values() if w.needs]
    side = f" For a side bet, type 10 {listed(typed)}." if typed else ""
    keys = "Press Enter to repeat a bet, ? for help, or q to leave."
    return f"Type an amount to bet it{both}.{side} {keys}"


def _between(own: HandView, later: Sequence[Card | None]) -> list[Card | None]:
    """The hand's low card, then the later card in the gap, then its high card."""
    low, *others = sorted(cards_of(own.cards))
    return [low, *later, *others]


def _track(game: Game, own: HandView) -> Text:
    """The marker on its track, and what its place pays."""
    track = felt(game).track
    here = next((stop for stop in track if stop.kind == own.kind), None)
    if here is None:
        return Text((own.description or "").capitalize(), "bold")
    line = Text()
    for stop in track:
        if stop.kind > 0:
            line.append(
                f"[{stop.kind}]" if stop is here else f" {stop.kind} ",
                "bold reverse" if stop is here else "dim",
            )
    pays = f": pays {here.pays}" if here.pays and here.kind > 0 else ""
    words = Text(f"{(own.description or '').capitalize()}{pays}", "bold")
    return Text("\n").join([line, words]) if here.kind > 0 else words
