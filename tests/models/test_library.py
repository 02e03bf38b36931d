import socket
import subprocess
import sys

import pytest

from tests.support.model_files import ENGLISH, files_of, tiny_files, write_folder
from voice_balance.folders import home
from voice_balance.language.texts import explain
from voice_balance.models.errors import ModelError, ModelMissing
from voice_balance.models.fetch import fetch_model
from voice_balance.models.library import find_model, model_urls

ZIP = f"{ENGLISH}.zip"


def fetch():
    return fetch_model(ENGLISH, lambda done, total: None)


def refusal():
    with pytest.raises(ModelError) as caught:
        fetch()
    assert explain(caught.value, "ru") != explain(caught.value, "en")
    return caught.value.key


def test_a_missing_model_comes_with_its_fix(library):
    with pytest.raises(ModelMissing) as caught:
        find_model("ru")
    assert "voice-balance models fetch ru" in explain(caught.value, "ru")


def test_a_model_is_found_in_the_data_folder(monkeypatch):
    monkeypatch.delenv("VOICE_BALANCE_MODELS")
    model = write_folder(home() / "models" / ENGLISH, tiny_files())
    assert find_model("en") == model


def test_a_model_is_found_as_windows_extracts_it(library):
    model = write_folder(library / ENGLISH / ENGLISH, tiny_files())
    assert find_model("en") == model


def test_a_half_copied_model_is_not_used(library):
    write_folder(library / ENGLISH, tiny_files() | {"graph/Gr.fst": b""})
    with pytest.raises(ModelMissing) as caught:
        find_model("en")
    assert "graph/Gr.fst" in explain(caught.value, "en")


def test_looking_for_a_model_loads_no_network_library():
    script = "import sys, voice_balance.models.library; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_models_come_from_their_makers(monkeypatch):
    monkeypatch.delenv("VOICE_BALANCE_MIRROR")
    assert model_urls(ENGLISH) == {ZIP: f"https://alphacephei.com/vosk/models/{ZIP}"}
    for url in model_urls("whisper-base").values():
        assert url.startswith("https://huggingface.co/openai/whisper-base/resolve/e37978b9")


def test_a_fetched_model_is_whole_and_alone(makers, english, library):
    progress = []
    model = fetch_model(ENGLISH, lambda done, total: progress.append((done, total)))
    assert model == find_model("en")
    assert files_of(model) == english
    assert list(library.iterdir()) == [model]
    assert progress == sorted(progress)
    assert progress[-1] == (len(makers.files[ZIP]),) * 2


def test_a_broken_connection_is_picked_up(makers, library):
    makers.cuts = [1000, 500]
    assert fetch() == find_model("en")
    assert makers.ranges == [None, "bytes=1000-", "bytes=1500-"]


def test_the_next_run_goes_on_from_where_this_one_stopped(makers, library):
    makers.cuts = [1000, 0]
    assert refusal() == "interrupted"
    assert fetch() == find_model("en")
    assert makers.ranges[-1] == "bytes=1000-"


def test_a_server_that_cannot_resume_starts_over(makers, library):
    makers.resumes, makers.cuts = False, [1000]
    assert fetch() == find_model("en")
    assert len(makers.ranges) == 2


def test_a_finished_download_is_not_repeated(makers, library):
    write_folder(library, {f"{ZIP}.part": makers.files[ZIP]})
    assert fetch() == find_model("en")
    assert None not in makers.ranges


def test_a_spoilt_beginning_is_fetched_again(makers, library):
    write_folder(library, {f"{ZIP}.part": bytes(100_000)})
    assert fetch() == find_model("en")
    assert makers.ranges == ["bytes=100000-", None]


def test_a_sign_in_page_is_not_taken_for_a_model(makers, library):
    makers.files[ZIP] = b"<html>Sign in to use the network</html>"
    assert refusal() == "bad_download"
    assert list(library.iterdir()) == []


def test_a_refusing_server_is_reported(makers, library):
    makers.files.clear()
    assert refusal() == "refused"


def test_an_oversized_download_stops_at_once(makers, library):
    makers.files[ZIP], makers.claimed_length = b"PK", 2_000_000_000
    assert refusal() == "too_large"
    assert len(makers.ranges) == 1


def test_having_no_connection_is_reported(library, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("VOICE_BALANCE_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert refusal() == "offline"


def test_other_tests_cannot_start_a_download(library):
    assert refusal() == "offline"


def test_a_folder_that_cannot_be_made_is_named(makers, library):
    library.write_text("a file in the way")
    assert refusal() == "cannot_write"
