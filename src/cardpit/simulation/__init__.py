"""Dealing many rounds: compiled kernels that know no game, and tables made from the rules.

`plans` turns a way to play into tables (`choosing`, `payouts`, `cells`, `tags`, `perfect`). A job
(`playing`, `visiting`) plays one block from its own stream of cards (`streams`, `dealing`,
`dealer`). `blocks` runs the jobs, and `flat` and `visits` are the ways in. See docs/simulation.md.
"""
