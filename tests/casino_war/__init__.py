"""A small third game. It lives in the tests to prove that a game is one folder."""

from tests.casino_war.game import CasinoWar

__all__ = ["CasinoWar"]
