"""The second model's way to a computer. A small stand-in is pinned in its place, except in the first test."""

import hashlib
import threading

import pytest

from tests.support.model_files import ENGLISH, files_of, real_model, under, write_folder, write_zip
from tests.support.model_server import model_server
from tests.support.speech import save_recording
from voice_balance.cli import kit
from voice_balance.cli.main import main
from voice_balance.engine import Engine
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.texts import explain
from voice_balance.models import contents, fetch, install, sources
from voice_balance.models.contents import SECOND_MODEL, WEIGHTS, damaged_files
from voice_balance.models.errors import ModelError
from voice_balance.models.fetch import fetch_model
from voice_balance.models.library import find_second_model
from voice_balance.session.recognisers import Recognisers

FILES = {"tokenizer.json": b"{}" * 500, WEIGHTS: bytes(range(256)) * 24_000}
SERVED = under(SECOND_MODEL, FILES)
SIGN_IN = dict.fromkeys(SERVED, b"<html>Sign in</html>")


@pytest.fixture
def small(monkeypatch, library):
    digests = {file: hashlib.sha256(data).hexdigest() for file, data in FILES.items()}
    for module in (contents, fetch, sources):
        monkeypatch.setattr(module, "SECOND_SIZES", {file: len(data) for file, data in FILES.items()})
    for module in (contents, install):
        monkeypatch.setattr(module, "DIGESTS", contents.DIGESTS | {SECOND_MODEL: digests})


@pytest.fixture
def hub(small, monkeypatch):
    with model_server(SERVED) as server:
        monkeypatch.setenv("VOICE_BALANCE_MIRROR", server.url)
        yield server


@pytest.fixture
def consulted(monkeypatch, request):
    """The folders that recognisers are given, on a computer that has the English model."""
    english, folders = real_model(ENGLISH), []
    library = request.getfixturevalue("library")
    library.mkdir()
    (library / ENGLISH).symlink_to(english)
    monkeypatch.setattr(Recogniser, "consult", lambda _, folder: folders.append(folder))
    return folders


def start_playing():
    """Returns the keys of what the players are told, which grow until `finish_downloads`."""
    told = []
    recognisers = Recognisers()
    recognisers.get("en", told.append, lambda: None)
    recognisers.add_second(lambda notice: told.append(notice.key))
    return told


def finish_downloads():
    for thread in threading.enumerate():
        if thread.name == "download":
            thread.join(60)


def test_the_pins_are_those_of_the_real_model():
    assert damaged_files(find_second_model(), SECOND_MODEL) == []


def test_a_cut_copy_is_not_found(small, library):
    assert find_second_model() is None
    write_folder(library / SECOND_MODEL, FILES | {WEIGHTS: FILES[WEIGHTS][:-1]})
    assert find_second_model() is None


def test_both_files_come_as_one_download(hub, library):
    progress = []
    assert fetch_model(SECOND_MODEL, lambda *sizes: progress.append(sizes)) == find_second_model()
    assert files_of(library) == SERVED
    assert progress == sorted(progress) and progress[-1] == (sum(map(len, FILES.values())),) * 2


def test_the_next_run_goes_on_from_where_this_one_stopped(hub):
    hub.cuts = [None, 5000, 0]
    with pytest.raises(ModelError, match="interrupted"):
        fetch_model(SECOND_MODEL, lambda *_: None)
    hub.ranges.clear()
    assert fetch_model(SECOND_MODEL, lambda *_: None) == find_second_model()
    assert hub.ranges == ["bytes=5000-"]


@pytest.mark.parametrize(
    "served", [{}, SIGN_IN, under(SECOND_MODEL, FILES | {WEIGHTS: FILES[WEIGHTS][::-1]})]
)
def test_a_failure_installs_nothing_and_names_both_files(hub, library, served):
    hub.files = served
    with pytest.raises(ModelError) as caught:
        fetch_model(SECOND_MODEL, lambda *_: None)
    assert all(file in explain(caught.value, lang) for file in FILES for lang in ("en", "ru"))
    assert not files_of(library)


@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize("files", [FILES, under("Загрузки/модель", FILES | {"pytorch_model.bin": b"x"})])
def test_it_installs_as_people_bring_it(small, library, tmp_path, write, files, capsys):
    assert main(["models", "install", str(write(tmp_path / "brought", files)), "--lang", "en"]) == 0
    assert "whisper-base is installed" in capsys.readouterr().out
    assert files_of(library) == SERVED


def test_naming_one_of_its_files_is_enough(small, library, tmp_path):
    install.install_models(write_folder(tmp_path / "Загрузки", FILES) / WEIGHTS, [SECOND_MODEL], library)
    assert files_of(library) == SERVED


@pytest.mark.parametrize(
    ("files", "key"), [({WEIGHTS: FILES[WEIGHTS]}, "damaged"), ({WEIGHTS: b"another model"}, "no_model")]
)
def test_half_of_it_or_another_model_is_refused(small, library, tmp_path, files, key):
    with pytest.raises(ModelError, match=key):
        install.install_models(write_folder(tmp_path / "brought", files), [SECOND_MODEL], library)


def test_play_does_not_wait_for_it(consulted, hub, monkeypatch):
    may_download, download = threading.Event(), fetch.download
    monkeypatch.setattr(fetch, "download", lambda *given: may_download.wait(60) and download(*given))
    told = start_playing()
    assert consulted == told == []
    may_download.set()
    finish_downloads()
    assert consulted == [find_second_model()]
    assert told == ["second_fetching", "second_fetched"]


def test_once_there_it_is_used_at_once(consulted, hub, library):
    write_folder(library, SERVED)
    assert start_playing() == hub.ranges == []
    assert consulted == [library / SECOND_MODEL]


@pytest.mark.parametrize("served", [None, {}, SIGN_IN])
def test_a_school_that_cannot_get_it_never_hears_of_it(consulted, hub, monkeypatch, served):
    hub.files = served
    if served is None:
        monkeypatch.setenv("VOICE_BALANCE_MIRROR", "offline:")
    told = start_playing()
    finish_downloads()
    assert consulted == told == []


def test_the_engine_uses_it_but_never_fetches_it(consulted, hub, library, tmp_path):
    sound = save_recording(tmp_path / "quiet.wav", lang="en")
    Engine().audio(sound)
    assert consulted == hub.ranges == []
    write_folder(library, SERVED)
    Engine().audio(sound)
    assert consulted == [library / SECOND_MODEL]


def test_a_kit_is_made_even_if_it_cannot_be_had(small, monkeypatch, capsys):
    monkeypatch.setattr(kit, "model_names", lambda: {SECOND_MODEL: SECOND_MODEL})
    assert list(kit._models("en")) == []
    assert "will lack the second" in capsys.readouterr().out
