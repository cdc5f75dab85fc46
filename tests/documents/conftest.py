import pytest


@pytest.fixture
def one_note(notes):
    """For a case in which the number of files plays no part, as each costs a process to read."""
    return notes[-1:]
