"""Each result in words and figures, put together once for every medium.

A result's module is named after its class, and has its `answer` and its `as_json`. It is loaded
only when it is needed, so that settling a hand waits for neither NumPy nor Numba.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardpit.answers.blocks import Answer
    from cardpit.games.house_rules import Note


def answer(result: object) -> Answer:
    """A result's answer. It opens with any note that puts the whole of it in doubt."""
    said: Answer = _module_for(result).answer(result)
    said.parts.sort(key=lambda part: callable(part) or not getattr(part[0], "comes_first", False))
    return said


def as_json(result: object) -> dict[str, Any]:
    return dict(_module_for(result).as_json(result))


def as_html(result: object) -> str:
    from cardpit.answers import notebook

    return notebook.as_html(answer(result))


def notes_on(result: Any) -> list[Note]:
    from cardpit.wording.notes import table_notes

    return table_notes(result.game, glimpsed=bool(result.question.glimpse.cards))


def reason_for(result: object) -> str:
    return str(_module_for(result).reason(result))


def _module_for(result: object) -> Any:
    return import_module(f"{__name__}.{type(result).__name__.lower()}")
