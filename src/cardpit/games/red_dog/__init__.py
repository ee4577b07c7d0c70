"""Red Dog: will the third card fall between the first two?"""

from cardpit.games.red_dog.game import RedDog

__all__ = ["RedDog"]
