"""The walk against plain stepping, on steps that are packed in many ways."""

from collections import Counter
from math import inf
from random import Random

import pytest

from cardpit.analysis.walk import Walk
from tests.analysis import plain


def some_walk(chance):
    """Mostly whole multiples of a span, with barriers that may cut through a row."""
    span = chance.choice([1, 7, 100, 125])
    odd = chance.randrange(-span, 3 * span + 1)
    sizes = [-span, span, 0, odd, *chance.choice([[], [2 * odd], [span - odd], [3 * span]])]

    def steps(sizes):
        weights = {size: chance.random() * (0.1 if size % span else 1) for size in sizes}
        return {size: weight / sum(weights.values()) for size, weight in weights.items()}

    start, tiers = -chance.randrange(span * chance.choice([3, 25])), []
    for _ in range(chance.randrange(3)):
        tiers.append((start, steps(chance.sample(sizes, 2))))
        start += chance.choice([span, chance.randint(1, 2 * span)])
    goal = chance.choice([inf, chance.randint(1, 5 * span), 60 * span + 1])
    return [*tiers, (start, steps(sizes))], goal, chance.choice([1, 9, 16, 22])


@pytest.mark.parametrize("seed", range(40))
def test_a_walk_agrees_with_taking_one_step_at_a_time(seed):
    tiers, goal, rounds = some_walk(Random(seed))

    def steps_at(place):
        return next(steps for start, steps in reversed(tiers) if start <= place)

    expected, played = plain.visit(steps_at, 0, rounds, tiers[0][0], goal)
    walk, errors = Walk(tiers, goal, rounds), Counter(expected)
    for part in (walk.ruined, walk.playing, walk.won):
        for place, chance in zip(part.positions.flat, part.chances.flat, strict=True):
            errors[int(place)] -= chance
    assert sum(map(abs, errors.values())) < 1e-12
    assert walk.length == pytest.approx(played)
    assert walk.won.total == pytest.approx(sum(p for at, p in expected.items() if at >= goal))
