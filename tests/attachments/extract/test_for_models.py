import random
from io import BytesIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from surefoot.attachments.extract.for_models import encoded


@settings(max_examples=15)
@given(st.integers(1, 30_000), st.integers(1, 60), st.booleans())
@example(1, 1, False)
@example(30_000, 1, True)
def test_a_picture_of_any_shape_gets_sides_that_providers_take(long, short, is_tall):
    size = (short, long) if is_tall else (long, short)
    shown = Image.open(BytesIO(encoded(Image.new("RGB", size, "red"))))
    assert all(28 <= side <= 1568 for side in shown.size)
    assert (shown.format, shown.getpixel((0, 0))) == ("PNG", (255, 0, 0))


def test_the_grainiest_photo_stays_under_a_megabyte():
    noise = Image.frombytes("RGB", (1568, 1568), random.Random(0).randbytes(3 * 1568**2))
    assert len(content := encoded(noise)) <= 1_000_000
    assert Image.open(BytesIO(content)).size == noise.size


@pytest.mark.parametrize("key", ["comment", "icc_profile"])
def test_a_files_metadata_is_not_sent(key):
    noise = Image.frombytes("RGB", (500, 500), random.Random(0).randbytes(3 * 500**2))
    for picture in (noise, Image.new("RGB", (50, 50))):
        picture.info[key] = b"at home"
        assert not Image.open(BytesIO(encoded(picture))).info.get(key)
