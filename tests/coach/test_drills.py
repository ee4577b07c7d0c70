"""The drills: what they ask, how they mark, and what they remember."""

import json
import re
from collections import Counter
from random import Random

import pytest

from cardpit import Chips, IllegalError, RedDog, ThreeCardPoker, odds
from cardpit.coach.dealing import Dealing
from cardpit.coach.decisions import NEAR, OWN, Decisions
from cardpit.coach.drills import Drill, modes
from cardpit.coach.pitfalls import SIDE_BET
from cardpit.coach.questions import Case
from cardpit.core.cards import DECK
from cardpit.core.errors import CardpitError
from cardpit.games.registry import games
from cardpit.store.coaching import SavedProgress
from cardpit.table.records import cards_of
from tests.coach.side_bets import ON_A_PAIR
from tests.table.playing import PROGRESSIVE


@pytest.fixture
def drill(house):
    def start(game, mode="decisions"):
        return Drill(SavedProgress(house.store, house.players.named()), game, mode, Random(1))

    return start


def invented(subject, count=400):
    random = Random(1)
    return [subject.invent(random) for _ in range(count)]


def key(drill, question):
    """The right answers, read from the marking of any answer."""
    steps = enumerate(question.steps)
    return [drill.mark(question.case, n, step.options[0]).answer for n, step in steps]


def respond(drill, right):
    question = drill.ask()
    (best,) = key(drill, question)
    answer = next(option for option in question.steps[0].options if (option == best) == right)
    return question, drill.answer(question.number, question.case, [answer], 2.0)


@pytest.mark.parametrize(
    ("game", "nearest"),
    [
        (RedDog(), {"a spread of 6", "a spread of 7"}),
        (RedDog(spread_pays="13-4-2-1"), {f"a spread of {n}" for n in (1, 2, 6, 7)}),
        (ThreeCardPoker(), {"Q-6-4", "Q-6-3"}),
    ],
)
def test_hands_gather_at_the_line(game, nearest):
    asked = Counter(game.threshold_name(cards_of(c.hand)) for c in invented(Decisions(game, 0)))
    assert {name for name, _ in asked.most_common(len(nearest))} == nearest
    assert len(asked) > 10


@pytest.mark.parametrize(
    ("game", "hand", "best"),
    [
        (RedDog(), "5c 7d", "Call"),
        (RedDog(spread_pays="13-4-2-1"), "5c 7d", "Raise"),
        (ThreeCardPoker(), "Jc 6d 2h", "Fold"),
        (ThreeCardPoker(qualifier="K"), "Jc 6d 2h", "Play"),
    ],
)
def test_the_right_answer_moves_with_the_rules(drill, game, hand, best):
    case = Case(topic=NEAR, bets={game.main.name: 10}, hand=hand.split())
    assert key(drill(game), drill(game).ask(case)) == [best]


def test_with_a_king_to_qualify_the_drill_turns_to_the_weakest_hands():
    tops = [
        max(cards_of(c.hand)).rank for c in invented(Decisions(ThreeCardPoker(qualifier="K"), 0))
    ]
    assert sum(top < 10 for top in tops) > len(tops) / 2


LUCKY = {"lucky": {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 2.75}}}


def test_the_drill_follows_the_bets_and_keeps_their_progress_apart(house):
    def start(bets, mode="decisions"):
        keeper = SavedProgress(house.store, house.players.named())
        return Drill(keeper, ThreeCardPoker(side_bets=LUCKY), mode, Random(1), bets=bets)

    drill = start({"ante": 10, "lucky": 1})
    cases = [drill.ask().case for _ in range(60)]
    rule = odds(ThreeCardPoker(side_bets=LUCKY), {"ante": 10, "lucky": 1}).sentence
    (least,) = re.findall(r"\w+-\w+-\w+", rule)
    assert (drill.rule(cases[0]), least != "Q-6-4") == (rule, True)
    assert least in {ThreeCardPoker().threshold_name(cards_of(case.hand)) for case in cases}
    respond(drill, right=True)
    assert [start(bets).ask().number for bets in ({"ante": 5, "lucky": 5}, 25)] == [2, 1]
    for bets, mode in (({"pair-plus": 5}, "decisions"), (10, "dealing")):
        with pytest.raises(CardpitError) as refusal:
            start(bets, mode)
        assert refusal.value.field == "bets"


