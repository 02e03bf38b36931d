import pytest

from tests.support import talk


@pytest.fixture
def table():
    """Ann plays red, Bob blue and Cara green."""
    return talk.table()
