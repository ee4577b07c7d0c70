"""What must hold of every registered game, under each of its presets, at a real table."""

import json
import re
import tempfile
from collections import Counter
from itertools import count
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardpit import CardpitError, Chips
from cardpit.core.cards import DECK, codes
from cardpit.games.parts import Pot
from cardpit.games.registry import games
from cardpit.games.rules_file import parse_rules_file, presets, write_rules
from cardpit.store.audit import verify_store
from cardpit.store.house import House
from cardpit.table import moves

EVERY = [
    pytest.param(kind(**preset.rules), id=f"{kind.name}-{name}")
    for kind in games().values()
    for name, preset in presets(kind).items()
]
QUICK = ("red-dog-running-shoe", "three-card-every-side-bet", "three-card-progressive")
EVENINGS = [
    each if each.id in QUICK else pytest.param(*each.values, id=each.id, marks=pytest.mark.slow)
    for each in EVERY
]
SOMEBODY = st.integers(0, 2)


class Evening(RuleBasedStateMachine):
    """Three people bet, choose, stall, come and go, legally or not."""

    def __init__(self, game, seen):
        super().__init__()
        self.game, self.seen, self.now = game, seen, 0.0
        self.folder = tempfile.TemporaryDirectory()
        self.house = House(f"sqlite:///{self.folder.name}/house.db", clock=lambda: self.now)
        secrets = (f"{n:064x}" for n in count())
        self.seeded = patch("secrets.token_hex", lambda size: next(secrets))
        self.seeded.start()
        self.players = [self.house.players.named(name) for name in "ABC"]
        self.link = self.house.open_table(self.players[0], game, sit=moves.Sit()).link
        self.house.move(self.link, self.players[1], moves.Sit())
        self.granted = Chips(3000)

    def teardown(self):
        try:
            assert verify_store(self.house.store).problems == []
        finally:
            self.seeded.stop()
            self.house.store.close()
            self.folder.cleanup()

    def attempt(self, who, move):
        before = self.house.look(self.link)
        try:
            self.house.move(self.link, self.players[who], move)
        except CardpitError:
            after = self.house.look(self.link)
            assert (after.table, after.accounts) == (before.table, before.accounts)
            self.seen["refusals"] += 1
            return False
        return True

    @property
    def table(self):
        return self.house.look(self.link).table

    @rule(who=st.sets(SOMEBODY, min_size=1), data=st.data())
    def bet(self, who, data):
        stakes = st.sampled_from(["1", "2.51", "10", "499.99", "501"]).map(Chips)
        others = {
            w.name: st.just(w.amount) if w.amount else stakes for w in self.game.wagers.values()
        }
        for each in who:
            main = {self.game.main.name: others[self.game.main.name]} if each < 2 else {}
            optional = {name: stake for name, stake in others.items() if name not in main}
            bets = data.draw(st.fixed_dictionaries(main, optional=optional))
            self.attempt(
                each,
                moves.Bet(round=self.table.round, bets=bets, seed=str(data.draw(st.integers()))),
            )

    @precondition(lambda self: self.table.phase == "choosing")
    @rule(who=st.sets(SOMEBODY, min_size=1), data=st.data())
    def choose(self, who, data):
        for each in who:
            names = [
                c.name for c in self.house.look(self.link).view(self.players[each].id).you.choices
            ]
            choice = data.draw(st.sampled_from([*names, "dance"])) + data.draw(
                st.sampled_from(["", "", "=1"])
            )
            self.attempt(each, moves.Choose(round=self.table.round, choice=choice))

    @rule(
        who=SOMEBODY,
        move=st.sampled_from([moves.Sit(), moves.Leave(), moves.SitOut(), moves.TopUp()]),
    )
    def come_and_go(self, who, move):
        before = self.house.players.chips(self.players[who]).balance
        if self.attempt(who, move) and move == moves.TopUp():
            self.granted += Chips(1000) - before

    @rule()
    def stall(self):
        self.now += 31
        self.house.run_clocks()

    @invariant()
    def chips_are_conserved(self):
        purses = [self.house.players.chips(player) for player in self.players]
        played = [round for player in self.players for round in self.house.history.every(player)]
        assert sum(p.balance + p.staked for p in purses) == self.granted + sum(
            (r.net for r in played), Chips()
        )
        pots = [w.name for w in self.game.wagers.values() if isinstance(w, Pot)]
        assert sum(line.net for r in played for line in r.lines if line.wager in pots) == 0
        self.seen["rounds"] += bool(played)

    @invariant()
    def no_card_is_dealt_too_often(self):
        table = self.table
        dealt = Counter(dict(zip(codes(DECK), table.shoe.gone, strict=False))) + Counter(
            table.cards
        )
        assert max(dealt.values(), default=0) <= self.game.layout.decks

    @invariant()
    def no_view_holds_what_its_viewer_may_not_see(self):
        snapshot = self.house.look(self.link)
        table, layout = snapshot.table, self.game.layout
        for viewer in [*(player.id for player in self.players), None]:
            view = snapshot.view(viewer).model_dump(mode="json")
            assert table.shoe.secret not in json.dumps(view)
            assert view["last"] is None or view.pop("last")["round"] < table.round
            allowed = []
            for place, seat in enumerate(table.bettors if table.phase == "choosing" else []):
                if layout.shared:
                    allowed += table.cards[: layout.hand]
                elif seat.player == viewer:
                    allowed += table.cards[place :: len(table.bettors) + 1]
            allowed += table.cards[len(table.bettors) :][: layout.face_up]
            assert sorted(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(view))) == sorted(allowed)
            self.seen["hands"] += bool(allowed)


@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_at_the_table(game):
    seen = Counter()
    quick = settings(max_examples=6, stateful_step_count=25)
    run_state_machine_as_test(lambda: Evening(game, seen), settings=quick)
    assert min(seen["rounds"], seen["hands"], seen["refusals"]) > 0


@pytest.mark.parametrize("game", EVERY)
@pytest.mark.parametrize("seats", [1, 7])
def test_a_round_is_a_value_that_hides_cards_until_the_showdown(game, seats):
    bets = {name: wager.amount or 3 for name, wager in game.wagers.items()}
    for seed in range(20):
        first = round = game.deal(*[bets] * seats, seed=seed)
        waiting = first.waiting
        for seat in waiting:
            face_up = round.cards[seats:][: game.layout.face_up]
            assert round.view(seat).dealer == face_up
            hands = round.view(seat).hands
            assert [bool(h) for h in hands] == [
                game.layout.shared or n == seat for n in range(seats)
            ]
            with pytest.raises(CardpitError, match="not over"):
                round.settlements()
            choice = round.choices(seat)[(seed + seat) % 2]
            round = round.choose(choice, seat)
            with pytest.raises(CardpitError, match="already chosen"):
                round.choose(choice, seat)
        assert first.waiting == waiting
        for paid in round.settlements():
            assert {line.wager for line in paid.lines} >= set(bets)
            assert all(line.reason and line.net >= -line.stake for line in paid.lines)


@pytest.mark.parametrize("game", EVERY)
def test_a_game_is_read_back_from_its_own_rules_file(game):
    again = type(game)(**parse_rules_file(write_rules(game).encode()))
    assert (hash(again), again) == (hash(game), game)
    assert len({game, again, game.with_rules(max_bet=game.max_bet + Chips(1))}) == 2


def test_the_third_game_is_among_them():
    assert set(games()) == {"red-dog", "three-card", "top-card"}
