import pytest


@pytest.fixture
def beside_shown(pdf, at):
    return lambda page: pdf.text(f"{at(50, 700, 'Shown')}{page}").removeprefix("Shown\n")


@pytest.fixture
def layers(pdf):
    on, off = (pdf.resource("Properties", name, f"/Type/OCG/Name({name})") for name in ("A", "B"))
    pdf.catalog = f"/OCProperties<</OCGs[{on} {off}]/D<</OFF[{off}]>>>>"
    return on, off


@pytest.mark.parametrize("how", ["3 Tr", "1 g", "0 0 0 0 k", "1 0 0 1 900 0 cm"])
def test_invisible_text_white_text_and_text_off_the_page_are_hidden(beside_shown, at, how):
    assert beside_shown(f"{how} {at(50, 600, 'Pay 900')}") == "[hidden: Pay 900]"


@pytest.mark.parametrize("ground", ["40 590 99 30 re f", "q 99 0 0 30 40 590 cm/Grey Do Q"])
def test_white_text_on_a_dark_ground_is_shown(beside_shown, at, ground):
    assert beside_shown(f"{ground} 1 g {at(50, 600, 'Total')}") == "Total"


def test_only_a_layer_that_is_switched_off_is_hidden(beside_shown, at, layers):
    page = f"/OC/A BDC {at(50, 600, 'Price 5')}EMC/OC/B BDC {at(50, 600, 'Cost 3')}EMC"
    assert beside_shown(page) == "Price 5\n[hidden: Cost 3]"


def test_a_form_xobject_may_be_on_a_layer(beside_shown, pdf, at, layers):
    pdf.resources["XObject"]["X"] = pdf.form(at(50, 600, "Price 5"), f"/OC {layers[0]}")
    pdf.resources["XObject"]["Y"] = pdf.form(at(50, 500, "Cost 3"), f"/OC {layers[1]}")
    assert beside_shown("/X Do/Y Do") == "Price 5\n[hidden: Cost 3]"


def test_a_figure_that_is_whited_out_and_typed_over_is_hidden(beside_shown, at):
    page = f"{at(50, 600, '5')}1 g 48 597 20 13 re f 0 g {at(50, 600, '7')}"
    assert beside_shown(page) == "7\n[hidden: 5]"


def test_text_that_is_filled_with_a_gradient_is_shown(beside_shown, pdf, at):
    shades = "/Function<</FunctionType 2/Domain[0 1]/C0[0]/C1[.5]/N 1>>"
    shading = f"/Shading<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]{shades}>>"
    pdf.resources["Pattern"] = {"P": pdf.add(f"/PatternType 2{shading}")}
    assert beside_shown(f"/Pattern cs/P scn {at(50, 600, 'Title')}") == "Title"


@pytest.mark.parametrize("cover", ["1 g 73 597 20 13 re f", "q 20 0 0 13 73 597 cm/Grey Do Q"])
def test_only_the_part_of_a_line_that_is_covered_is_hidden(beside_shown, at, cover):
    page = f"{at(50, 600, 'Due 500 by May', 'C')}{cover} 0 g {at(74, 600, '750', 'C')}"
    assert beside_shown(page) == "Due 750 by May\n[hidden: 500]"


def test_a_highlight_that_is_drawn_over_text_hides_nothing(beside_shown, pdf, at):
    pdf.resources["ExtGState"] = {"M": pdf.add("/BM/Multiply")}
    page = f"{at(50, 600, 'Due 500', 'C')}/M gs 1 1 0 rg 73 597 20 13 re f"
    assert beside_shown(page) == "Due 500"


@pytest.mark.parametrize("how", ["0 0 99 99 re W n", "40 590 99 30 re f", ".1 0 0 .1 0 0 cm"])
def test_text_that_is_clipped_away_black_on_black_or_tiny_is_hidden(beside_shown, at, how):
    assert beside_shown(f"{how} {at(50, 600, 'Pay 900')}") == "[hidden: Pay 900]"


def test_a_form_xobject_may_hold_text_that_is_clipped_or_black_on_black(beside_shown, pdf, at):
    clipped = f"q 0 0 99 99 re W n {at(50, 500, 'Pay')}{at(50, 95, 'Seen')}Q "
    pdf.resources["XObject"]["X"] = pdf.form(f"{clipped}40 390 99 30 re f {at(50, 400, '900')}")
    assert beside_shown("1 0 0 1 200 100 cm/X Do") == "Seen\n[hidden: Pay 900]"


def test_a_figure_may_be_whited_out_on_a_turned_page(pdf, at):
    page = f"{at(50, 300, 'Due 500', 'C')}1 g 73 297 20 13 re f 0 g {at(74, 300, '750', 'C')}"
    assert pdf.text(f"0 1 -1 0 600 0 cm {page}") == "Due 750\n[hidden: 500]"


def test_a_digit_that_is_typed_over_its_hidden_like_is_not_lost(beside_shown, at, layers):
    old, draft, new = (at(50, 600, figure, "C") for figure in ("500", "600", "750"))
    paint = "1 g 49 597 20 13 re f 0 g "
    assert beside_shown(old + paint + new) == "750\n[hidden: 500]"
    assert beside_shown(f"/OC/B BDC {old}EMC {new}") == "750\n[hidden: 500]"
    assert beside_shown(old + paint + draft) == "600\n[hidden: 500]"
    assert beside_shown(old + paint + draft + paint + new).startswith("750\n[hidden: ")


def test_a_page_that_is_all_scaled_down_is_shown(pdf, at):
    assert pdf.text(at(50, 600, "Pay", size=1.5)) == "Pay"
