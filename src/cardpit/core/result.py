"""What every result of the library can do: say itself as JSON, and in a notebook.

The words for a result are chosen far above the code that works it out, and no import runs upward.
So a result only knows that something will word it, and `cardpit/__init__.py` says what.
"""

from typing import Any, ClassVar, Protocol


class Wording(Protocol):
    def as_json(self, result: Any) -> dict[str, Any]: ...

    def as_html(self, result: Any) -> str: ...

    def notes_on(self, result: Any) -> list[Any]: ...

    def reason_for(self, result: Any) -> str: ...


class Result:
    __slots__ = ()

    wording: ClassVar[Wording]

    def as_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self.wording.as_json(self)

    def _repr_html_(self) -> str:
        return self.wording.as_html(self)
