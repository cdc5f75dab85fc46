import pytest


def line(*parts):
    return f"BT/F 10 Tf 50 700 Td {' '.join(parts)} ET "


def small(text, rise):
    return f"/F 6 Tf {rise} Ts({text})Tj/F 10 Tf 0 Ts"


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["(10)Tj", small("6", 4), "( litres)Tj"], "10^6 litres"),
        (["($120)Tj", small("1", 3), "(.)Tj"], "$120^1."),
        (["(10)Tj", small("-3", 4)], "10^(-3)"),
        (["(10)Tj 4 Ts(6)Tj 0 Ts( m)Tj"], "10^6 m"),
        ([small("2", 4), "(500 crates)Tj"], "^(2)500 crates"),
        (["(1011)Tj", small("2", -1)], "1011_2"),
        (["(H)Tj", small("2", -2), "(O)Tj"], "H2O"),
        (["(1)Tj", small("st", 4), "( May)Tj"], "1st May"),
        (["(1)Tj/B 10 Tf(25)Tj/F 8 Tf(0)Tj"], "1250"),
    ],
)
def test_raised_and_lowered_text_is_never_fused_into_a_number(pdf, parts, text):
    assert pdf.text(line(*parts)) == text


def test_a_drop_cap_starts_its_word(pdf, at):
    assert pdf.text(at(50, 688, "T", "C", 30) + at(68, 700, "he end")) == "The end"


def test_letters_that_are_drawn_one_by_one_are_words(pdf, at):
    page = "".join(at(50 + 6 * n, 700, letter, "C") for n, letter in enumerate("all 1100 kg"))
    assert pdf.text(page) == "all 1100 kg"


@pytest.mark.parametrize("stroke", ["86 703 m 104 703 l S", "86 702.5 18 .6 re f"])
def test_a_line_through_letters_strikes_just_those(pdf, at, stroke):
    assert pdf.text(at(50, 700, "Price 500750 net", "C") + stroke) == "Price ~~500~~750 net"


def test_struck_words_share_one_mark(pdf, at):
    page = at(50, 700, "Pay in May now", "C") + "74 703 m 110 703 l S"
    assert pdf.text(page) == "Pay ~~in May~~ now"


@pytest.mark.parametrize("stroke", ["50 699 m 80 699 l S", "20 703 m 500 703 l S"])
def test_an_underline_or_a_charts_grid_strikes_nothing(pdf, at, stroke):
    assert pdf.text(at(50, 700, "Price", "C") + stroke) == "Price"


def test_a_strike_out_annotation_strikes_its_text(pdf, at):
    mark = "/Subtype/StrikeOut/Rect[86 697 104 709]/QuadPoints[86 709 104 709 86 697 104 697]"
    assert pdf.text(at(50, 700, "Price 500 750", "C"), mark) == "Price ~~500~~ 750"


def test_text_that_is_drawn_twice_for_boldness_is_read_once(pdf, at):
    def lines(shift):
        return "".join(at(50 + shift, 700 - 30 * n, f"Item 1{n}.") for n in range(8))

    assert pdf.text(lines(0) + lines(0.4)).split() == [
        word for n in range(8) for word in ("Item", f"1{n}.")
    ]


def test_a_hyphen_at_a_lines_end_is_kept(pdf, at):
    text = pdf.text(at(50, 700, "This is set out in policy HR-") + at(50, 688, "2041 in full."))
    assert text.replace("\n", "") == "This is set out in policy HR-2041 in full."


def test_symbols_ticks_and_minus_signs_are_kept(pdf):
    page = line("(5 )Tj/S 10 Tf(m)Tj/F 10 Tf(g at )Tj/S 10 Tf(-18 \xb1 2 )Tj/Z 10 Tf(4)Tj")
    assert pdf.text(page + "BT/F 10 Tf 50 600 Td(\xad7 \xb5m)Tj ET") == "5 µg at −18 ± 2 ✔\n-7 µm"


@pytest.mark.parametrize(
    ("font", "characters", "text"),
    [
        ("ABCDEF+SymbolMT", "\uf06d\uf0b3", "µ≥"),
        ("Wingdings-Regular", "\uf0fe\xa8", "☑☐"),
        ("Unnamed", "\uf0fc\uf06d", "✓[symbol 6D]"),
        ("Unnamed", "\uf731\uf732", "12"),
        ("Unnamed", "𠮷⼈", "𠮷人"),
    ],
)
def test_private_codes_are_read_as_what_they_draw(pdf, font, characters, text):
    pdf.mapped_font("M", characters, font)
    assert pdf.text(line("(Sign )Tj/M 10 Tf(ab)Tj")) == f"Sign {text}"


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        (["م", "لا", "س"], "سلام"),
        (["\ufee1", "\ufefc", "\ufeb3"], "سلام"),
        (["ل", "ا", "م"], "مال"),
        (["ى", "لم", "س"], "سلمى"),
        (["ط", "\ufccb", "ا"], "الخط"),
        ([*"םלוע םולש"], "שלום עולם"),
        ([*"לקש 1,250.50 ריחמ"], "מחיר 1,250.50 שקל"),
        ([*"(שדח) Acme Ltd לש רצומ"], "מוצר של Acme Ltd (חדש)"),
        ([*"He said בוט רקוב to us"], "He said בוקר טוב to us"),
    ],
)
def test_arabic_and_hebrew_are_in_the_order_of_reading(pdf, at, drawn, text):
    pdf.mapped_font("M", drawn)
    codes = "".join(" " if glyph == " " else chr(97 + n) for n, glyph in enumerate(drawn))
    assert pdf.text(at(50, 700, codes, "M")) == text


@pytest.mark.parametrize(
    ("characters", "widths", "text"),
    [
        ("mW", (576, 768), "µΩ"),
        ("\uf0a3\uf0fe", (794, 925), "≤☑"),
        ("\uf06c\uf06c", (548, 1000), "λ●"),
        ("\uf052\uf0a3", (925, 890), "☑☐"),
        ("m×", (700, 794), "[symbol 6D]×"),
    ],
)
def test_the_width_of_an_opensymbol_glyph_tells_its_font(pdf, characters, widths, text):
    pdf.mapped_font("M", characters, "CAAAAA+OpenSymbol", widths)
    assert pdf.text(line("(Sign )Tj/M 10 Tf(ab)Tj")) == f"Sign {text}"
