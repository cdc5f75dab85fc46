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
