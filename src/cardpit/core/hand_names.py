"""What pay tables call each hand."""

import re
from functools import lru_cache

from cardpit.core.text import slug

CATCH_ALL, LOSING = "all other hands", "the losing hand"

_COLOUR = (
    "(?:cards? )?(?:are )?(?:all )?(?:of )?(?:the )?"
    "(?:(?:one|same|matching) colou?r|red or (?:all )?black)"
)
# The first name that a table has and that fits is taken, so `royal flush` means the mini royal
# only in a table with no royal flush. Spaces are for the eye: a label is compared without them.
_NAMES = {
    "royal flush": "royal(?: straight)?(?: flush)?",
    "mini royal": "(?:mini |(?:3|three) card )?royal(?: straight)?(?: flush)?"
    "|(?:a k q|ace king queen) suited|suited (?:a k q|ace king queen)",
    "straight flush": "straight flush(?:es)?|str flush",
    "four of a kind": "(?:4|four) (?:of )?(?:a )?kind|quads",
    "full house": "full house",
    "three of a kind": "(?:3|three) (?:of )?(?:a )?kind|trips|triples?|prial",
    "straight": "straights?",
    "flush": "flush(?:es)?",
    "pair": "(?:one )?pairs?",
    "high card": "high cards?",
    "six of one colour": f"(?:all )?(?:6|six) {_COLOUR}",
    "three of one colour": f"(?:all )?(?:players? )?(?:3|three) (?:players? )?{_COLOUR}",
    "two pair": "(?:2|two) pairs?",
    "six-card royal": "(?:(?:6|six) card|super) royal(?: flush)?",
    LOSING: "nothing|no pair|no win|fold(?:s|ed)?|outside(?: the)?(?: spread)?|mixed colou?rs"
    "|(?:any(?:thing| hand) )?(?:less than|below) (?:a )?(?:pair|trips|(?:3|three) of a kind)"
    "|(?:high card|(?:2|two) pairs?) or (?:less|lower)",
    CATCH_ALL: "(?:all |any |every )?other(?:s| hands?| spreads?| outcomes?| results?)?|otherwise"
    "|(?:all|anything|everything) (?:else|less|lower)|losers?|losing hands?|loss|lose",
}


@lru_cache(maxsize=4096)  # a reader asks about every run of words
def hand_named(label: str, names: tuple[str, ...]) -> str | None:
    """Which of these hands a label means, under any of its usual names.

    >>> hand_named("Trips", ("pair", "three of a kind"))
    'three of a kind'
    """
    word = re.sub("^(5|five)card", "", slug(label)) if "full house" in names else slug(label)
    if re.search("[♠♥♦♣♤♡♢♧<>%$,;]", label):  # `slug` drops these, but they change the meaning
        return None
    own = (name for name in names if slug(name) == word)
    known = (name for name in _NAMES if name in names)
    other = (name for name in known if re.fullmatch(_NAMES[name].replace(" ", ""), word))
    return next(own, None) or next(other, None)


def any_hand(label: str) -> str | None:
    """The hand that a label means in any table, or `LOSING`, or `CATCH_ALL`."""
    return hand_named(label, (*_NAMES,))
