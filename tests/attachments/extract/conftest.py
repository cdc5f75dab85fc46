from io import BytesIO
from pathlib import PurePath

import pytest

from surefoot.attachments.extract import formats
from surefoot.attachments.extract.refusals import Refusal


@pytest.fixture
def read():
    """What the worker does, without the cost of starting one."""

    def read(name, content):
        if isinstance(content, str):
            content = content.encode()
        elif not isinstance(content, bytes):  # a document, deck or workbook
            content.save(saved := BytesIO())
            content = saved.getvalue()
        return formats.read(PurePath(name).suffix, content)

    return read


@pytest.fixture
def refusal(read):
    def refusal(name, content):
        with pytest.raises(Refusal) as raised:
            read(name, content)
        return str(raised.value)

    return refusal


@pytest.fixture
def shrink(monkeypatch):
    """Lowers a reader's limit, which a real file would take a minute to reach."""
    return lambda limit, value: monkeypatch.setattr(f"{formats.__package__}.{limit}", value)


@pytest.fixture
def picture():
    from PIL import Image

    Image.new("RGB", (60, 80), "grey").save(saved := BytesIO(), "JPEG")
    return saved.getvalue()
