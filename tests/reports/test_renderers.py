"""Every medium shows an answer that has nothing to do with cards."""

import io

import pytest
from openpyxl import load_workbook
from rich.console import Console

from cardpit.answers.blocks import Answer, Chart, Heading
from cardpit.answers.csv_file import as_csv
from cardpit.answers.document import as_document
from cardpit.answers.drawing import as_svg
from cardpit.answers.figures import Figure, FigureTable
from cardpit.answers.notebook import as_html
from cardpit.answers.terminal import print_answer
from cardpit.answers.workbook import as_xlsx

DAYS = [(day, Figure(mm, name="rain", is_input=True)) for day, mm in (("Dry", 0), ("Wet", 123))]
RAIN = Answer(
    Heading("Rain"),
    "It <poured>.",
    FigureTable("", ("In", "mm"), [("All", Figure(123, formula="SUM({rain})"))]),
    Heading("By <day>", tab="Days"),
    FigureTable("", (), DAYS),
    Chart("<Spread>", "band", "<Day>", "<mm>", [("<a>", Figure(1), Figure(2), Figure(4))] * 2),
)


def in_terminal(answer):
    print_answer(Console(file=(out := io.StringIO()), markup=False), answer)
    return out.getvalue()


@pytest.mark.parametrize("render", [in_terminal, as_csv])
def test_plain_media_show_headings_sentences_and_figures(render):
    for part in ("Rain", "It <poured>.", "By <day>", "123"):
        assert part in str(render(RAIN))


@pytest.mark.parametrize("render", [as_html, as_document])
def test_pages_draw_the_chart_and_keep_text_as_text(render):
    page = str(render(RAIN))
    assert "<polygon" in page
    for word in ("poured", "day", "Spread", "Day", "mm", "a"):
        assert f"&lt;{word}&gt;" in page


def test_a_workbook_finds_named_figures_on_any_worksheet():
    book = load_workbook(io.BytesIO(as_xlsx(RAIN)))
    assert book["Summary"]["B5"].value == "=SUM('Days'!B3:B4)"
    assert [book["Days"][place].value for place in ("B3", "B4")] == [0, 123]
    assert len(book["Days"]._charts[0].series) == 3


@pytest.mark.parametrize(("height", "logarithmic"), [(0, False), (-2, False), (1, True)])
def test_a_chart_of_one_bar_has_a_scale(height, logarithmic):
    drawn = as_svg(Chart("One", "bars", "x", "y", [("a", Figure(height))], logarithmic))
    assert drawn.count('text-anchor="end"') >= 2


def test_details_are_made_once_and_only_for_the_whole_answer():
    asked = []

    def details():
        asked.append(True)
        return ["Slowly."]

    answer = Answer("It rained.", details, "It stopped.")
    assert answer.short().said("finding") == ["It stopped."]
    assert answer.has_details
    assert not asked
    assert answer.said("finding") == answer.said("finding") == ["Slowly.", "It stopped."]
    assert asked == [True]
