"""Exact mathematics for any game and house rules. See docs/mathematics.md.

Count the deals that lead to each outcome (`draws`, `facets`, `counting`), choose for each hand
(`strategy`, `tally`, `glimpses`), then ask the game's own settlement what each outcome pays
(`payoffs`). Everything else is read from that tally.
"""
