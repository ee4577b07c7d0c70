"""Dealing many rounds: compiled kernels that know no game, and tables made from the rules."""
