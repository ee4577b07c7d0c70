"""Whatever is typed, a parser gives a value or a refusal that is safe to print."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardpit import CardpitError, Chips
from cardpit.core.notation import read_cards
from cardpit.core.numbers import read_share
from cardpit.core.odds import read_odds
from cardpit.games.registry import games
from cardpit.games.rules_file import parse_rules_file, write_rules

WORDS = (
    "0 1 2 10 11 14 40 000 1,000 2.50 99999999999999999999 e e999999999 k m $ chips % nan inf "
    "A K q T ten of hearts and h s ♥ ♤ - – / , . : ; = to for evens none true flush trips pair "
    "[ ] { } \" ' _ + # \\ ² ½ ٣ \uff11 İ ß \u200b \ufe0f \ud800 \0"
)
nearly = st.lists(st.sampled_from([*WORDS.split(" "), " ", "\n"]), max_size=12).map("".join)
texts = nearly | st.text(st.characters(), max_size=20)
scalars = texts | st.none() | st.booleans() | st.integers() | st.floats() | st.decimals()
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=8
)
many = settings(max_examples=100)
GAMES = list(games().values())


def attempt(read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except CardpitError as refusal:
        words = str(refusal)
    assert words.isprintable()
    assert len(words) < 1000
    return None


@many
@given(texts, texts, st.sampled_from([1, 8]), st.booleans())
@example("A A A", "A As", 1, False)
def test_cards(hand, dealer, decks, numbers):
    if reading := attempt(read_cards, hand, dealer, decks=decks, numbers=numbers):
        assert read_cards(*(map(str, g) for g in reading.groups), decks=decks)[0] == reading.groups


@pytest.mark.parametrize("read", [Chips, read_odds, read_share])
@many
@given(values)
@example("1e999999999")
@example(10**5000)
@example([10**5000])
def test_amounts_and_odds(read, value):
    if (number := attempt(read, value)) is not None:
        assert read(number) == number


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@many
@given(st.data())
def test_house_rules(game, data):
    key = data.draw(st.sampled_from(list(game.model_fields)) | texts)
    if made := attempt(lambda: game(**{key: data.draw(values)})):
        assert game(**parse_rules_file(write_rules(made).encode())) == made


keys = st.sampled_from([key for game in GAMES for key in game.model_fields]) | texts
lines = st.builds("{} = {}".format, keys, texts | texts.map(json.dumps)) | texts
encodings = st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"])
files = st.builds(str.encode, st.lists(lines).map("\n".join), encodings, st.just("surrogatepass"))


@many
@given(files | st.binary())
@example(b"decks = " + b"[" * 199)
@example(b"decks = " + b"{a=" * 199 + b"1" + b"}" * 199)
@example(b"[" + b"a." * 5000 + b"a]")
@example(b"[decks" + b".a" * 5000 + b"]")
@example(b"decks" + b'."="' * 5000 + b" = 1")
@example(b"decks = 0x" + b"f" * 60_000)
@example(b"decks = [0x" + b"f" * 60_000 + b"]")
@example(b"min_bet = 1e999999999")
def test_rules_files(data):
    if (rules := attempt(parse_rules_file, data)) is not None:
        for game in GAMES:
            attempt(game, **rules)
