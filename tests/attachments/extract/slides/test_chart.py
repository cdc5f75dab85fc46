from datetime import date

import pptx
import pytest
from pptx.chart.data import BubbleChartData, CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE as Kind

from surefoot.attachments.extract.office import chart


def drawn(data, kind=Kind.COLUMN_CLUSTERED):
    deck = pptx.Presentation()
    return (
        deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(kind, 0, 0, 9, 9, data).chart
    )


def series(categories, code="General", **values):
    data = CategoryChartData(number_format=code)
    data.categories = categories
    for name, numbers in values.items():
        data.add_series(name, numbers)
    return data


def lines(drawn):
    return chart.read(drawn.part.blob).split("\n")


def test_a_gap_stays_under_its_own_category():
    data = series(["North", "South", "East"], May=[250, None, 640], June=[None, 7, 8])
    assert lines(drawn(data))[1:] == [
        "| May | June",
        "North | 250",
        "South |  | 7",
        "East | 640 | 8",
    ]


def test_titles_name_the_chart_and_its_axes():
    bars = drawn(series(["North"], May=[250]))
    bars.chart_title.text_frame.text = "Orders"
    bars.category_axis.axis_title.text_frame.text = "Depot"
    bars.value_axis.axis_title.text_frame.text = "tonnes"
    assert lines(bars) == ["[chart: Orders]", "Value axis: tonnes", "Depot | May", "North | 250"]


@pytest.mark.parametrize(
    ("day", "shown"), [(date(2025, 2, 1), "2025-01"), (date(2025, 1, 8), "2025-01-01")]
)
def test_dates_are_as_coarse_as_their_axis_shows_them_while_that_tells_them_apart(day, shown):
    line = drawn(series([date(2025, 1, 1), day], Orders=[310, 470]), Kind.LINE)
    line.category_axis.tick_labels.number_format = "mmm yy"
    assert lines(line)[2] == f"{shown} | 310"


def test_a_value_has_its_formats_unit_and_only_a_label_rounds_it():
    bars = drawn(series(["A", "B"], "0%", Share=[0.25, 0.125]))
    assert lines(bars)[2:] == ["A | 25%", "B | 12.5%"]
    labels = bars.series[0].data_labels
    labels.show_value, labels.number_format, labels.number_format_is_linked = True, "0.0", False
    assert lines(bars)[2:] == ["A | 0.3", "B | 0.1"]


@pytest.mark.parametrize(
    ("kind", "code", "shown"),
    [(Kind.LINE, '0" t"', "4.3 t"), (Kind.COLUMN_STACKED_100, "0%", "4.3")],
)
def test_an_axis_lends_its_unit_unless_it_shows_shares(kind, code, shown):
    plot = drawn(series(["A"], Load=[4.3]), kind)
    plot.value_axis.tick_labels.number_format = code
    assert lines(plot)[2] == f"A | {shown}"


def test_a_pie_gives_the_shares_that_it_is_labelled_with():
    pie = drawn(series(["A", "B"], Sales=[30, 10]), Kind.PIE)
    pie.series[0].data_labels.show_percentage = True
    assert lines(pie)[1:] == ["| Sales | Sales share", "A | 30 | 75%", "B | 10 | 25%"]


def test_each_point_of_a_scatter_or_bubble_chart_keeps_its_own_x():
    points, bubbles = XyChartData(), BubbleChartData()
    points.add_series("Old").add_data_point(1.5, 7)
    points.add_series("New").add_data_point(2.5, 9)
    bubbles.add_series("Sites").add_data_point(1, 2, 30)
    assert lines(drawn(points, Kind.XY_SCATTER))[1:] == ["x | Old", "1.5 | 7", "x | New", "2.5 | 9"]
    assert lines(drawn(bubbles, Kind.BUBBLE))[1:] == ["x | Sites | Sites size", "1 | 2 | 30"]


def test_an_outer_category_is_repeated_for_each_inner_one():
    data = CategoryChartData()
    for year, halves in ("2024", ["H1", "H2"]), ("2025", ["H1"]):
        outer = data.add_category(year)
        for half in halves:
            outer.add_sub_category(half)
    data.add_series("Sales", [1, 2, 3])
    assert lines(drawn(data))[2:] == ["2024 | H1 | 1", "2024 | H2 | 2", "2025 | H1 | 3"]


def test_the_plots_of_a_combined_chart_share_a_table():
    bars, line = drawn(series(["A"], Sales=[5])), drawn(series(["A"], "0%", Rate=[0.2]), Kind.LINE)
    bars.plots[0]._element.addnext(line.plots[0]._element)
    assert lines(bars)[1:] == ["| Sales | Rate", "A | 5 | 20%"]


def test_a_waterfall_is_read_and_a_chart_without_data_says_so():
    assert chart.read(b"<chartSpace/>") == "[chart]\n[chart data outside the file, not read]"
    waterfall = b"""<chartSpace><chartData><data id="0">
        <strDim><lvl><pt idx="0">Start</pt><pt idx="1">Costs</pt></lvl></strDim>
        <numDim><lvl formatCode="General"><pt idx="1">-40</pt></lvl></numDim></data></chartData>
        <chart><series><tx><txData><v>Cash</v></txData></tx><dataId val="0"/></series></chart>
        </chartSpace>"""
    assert chart.read(waterfall) == "[chart]\n| Cash\nStart\nCosts | -40"
