import shutil

import pytest

from tests.support.model_files import ENGLISH, files_of, real_model, under, write_zip
from tests.support.model_server import model_server


@pytest.fixture(scope="module")
def english():
    return files_of(real_model(ENGLISH))


@pytest.fixture(scope="module")
def english_zip(english, tmp_path_factory):
    return write_zip(tmp_path_factory.mktemp("zip") / f"{ENGLISH}.zip", under(ENGLISH, english))


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A folder for models that does not exist yet."""
    monkeypatch.setenv("VOICE_BALANCE_MODELS", str(tmp_path / "Мои модели"))
    yield tmp_path / "Мои модели"
    shutil.rmtree(tmp_path)  # pytest would keep some gigabytes of models from each run.


@pytest.fixture
def makers(english_zip, monkeypatch):
    with model_server({english_zip.name: english_zip.read_bytes()}) as server:
        monkeypatch.setenv("VOICE_BALANCE_MIRROR", server.url)
        yield server
