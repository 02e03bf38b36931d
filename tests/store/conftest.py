import pytest

from voice_balance.language.texts import explain
from voice_balance.store.games import GameStore


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Мария Петровна #1 100%"


@pytest.fixture
def told():
    """The key of each trouble that a store tells of."""
    return []


@pytest.fixture
def start(folder, told):
    """Starts a copy of the store."""
    stores = []

    def tell(trouble):
        assert explain(trouble, "ru") != explain(trouble, "en")
        told.append(trouble.key)

    def start():
        stores.append(GameStore(folder, tell))
        return stores[-1]

    yield start
    for store in stores:
        store.close()
