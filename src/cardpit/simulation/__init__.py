"""Dealing many rounds with compiled kernels, which know no game and read tables of its rules.

Start at `rounds` (`simulate` and `compare`) or `visits` (`simulate_visits`). Both use:

- `plans`, which turns a game, bets and a strategy into tables
- `dealing`, which turns a seed into cards
- `cells`, which turns cards into cells: all that settlement needs to know of a round
- `clues`, which finds the choice where it turns on a card that is face up or glimpsed
- `card_counting`, which follows a running shoe by tags or with perfect knowledge
- `blocks`, which shares the work among threads or a cluster
- `estimates`, which gives a measured figure its interval
- `results`, which holds what was found

For `rounds`, `fresh_counts` counts cells as they are dealt, and `summary` makes the figures.
For visits, `staking` has the staking systems, and `changing_stakes` pays and chooses at any stake.
`compiling` sets up Numba. See docs/simulation.md.

A *kind* is always that of a hand, and an *outcome* that of the facets: how the hand fares against
the later cards. Only in `results` is an outcome a row of a return table, as it is in the JSON.
"""
