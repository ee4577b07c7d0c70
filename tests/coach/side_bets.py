"""Progressive side bets that several of the coach's test files use."""

METER = {"stake": 2, "meter": {"seed": 10, "share": "50%"}}
ON_THE_DEALER = METER | {"cards": "dealer", "fold": "loses", "pays": {"flush": "100% of meter"}}
ON_A_PAIR = METER | {"envy": {"three of a kind": 7}, "pays": {"pair": "10% of meter"}}
