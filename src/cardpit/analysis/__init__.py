"""Exact mathematics for any game and house rules. See docs/mathematics.md.

Every calculation takes a `question`. `deal_counts` finds how many deals lead to each outcome,
`cells` asks the table's own settlement what each outcome pays, and `choosing` picks a choice for
each hand. `tally` puts the three together, and `odds`, `risk` and `design` read their figures from
it. `advice` does the same for one hand. To follow a bankroll, `risk` uses a `walk`, which keeps its
chances in a `mass`.
"""
