from io import BytesIO
from zipfile import ZipFile

import pytest


@pytest.fixture
def edited():
    """A copy of a zip file, with an (old, new) replacement in each part named, or a new part."""

    def edited(content, changes):
        original = ZipFile(BytesIO(content))
        parts = {name: original.read(name).decode() for name in original.namelist()}
        for name, (old, new) in changes.items():
            assert old in parts.get(name, "")
            parts[name] = parts.get(name, "").replace(old, new)
        with ZipFile(saved := BytesIO(), "w") as copy:
            for name, text in parts.items():
                copy.writestr(name, text)
        return saved.getvalue()

    return edited
