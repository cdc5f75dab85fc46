import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.ocr.pictures import MAX_PIXELS, page_count, picture
from surefoot.attachments.extract.refusals import Refusal

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def marked(mode="RGB", paper="white", ink="black"):
    """Wider than high, with ink in its top left corner."""
    image = Image.new(mode, (64, 32), paper)
    image.paste(ink, (0, 0, 16, 16))
    return image


def corners(image):
    """Whether each is dark, clockwise from the top left."""
    right, bottom = image.width - 3, image.height - 3
    places = (2, 2), (right, 2), (right, bottom), (2, bottom)
    return [max(image.getpixel(place)) < 100 for place in places]


def pdf(page, catalog=""):
    return (
        f"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R{catalog}>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R{page}>>endobj\n"
        "4 0 obj<</Type/Annot/Subtype/Widget/FT/Tx/T(sum)/V(48250)/F 4/Rect[10 10 90 40]"
        "/DA(/Helv 18 Tf 0 g)>>endobj\ntrailer<</Root 1 0 R>>"
    ).encode()


@pytest.mark.parametrize(
    ("image", "kind", "options"),
    [
        *((marked(), kind, {}) for kind in ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "AVIF")),
        (marked().convert("CMYK"), "JPEG", {}),
        (marked("1"), "TIFF", {"compression": "group4"}),
        (marked("I", 60_000, 9_000).convert("I;16"), "TIFF", {}),
        (marked("I", 4_000, 600).convert("I;16"), "PNG", {}),
        (marked("RGBA", (0, 0, 0, 0)), "PNG", {}),
        (marked("RGBA", (0, 0, 0, 0)), "GIF", {}),
    ],
)
def test_an_image_is_shown_as_ink_on_white(image, kind, options):
    content = saved(image, kind, **options)
    shown = picture(content, 1)
    assert (page_count(content), shown.mode, shown.size) == (1, "RGB", (64, 32))
    assert corners(shown) == [True, False, False, False]


def test_white_ink_on_nothing_is_shown_on_black():
    shown = picture(saved(marked("RGBA", (0, 0, 0, 0), "white"), "PNG"), 1)
    assert corners(shown) == [False, True, True, True]


def test_damaged_metadata_does_not_cost_a_png_its_picture():
    content = saved(marked(), "PNG", dpi=(72, 72)).replace(b"pHYs\0", b"pHYs\1")
    assert corners(picture(content, 1)) == [True, False, False, False]


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_photo_is_turned_as_its_camera_says(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    shown = picture(saved(marked(), kind, exif=exif), 1)
    assert (shown.size, corners(shown)) == ((32, 64), [False, True, False, False])


def test_a_fax_with_oblong_pixels_is_drawn_out():
    assert picture(saved(marked("1"), "TIFF", dpi=(200, 100)), 1).size == (64, 64)


def test_a_tiff_has_pages_and_an_animation_has_one():
    more = {"save_all": True, "append_images": [marked().rotate(180), marked().rotate(90)]}
    assert page_count(saved(marked(), "GIF", **more)) == 1
    assert page_count(content := saved(marked(), "TIFF", **more)) == 3
    assert corners(picture(content, 2)) == [False, False, True, False]


@pytest.mark.parametrize("content", [b"", b"BMW sales", b"II*\0\xff\xff", pdf(""), b"%!PS-Adobe"])
def test_what_is_no_image_has_no_pages(content):
    assert page_count(content) == 0


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_small_file_that_unpacks_to_a_vast_picture_is_refused(side):
    content = saved(marked(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    with pytest.raises(Refusal) as raised:
        page_count(content[:12] + header + zlib.crc32(header).to_bytes(4) + content[33:])
    assert str(raised.value) == refusals.TOO_COMPLEX


def test_an_image_that_is_cut_short_is_damaged():
    with pytest.raises(Refusal) as raised:
        picture(saved(marked(), "BMP")[:200], 1)
    assert str(raised.value) == refusals.DAMAGED


def test_a_pdf_page_is_drawn_with_its_form_filled_in_on_white():
    form = "/AcroForm<</Fields[4 0 R]/NeedAppearances true>>"
    shown = picture(pdf("/MediaBox[0 0 144 72]/Annots[4 0 R]", form), 1)
    colours = {colour for _, colour in shown.getcolors()}
    assert shown.size == (480, 240) and {WHITE, BLACK} <= colours
    assert all(red == green == blue for red, green, blue in colours)


def test_a_poster_is_drawn_in_a_bounded_number_of_pixels():
    shown = picture(pdf("/MediaBox[0 0 14400 14400]"), 1)
    assert shown.width * shown.height == pytest.approx(MAX_PIXELS, rel=0.01)
