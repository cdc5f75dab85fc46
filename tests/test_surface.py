import pytest
from surface import COMMAND, missing, recorded, surface


@pytest.fixture(scope="module")
def now():
    return surface()


def test_nothing_that_was_public_has_changed_or_gone(now):
    if broken := missing(recorded(), among=now):
        pytest.fail("\n".join(["Programs rely on these. Bring them back:", *broken]), pytrace=False)


def test_whatever_is_public_is_recorded(now):
    if added := missing(now, among=recorded()):
        advice = f"These must then work for ever. If callers need no change, run: {COMMAND}"
        pytest.fail("\n".join([*added, advice]), pytrace=False)