def test_the_command_drills_the_bets_and_the_meter_given(cardpit):
    table = ["3cp", "--set", f"side_bets={json.dumps(LUCKY)}"]
    out = cardpit("drill", *table, "--bet", 10, "--bet", "lucky=10", typing="?\nf\n").out
    assert ("10 on Lucky" in out, "Always play" in out, "0 of 1 right" in out) == (True,) * 3
    meter = ["--rules", "progressive", "--bet", 5, "--bet", "progressive", "--meter", "8k"]
    assert "8,000" in cardpit("drill", "3cp", *meter, typing="q\n").out.split("Question 1")[1]


def test_a_glimpse_moves_the_line(drill):
    glimpsing = drill(ThreeCardPoker(), "glimpse")
    for hand, seen, best in [("5c 3d 2h", "Js", "Play"), ("Kc 8d 7h", "Ks", "Fold")]:
        case = Case(topic=NEAR, bets={"ante": 10}, hand=hand.split(), dealer=[seen])
        assert key(glimpsing, glimpsing.ask(case)) == [best]
    seen = Counter(glimpsing.ask().case.dealer[0][0] for _ in range(100))
    assert {rank for rank, _ in seen.most_common(3)} == {*"QKA"}


def test_a_miss_comes_back_until_it_is_learnt(drill):
    missed, marking = respond(drill(ThreeCardPoker()), right=False)
    assert (marking.right, marking.score.learning) == (False, 1)
    later = drill(ThreeCardPoker(max_bet=50))  # another sitting, and limits that change nothing
    turns = [respond(later, right=True) for _ in range(30)]
    assert [q.case for q, _ in turns if q.again] == [missed.case] * sum(q.again for q, _ in turns)
    assert any(question.again for question, _ in turns)
    score = turns[-1][1].score
    assert (score.learning, score.learnt, score.right, score.asked) == (0, 1, 30, 31)
    assert (score.streak, score.pace) == (30, 2.0)
    assert drill(ThreeCardPoker(qualifier="K")).ask().score.asked == 0


def test_an_answer_sent_twice_counts_once(drill):
    red_dog = drill(RedDog())
    question, _ = respond(red_dog, right=True)
    assert red_dog.answer(question.number, question.case, ["call"], 1).score.asked == 1


def test_an_answer_from_a_second_tab_counts_and_each_only_once(drill):
    red_dog = drill(RedDog())
    first, second = red_dog.ask(), red_dog.ask()
    same_again = red_dog.ask(first.case)
    assert first.number == second.number == same_again.number

    def asked_after(question):
        return red_dog.answer(question.number, question.case, ["call"], 1, question.id).score.asked

    assert [*map(asked_after, [first, second, same_again] * 2)] == [1, 2, 3, 3, 3, 3]


def test_a_question_from_a_running_shoe_teaches_the_rule_that_marks_it(drill):
    red_dog = drill(RedDog(decks=1, penetration="75%"))
    gone = [int(card.rank in (2, 14) or str(card) == "Kc") for card in DECK]
    case = Case(topic=OWN, bets={"bet": 10}, hand=["4c", "Jd"], gone=gone)
    question = red_dog.ask(case)
    assert "4 aces, 1 king and 4 twos" in question.situation
    rule = "spread of 6 or more"
    assert re.search(f"cards gone.*{rule}", red_dog.rule(case))
    marking = red_dog.answer(1, case, ["call"], 1)
    assert (marking.marks[0].answer, rule in marking.lesson) == ("Raise", True)
    assert "spread of 7 or more" in red_dog.rule(red_dog.ask().case)


