"""The rules: what a game is, one round of it, and a folder for each game.

Nothing here keeps state, reads a clock or draws a random number.
"""
