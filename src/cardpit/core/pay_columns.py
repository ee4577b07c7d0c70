"""The third step in reading a pay table: the heads, or else the figures' form, pick the pays."""

import re

from cardpit.core.errors import MalformedError
from cardpit.core.hand_names import CATCH_ALL, LOSING
from cardpit.core.numbers import read_number
from cardpit.core.pay_rows import RowNames, TypedRow
from cardpit.core.pay_text import AS_ODDS, BETS, BLANK, SCHEDULE, TextLine
from cardpit.core.small_print import HEAD, NAME_HEAD, NOT_PAYS, PAYS, counts_stake
from cardpit.core.text import quote

_CHANCE = r"%$| in |[.,][0-9]{4}|^[-+]?0?[.,][0-9]{3}|e-"


def read_heads(above: list[TextLine], width: int, name_at: int) -> list[str]:
    """The head of each column of figures, from the lines above them. They may all be empty."""
    last = above[-1].text if above else ""
    cells = re.split("[\t;]|,(?! )", last)
    if len(cells) == 1:  # each head has a line to itself, or only a space divides them
        cells = [line.text for line in above[-width - 1 :]]
        if len(cells) <= name_at or not re.fullmatch(NAME_HEAD, cells[name_at]):
            if width == 1:
                is_heads = re.match(
                    rf"{NAME_HEAD} (?!is|are|that|with)|(?:{NOT_PAYS}|returns?)$", last
                )
                return [re.sub(NAME_HEAD, "", last).strip() if is_heads else ""]
            return found if len(found := re.findall(HEAD, last)) == width else [""] * width
    cells = [cell for cell in cells if not re.match("description|example|definition", cell)]
    if len(cells) == width + 1:
        del cells[name_at]
    return cells if len(cells) == width else [last if width == 1 else ""] * width


def columns_of_pays(
    rows: list[TypedRow], heads: list[str], bet: RowNames, trusted: bool
) -> list[int]:
    """The columns that could be the bet's pays. A `trusted` one may be in any order."""
    full = [row for row in rows if len(row.figures) == len(heads) and row.name != CATCH_ALL]
    known = sorted((r for r in full if r.name in bet.usual), key=lambda r: bet.usual.index(r.name))
    pays, sure, refusal = [], [], None
    for column, head in enumerate(heads):
        figures = [row.figures[column] for row in full if row.figures[column] != BLANK]
        as_odds = any(re.search(AS_ODDS, figure) for figure in figures)
        headed = (
            re.search(rf"{PAYS}|{BETS}|{SCHEDULE}", head)
            or counts_stake(head)
            or bet.is_named_in(head)
        )
        ends = [f for row in known if re.fullmatch("[0-9.,]+", f := row.figures[column])]
        # A count or a chance is larger for a commoner hand, and a prize is smaller.
        rises = len(ends) > 2 and read_number(ends[0]) < read_number(ends[-1]) and not headed
        chances = sum(bool(re.search(_CHANCE, figure)) for figure in figures)
        # `Return` or `Multiplier` may or may not count the stake.
        unclear = "return" in head or (len(heads) == 1 and head and "odds" not in head)
        if re.search(NOT_PAYS, head) or (unclear and not (headed or as_odds)):
            refusal = f"The column head {quote(head)} does not say what each row pays."
        elif (rises or 2 * chances > len(figures)) and not (as_odds or trusted):
            refusal = f"Figures such as {quote(figures[-1])} look like counts or chances."
        else:
            pays.append(column)
            sure += [column] * bool(headed or (head != "odds" and (head or as_odds)))
    if not pays:
        raise MalformedError(f"{refusal} Give the pays, like 40 to 1.")
    return [column for column in pays if bet.is_named_in(heads[column])] or sure or pays


def figure_in(row: TypedRow, column: int, heads: list[str], bet: RowNames) -> str:
    """What a row has in one column."""
    # Only the top rows of a sign have envy.
    unfilled = heads[len(row.figures) :]
    if len(row.figures) <= len(heads) and all("envy" in head for head in unfilled):
        # Alone, a -1 is more likely a stray dash.
        return "loses" if row.figures[column] == "-1" and len(heads) > 1 else row.figures[column]
    filled = [figure for figure in row.figures if figure != BLANK]
    beside_another = bet.is_named_in(heads[column]) and len(heads) == 2
    # A lone figure is for every column if it does not win, and is this bet's if it needs the row.
    if len(filled) == 1 and (
        re.match("los|no |push|tie", filled[0])
        or row.name == CATCH_ALL
        or (beside_another and row.name in bet.needed)
    ):
        return filled[0]
    if row.name in (CATCH_ALL, LOSING) or (beside_another and not bet.find(row.label)):
        return "loses"
    raise MalformedError(
        f"The row {quote(row.label)} has fewer figures than others. Put a dash in each empty cell."
    )