@pytest.mark.parametrize("game", [kind() for kind in games().values()], ids=repr)
@pytest.mark.slow
def test_every_game_can_be_drilled_and_no_chips_move(drill, house, game):
    for mode in modes(game):
        practice = drill(game, mode)
        for _ in range(25):
            question = practice.ask()
            assert practice.answer(question.number, question.case, key(practice, question), 1).right
    assert house.players.chips(house.players.named()).balance == 1000


@pytest.mark.parametrize(
    ("hand", "dealer", "choice", "answers"),
    [
        ("4s 5h 6d", "9c 9d 9h", "play", "Yes, Dealer, Loses, Loses, Pays 30, Pays 10"),
        ("5s 3h 2d", "Jc Td 8h", "play", "No, Player, Pays 10, Push, Loses, Nothing"),
        ("Qs 3h 2d", "Qc 3d 2h", "play", "Yes, Nobody, Push, Push, Loses, Nothing"),
        ("8s 8h 2d", "Jc 4d 2h", "fold", "No, Dealer, Loses, Loses, Nothing"),
    ],
)
def test_a_dealers_calls(drill, hand, dealer, choice, answers):
    dealing, bets = drill(ThreeCardPoker(), "dealing"), {"ante": 10, "pair-plus": 5}
    cards = {"hand": hand.split(), "dealer": dealer.split()}
    case = Case(topic="Any round", bets=bets, choice=choice, **cards)
    assert key(dealing, dealing.ask(case)) == answers.split(", ")


def test_dealing_is_weighted_to_what_goes_wrong():
    game, seen = ThreeCardPoker(), Counter()
    cases = invented(Dealing(game))
    for case in cases:
        hand, dealer = cards_of(case.hand), cards_of(case.dealer)
        lines = {n.wager: n for n in game.settle(case.bets, hand, dealer, case.choice).lines}
        beaten = game.standing(dealer) > game.standing(hand)
        seen["bonus on a loser"] += "ante-bonus" in lines and lines["ante"].net < 0
        seen["worse hand wins"] += beaten and lines["ante"].net > 0
        seen["the wheel"] += game.threshold_name(hand).startswith(("A-2-3", "A-K-2"))
        seen["only just qualifies"] += game.threshold_name(dealer)[:3] in ("Q-3", "Q-4", "Q-5")
        seen["tie"] += not lines["ante"].net
    assert min(seen.values()) > len(cases) / 25, seen


def test_red_dog_dealing_favours_the_posts_and_asks_no_qualifier():
    dealing = Dealing(RedDog(decks=1))
    cases = invented(dealing)
    matched = sum(card[0] in [held[0] for held in c.hand] for c in cases for card in c.dealer)
    assert matched > len(cases) / 4
    assert {dealing.steps(case)[0].prompt for case in cases} == {"Who wins?"}


def test_an_amount_is_read_as_people_type_it_and_nonsense_names_its_step(drill):
    dealing = drill(RedDog(spread_pays="3:2"), "dealing")
    cards = {"hand": ["5c", "7d"], "dealer": ["6h"]}
    case = Case(topic="Any round", bets={"bet": Chips(5)}, choice="call", **cards)
    assert all(dealing.mark(case, 1, typed).right for typed in ("7,50", "$7.5", "pays 7.50"))
    assert not dealing.mark(case, 1, "12.50").right
    with pytest.raises(CardpitError, match="Loses, Push or the amount") as refusal:
        dealing.answer(1, case, ["player", "lots"], 1)
    assert refusal.value.field == "answers.1"


@pytest.mark.parametrize(
    ("prompt", "right", "wrong"),
    [
        (
            "Does the dealer qualify?",
            "yes; Y; qualifies; The dealer qualifies.",
            "no; doesn't qualify; dealer does not qualify; not qualified",
        ),
        (
            "Who wins?",
            "dealer; Dealer wins; the house",
            "player wins; the player; push; a tie; no one; stand-off",
        ),
        (
            "Ante of 25",
            "lost; loses; l; take it; -25; \u221225; loses 25; lost $25; Ante loses; dealer wins; "
            "0; no win; 0 for 1",
            "-999; -24.99; loses 50; loses 0; 25; even money; push; returned",
        ),
        (
            "Pair Plus of 10",
            "wins 60; 60; +60; won 60 chips; you win $60!; 6 to 1; 6:1; 6/1; 6-1; 7 for 1; "
            "6 to one; six to one; pays 6 to 1; paid at 6 to 1; Pair Plus pays 60",
            "70; wins 6; 5 to 1; 6 for 1; evens; lost; -60; -10",
        ),
        (
            "Ante Bonus",
            "even money; pays even money; evens; 1 to 1; 25",
            "4 to 1; 10; none; no bonus; pays nothing; lost; 0; -25",
        ),
    ],
)
def test_calls_are_read_as_dealers_say_them(drill, prompt, right, wrong):
    dealing, bets = drill(ThreeCardPoker(), "dealing"), {"ante": 25, "pair-plus": 10}
    cards = {"hand": ["4s", "5h", "6d"], "dealer": ["9c", "9d", "9h"]}
    case = Case(topic="Any round", bets=bets, choice="play", **cards)
    place = [step.prompt for step in dealing.ask(case).steps].index(prompt)
    marks = {said: dealing.mark(case, place, said) for said in f"{right}; {wrong}".split("; ")}
    assert [said for said, mark in marks.items() if mark.right] == right.split("; ")
    # The terminal sends on what was read, so that must read the same again.
    assert all(dealing.mark(case, place, mark.given) == mark for mark in marks.values())


@pytest.mark.parametrize("said", ["wins", "nothing", "wins -10", "6 to", "10 or 20", "--10", "."])
def test_a_call_that_says_no_one_amount_is_refused(drill, said):
    cards = {"hand": ["5c", "7d"], "dealer": ["6h"]}
    case = Case(topic="Any round", bets={"bet": 10}, choice="call", **cards)
    with pytest.raises(CardpitError):
        drill(RedDog(), "dealing").mark(case, 1, said)


def test_the_command_names_the_cards_gone_from_a_running_shoe(cardpit, company, stack):
    person = company.alone(RedDog(decks=1, penetration="75%"), "Player")
    for cards in ("2c 2d 3c", "Ac Ad Kc", "4c Jd 7h"):
        stack(cards)
        person.bet(10)
    person.choose("call")
    out = " ".join(cardpit("drill", "red-dog", "--round", 3, typing="?\nr\n").out.split())
    assert "6 cards seen: 2 aces, 1 king, 1 three and 2 twos." in out
    assert "spread of 6 or more" in out
    assert ("Right." in out, "spread of 7 or more" in out) == (True, False)


def test_the_command_works_through_a_pipe_and_keeps_progress(cardpit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    run = cardpit("drill", "red-dog", typing="r\nwhat\n?\nc\n")
    assert run.status == 0
    assert run.out.count("Right.") + run.out.count("Not quite") == 2
    assert "'what' is not an open choice" in run.out
    assert "spread of 7 or more" in run.out
    assert max(map(len, run.out.splitlines())) <= 40
    assert "Question 3" in cardpit("drill", "red-dog", typing="q\n").out
    assert "of 1 right" in cardpit("drill", "red-dog", "--dealing", typing="p\nl\nl\n").out
    assert cardpit("history", "--json").json["balance"] == "1000.00"


def test_the_command_starts_from_a_stored_round_under_its_rules(cardpit, company, stack):
    person = company.alone(RedDog(spread_pays="13-4-2-1"), "Player")
    stack("5c 7d Kh")
    person.bet(10), person.choose("call")
    assert "Right." in cardpit("drill", "red-dog", "--round", 1, typing="r\n").out
    assert "no such round" in cardpit("drill", "red-dog", "--round", 2).refusal
    assert "is of red-dog" in cardpit("drill", "three-card", "--round", 1).refusal
    assert "no drill with a glimpse" in cardpit("drill", "red-dog", "--glimpse").refusal


def test_a_glimpse_is_drilled_by_group_and_its_progress_kept_apart(house):
    def start(mode="glimpse", tells=None):
        keeper = SavedProgress(house.store, house.players.named())
        return Drill(keeper, ThreeCardPoker(), mode, Random(1), tells)

    drill = start(tells="A/JQK")
    cases = [drill.ask().case for _ in range(40)]
    assert {case.among for case in cases} == {"A", "JQK", "23456789T"}
    assert not any(case.dealer for case in cases)
    question = drill.ask(Case(topic=NEAR, bets={"ante": 10}, hand=["Qs", "Jh", "4d"], among="JQK"))
    assert "J to K" in question.situation
    marking = drill.answer(question.number, question.case, ["fold"], 1)
    assert marking.right
    assert re.search("J to K[^.]*Q-J-5", marking.lesson)
    assert [start(tells=tells).ask().number for tells in ("KQJ/A", "QKA")] == [2, 1]
    with pytest.raises(CardpitError, match="with a glimpse"):
        start("decisions", "A")


def test_the_face_up_drill_asks_only_what_its_table_answers():
    game = ThreeCardPoker.load("face-up")
    subject, random = Decisions(game, 0), Random(1)
    assert modes(game) == ["decisions", "dealing"]
    least = odds(game, 10).strategy_card.least
    for case in (subject.invent(random) for _ in range(60)):
        (up,) = cards_of(case.dealer)
        by_table = "play" if game.standing(cards_of(case.hand)) >= least[(), up.rank] else "fold"
        assert subject.mark(case, 0, by_table).right
    assert "face up" in subject.situation(case)
    assert subject.rule(case).startswith("Against 2")


def test_the_dealing_drill_pays_sums_meters_envy_and_a_cap():
    subject = Dealing(PROGRESSIVE.with_rules(max_payout=1000))
    case = Case(
        topic=SIDE_BET,
        bets={"ante": Chips(10), "pair-plus": Chips(50), "progressive": Chips(1)},
        hand=["As", "Ks", "Qs"],
        dealer=["Kh", "8c", "3d"],
        choice="play",
        meters={"progressive": Chips(2500)},
    )
    said = ["yes", "player", "10", "evens", "40 to 1", "2500", "5 to 1", "100", "cuts 1070"]
    marks = [subject.mark(case, place, answer) for place, answer in enumerate(said)]
    assert len(subject.steps(case)) == len(said)
    assert [mark for mark in marks if not mark.right] == []
    assert (subject.mark(case, 5, "2499").right, subject.mark(case, 5, "1000").right) == (
        True,
        False,
    )
    assert not subject.mark(case, 8, "nothing").right
    assert "2,500" in subject.situation(case)
    with pytest.raises(IllegalError, match="dealer's cards"):
        subject.steps(case.model_copy(update={"dealer": [], "choice": "fold"}))


@pytest.mark.parametrize("game", [PROGRESSIVE, RedDog(side_bets={"progressive": ON_A_PAIR})])
def test_the_dealing_drill_deals_every_row_of_a_side_bet(game):
    subject, random, rows = Dealing(game), Random(1), set()
    subject.topics = [SIDE_BET]
    for case in (subject.invent(random) for _ in range(30)):
        paid = game.at_meter(case.meters).settle(case.bets, case.hand, case.dealer, case.choice)
        rows.add(paid.lines[-1].reason.partition(":")[0].lower())
    assert rows == set(game.wagers["progressive"].pays)


def test_the_dealing_drill_folds_only_hands_that_a_player_would():
    game, random = ThreeCardPoker(), Random(1)
    dealing = Dealing(game)
    cases = [dealing.invent(random) for _ in range(150)]
    folded = [game.read_deal(case.hand).groups[0] for case in cases if case.choice == "fold"]
    assert len(folded) > 5
    assert max(map(game.standing, folded)) < game.read_threshold("Q-6-4")
